"""Build the saved lessons and the glossary as linked static pages, with nbconvert."""

import argparse
import re
from pathlib import Path

import nbformat
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


class Renderer(IPythonRenderer):
    """Formulas become MathML, which browsers draw unaided, and links to lessons point at their pages."""

    def block_math(self, body: str) -> str:
        # Formulas that stand side by side may wrap on a phone.
        formulas = "".join(convert(part, display="block") for part in body.split(r"\qquad"))
        return f'<span class="formula">{formulas}</span>'

    def inline_math(self, body: str) -> str:
        return str(convert(body))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return str(super().link(text, page_name(url) if url.endswith(".ipynb") else url, title))


def page_name(file: str) -> str:
    return "index.html" if file.startswith("00") else Path(file).with_suffix(".html").name


def build(folder: Path) -> None:
    notebooks = {
        page_name(path.name): nbformat.read(path, as_version=4)
        for path in sorted((ROOT / "notebooks").glob("*.ipynb"))
    }
    glossary = nbformat.v4.new_markdown_cell((ROOT / "docs" / "glossary.md").read_text(encoding="utf-8"))
    notebooks["glossary.html"] = nbformat.v4.new_notebook(cells=[glossary])
    contents = [
        (name, re.split("# |\n", notebook.cells[0].source)[1]) for name, notebook in notebooks.items()
    ]
    exporter = HTMLExporter(
        template_file=str(HERE / "lesson.html.j2"),
        filters={
            "prose": MarkdownWithMath(renderer=Renderer(escape=False, exclude_anchor_links=True)).render
        },
    )
    folder.mkdir(parents=True, exist_ok=True)
    for place, (name, notebook) in enumerate(notebooks.items()):
        page, _ = exporter.from_notebook_node(notebook, {"contents": contents, "place": place})
        (folder / name).write_text(page, encoding="utf-8")
    colours = HtmlFormatter().get_style_defs(".highlight")
    (folder / "style.css").write_text(
        colours + (HERE / "style.css").read_text(encoding="utf-8"), encoding="utf-8"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    build(parser.parse_args().folder)
