{# JupyterLab takes a bare letter or digit as a command, such as D D to delete the cell, and Enter as "edit". #}
if (!event.ctrlKey && !event.metaKey && !event.altKey && (event.key.length == 1 || event.key == 'Enter' && !event.shiftKey)) event.stopPropagation()
