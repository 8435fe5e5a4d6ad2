"""The saved notebooks: their prose agrees with their outputs, and they can be read with no kernel."""

import re

import pytest

from lib.live import WIDGET_VIEW
from tests.lessons import LESSONS, NOTEBOOKS, ROOT, code_cells, printed, read

NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(%?)")
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

# Worked out independently with scikit-learn and SciPy.
WORKED_FIGURES = {
    "01": "569 212 357 62.74% 33.33% 62.85%",
    "02": "53.25% 33.33% 0.125",
    "03": "83.80% 72.85% 99.00%",
    "04": "0.7875 80.0% 72.5% 0.5478 0.8739 100/100 9/91 8/18 9/21 100/200 0.610",
    "05": "0.4930 0.7750 0.6026 0.4992 0.6375 0.5478 0.3695 0.3225 0.3444 0.3331 0.8617 0.8739",
    "06": "0.5429 0.7711 0.8696 0.7618 0.2500",
    "07": "0.362 0.060 0.013 0.104 0.47",
}


def numbers(text):
    """Each number as written, its value, and half a unit of its last digit."""
    for match in NUMBER.finditer(text):
        whole, fraction, percent = match[1].replace(",", ""), match[2] or "", match[3]
        scale = 0.01 if percent else 1
        yield match[0], float(whole + fraction) * scale, 0.5001 * scale * 10 ** -max(0, len(fraction) - 1)


def is_setting(written):
    """Small whole numbers and round percentages are how prose sets up a case, not results."""
    whole = written.rstrip("%").replace(",", "")
    return whole.isdigit() and (
        int(whole) % 5 == 0 or int(whole) < 5 if "%" in written else int(whole) <= 100
    )


def unsupported(cells):
    """Figures in the prose that no output, in their own section or an earlier one, bears out."""
    sections = [[]]
    for cell in cells:
        if cell.source.startswith("## "):
            sections.append([])
        sections[-1].append(cell)
    for at, section in enumerate(sections):
        # The opening puzzle may quote from anywhere.
        evidence = cells if at == 0 else [cell for earlier in sections[: at + 1] for cell in earlier]
        known = [value for cell in evidence for _, value, _ in numbers(printed(cell))]
        typed = [
            value for cell in evidence if cell.cell_type == "code" for _, value, _ in numbers(cell.source)
        ]
        for cell in section:
            if cell.cell_type == "markdown" and not cell.source.startswith("### Exercise"):
                prose = re.sub(r"(?s)```.*?```|`.*?`|\]\(.*?\)|> \*\*Try it.*?(?=\n\n|$)", "", cell.source)
                for written, value, slack in numbers(prose):
                    given = is_setting(written) or value in typed or written in cell.metadata.get("given", [])
                    if not given and not any(abs(value - other) <= slack for other in known):
                        yield written


@each_lesson
def test_figures_in_the_prose_agree_with_the_outputs(path):
    assert list(unsupported(read(path).cells)) == []


def test_the_prose_check_catches_a_wrong_digit():
    cells = read(LESSONS[0]).cells
    for cell in cells:
        cell.source = cell.source.replace("It scores 62.74%", "It scores 62.75%")
    assert list(unsupported(cells)) == ["62.75%"]


@pytest.mark.parametrize("number", WORKED_FIGURES)
def test_the_worked_figures_are_printed(number):
    output = "\n".join(map(printed, code_cells(NOTEBOOKS[int(number)])))
    assert [figure for figure in WORKED_FIGURES[number].split() if figure not in output] == []


@each_lesson
def test_saved_lessons_show_pictures_and_nothing_that_needs_a_kernel(path):
    assert "widgets" not in read(path).metadata
    for count, cell in enumerate(code_cells(path), start=1):
        assert cell.execution_count == count
        assert set(cell.metadata.get("tags", [])) <= {"lecture"} and "NBVAL" not in cell.source
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
        if re.search(r"(?m)^explore\.", cell.source):
            assert cell.outputs[-1].data["image/png"] and cell.outputs[-1].metadata["image/png"]["alt"]
        if cell.source.startswith("%%check"):
            assert printed(cell).startswith("Not attempted")


def test_each_lesson_links_onward_and_is_listed():
    texts = ["\n".join(cell.source for cell in read(path).cells) for path in NOTEBOOKS]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for before, lesson in zip(texts, LESSONS, strict=False):
        assert all(f"{lesson.name})" in text for text in (before, texts[0], readme))
