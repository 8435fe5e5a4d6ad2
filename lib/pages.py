"""HTML templates. Everything put into one is escaped, so users' text stays text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lib import wording


def environment(package: str) -> Environment:
    """The templates in a package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


_templates = environment("lib")
_templates.filters.update(decimal=wording.decimal, percent=wording.percent, count="{:,}".format)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(**values)
