"""Read a confusion matrix from pasted text, and settle which way round it is."""

import csv
import re

from lib.confusion import Confusion
from lib.judge.reading import grids
from lib.judge.reading.grids import Cells, Grid
from lib.judge.reading.names import ACTUAL, OPPOSITE, PREDICTED, is_total, roles_in
from lib.labels import MAX_CLASSES, listing, to_label

MAX_TEXT_MB = 20

_WEKA_ROW = re.compile(r"^([\d \t.]+)\| *[a-z]+ = (.+)$", re.MULTILINE)
_AXIS = re.compile(r"\b(?:(rows?|행[은이]?)|col(?:umn)?s?|열[은이]?)\b", re.IGNORECASE)


def read_matrix(text: str, rows: str = "actual") -> Confusion:
    """Read nested lists, a printed array, spreadsheet cells, or a pandas, caret or Weka table.

    `rows` says what the rows hold, "actual" or "predicted". Text that itself says its rows are
    predictions, as caret's does, is always read that way.
    """
    return read_oriented(text, rows)[0]


def read_oriented(text: str, rows: str) -> tuple[Confusion, str]:
    """The matrix, and what the rows of the text were taken to hold."""
    if rows not in OPPOSITE:
        raise ValueError(f'rows must be "actual" or "predicted", not {rows!r}.')
    if not isinstance(text, str):
        raise ValueError("read_matrix takes text. For a list or an array, use Confusion(counts).")
    if len(text) > MAX_TEXT_MB * 10**6:
        raise ValueError(f"The text is over the limit of {MAX_TEXT_MB} MB. Use Confusion(counts).")
    # R Markdown and reprex put a comment mark before each printed line.
    text = re.sub(r"(?m)^[ \t]*#[#>]?(?= |$)", "", "\n".join(text.lstrip("\ufeff").splitlines()))
    grid = _grid(text.replace("\N{NO-BREAK SPACE}", " "))
    said = grid.rows_hold | _stated_rows(text)
    if len(said) > 1 or (said == {ACTUAL} and rows == PREDICTED):
        raise ValueError(
            "The text says that its rows are the actual classes, but they were also said to be predictions. "
            'Use rows="actual", or correct the headings.'
        )
    if grid.unsure and not said and rows == ACTUAL:
        raise ValueError(
            'The text says "predicted" in its corner, which R uses for the rows and pandas for the columns. '
            'If the rows are predictions, use rows="predicted"; if not, delete that word.'
        )
    held = said.pop() if said else rows
    counts = grid.confusion.counts
    return Confusion(counts.T if held == PREDICTED else counts, grid.confusion.labels), held


def _stated_rows(text: str) -> set[str]:
    """What a remark such as "rows = predicted" or "predictions in columns" says that the rows hold."""
    said = set()
    for line in text.split("\n"):
        axes = list(_AXIS.finditer(line))
        if axes and not is_total(line) and len(roles := roles_in(line)) == len(axes):
            said |= {side if axis[1] else OPPOSITE[side] for axis, side in zip(axes, roles, strict=True)}
    return said


def _grid(text: str) -> Grid:
    if re.search(r"(?<!\S)(\.\.\.|…)(?![^\s,])", text):
        raise ValueError('The matrix was cut short with "...". Print all of it: print(matrix.tolist()).')
    if "percentual" in text:
        raise ValueError("These are caret's average percentages, not counts. Print it with norm = 'none'.")
    if _WEKA_ROW.search(text):
        return _weka(text)
    text = re.sub(r"np\.(?:int|uint|float)\d*\(([^()]*)\)", r"\1", text)
    if re.search(r"\[\s*\[\s*[\d+-]", text):
        return _nested(text)
    # caret lists its statistics below the table, and R numbers the rows and columns of a bare matrix.
    text = re.split(r"(?m)^ *(?:Overall Statistics|Accuracy : )", text)[0]
    text = re.sub(r"(?im)\[,\d+\]|\[\d+,\]|\*\*|^accuracy\W+[\d.]+\W*$", "", text)
    lines = [line for line in re.sub("[│┃║]", "|", text).split("\n") if re.search(r"\w", line)]
    if len(lines) > MAX_CLASSES + 20:
        raise ValueError(f"There are {len(lines):,} lines; the limit is {MAX_CLASSES:,} classes.")
    if separator := _separator(lines):
        readings = [_separated(lines, separator)]
    else:
        # Wide gaps keep a name of several words whole, but R may leave only one space between columns.
        wide = [re.split(r"\s{2,}", line.strip()) for line in lines]
        words = [[word.strip('"') for word in line.split()] for line in lines]
        aligned = all(
            " " not in cells[-1] or not grids.is_number(cells[-1].split()[-1]) for cells in wide[1:]
        )
        readings = [wide, words] if aligned and len(wide) > 1 else [words]
    for rows in readings:
        if grid := grids.with_both_sides_named(rows):
            return grid
    return grids.with_at_most_one_side_named(readings[-1])


def _separator(lines: list[str]) -> str | None:
    """The mark between the cells of the last row of counts, or None for spaces."""
    last = next((line for line in reversed(lines) if re.search(r"\d\W*$", line)), "")
    # In "cat 1,200 30" the comma marks thousands.
    comma = r",(?!\d{3}\b)" if re.search(r"\d +\d", last) else ","
    patterns = {"\t": r"\S *\t", "|": r"\|", ";": ";", ",": comma}
    return next((mark for mark, pattern in patterns.items() if re.search(pattern, last)), None)


def _separated(lines: list[str], separator: str) -> list[Cells]:
    """The filled cells of each line. A blank among the counts would shift its neighbours, so is refused."""
    table = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    filled = [{at: cell.strip() for at, cell in enumerate(row) if cell.strip()} for row in table]
    end = max(max(cells) for cells in filled)
    for cells in filled:
        if any(map(grids.is_number, cells.values())) and len(cells) < end - min(cells) + 1:
            raise ValueError(
                f"The row {listing(cells.values())} has an empty cell. Write its count, even if 0."
            )
    return [list(cells.values()) for cells in filled]


def _nested(text: str) -> Grid:
    blocks = re.findall(r"\[\s*(\[[^\[\]]*\](?:[\s,]*\[[^\[\]]*\])*)[\s,]*\]", text)
    if len(blocks) != 1:
        raise ValueError(f"Found {len(blocks)} complete matrices in [[ ]]. Paste exactly one, whole.")
    rows = [row.replace(",", " ").split() for row in re.findall(r"\[([^\]]*)\]", blocks[0])]
    return Grid(Confusion(grids.counts_in(rows)))


def _weka(text: str) -> Grid:
    if text.count("classified as") > 1:
        raise ValueError("This Weka output holds several matrices. Paste only the one for the test data.")
    rows = _WEKA_ROW.findall(text)
    counts = grids.counts_in([cells.split() for cells, _ in rows])
    return Grid(Confusion(counts, [to_label(name) for _, name in rows]), {ACTUAL})
