"""Cut a lesson down for the projector. The "lecture" template runs this before Voila runs the lesson."""

import re
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat.v4 import new_markdown_cell

KEEP = "lecture"
_HIDE = "backstage"


class Trim(Preprocessor):
    """Keeps headings, quotes, tables, display formulas, pictures, votes, and cells tagged "lecture"."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        kept = []
        heading = None
        for cell in nb.cells:
            tags = cell.metadata.setdefault("tags", [])
            if cell.source.startswith(("### Exercise", "%%check")):
                continue
            if cell.cell_type == "markdown":
                blocks = re.split(r"\n\s*\n", cell.source)
                # A heading waits for something to stand over, so that empty sections vanish.
                heading = blocks.pop(0) if re.match("##? ", blocks[0]) else heading
                shown = [block for block in blocks if KEEP in tags or block.startswith((">", "|", "$$"))]
                if shown:
                    cell.source, heading = "\n\n".join([heading or "", *shown]), None
                    kept.append(cell)
            elif KEEP in tags or re.search(r"^(explore\.\w+|vote)\(", cell.source, re.MULTILINE):
                if heading:
                    kept.append(new_markdown_cell(heading))
                kept.append(cell)
                heading = None
            else:
                # Still run, because later cells need its names.
                tags.append(_HIDE)
                kept.append(cell)
        nb.cells = kept
        return nb, resources
