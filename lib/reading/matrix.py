"""Read a confusion matrix from pasted text, and settle which way round it is."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress

from lib.confusion import Confusion
from lib.labels import MAX_CLASSES, to_label
from lib.reading.grids import Grid, is_number, read_grid
from lib.reading.names import ACTUAL, OPPOSITE, PREDICTED, role

MAX_TEXT_MB = 20

_WEKA_ROW = re.compile(r"^([\d \t.]+)\| *[a-z]+ = (.+)$", re.MULTILINE)
_STATEMENTS = [
    re.compile(r"\b(?P<axis>row|col)(?:umn)?s? *(?:=|:|are) *(?:the )?(?P<role>\w+)", re.IGNORECASE),
    re.compile(r"\b(?P<role>\w+) *(?:\(|(?:in|on|are) (?:the )?)(?P<axis>row|col)(?:umn)?s\b", re.IGNORECASE),
]
_SPLITTERS: dict[str, Callable[[str], list[str]]] = {
    "\t": lambda line: line.split("\t"),
    "|": lambda line: line.split("|"),
    ";": lambda line: next(csv.reader([line], delimiter=";", skipinitialspace=True)),
    ",": lambda line: next(csv.reader([line], skipinitialspace=True)),
    "  ": lambda line: line.split("  "),
    "": str.split,
}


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
    grid = _grid(text)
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
    remarks = [line[:300] for line in text.split("\n") if "row" in line.lower() or "col" in line.lower()]
    return {
        side if match["axis"].lower() == "row" else OPPOSITE[side]
        for pattern in _STATEMENTS
        for match in pattern.finditer("\n".join(remarks))
        if (side := role(match["role"]))
    }


def _grid(text: str) -> Grid:
    if re.search(r"(?<!\S)(\.\.\.|…)(?![^\s,])", text):
        raise ValueError('The matrix was cut short with "...". Print all of it: print(matrix.tolist()).')
    if "classified as" in text:
        return _weka(text)
    if re.search(r"\[\s*\[\s*[\d+-]", text):
        return _nested(text)
    # R numbers the rows and columns of a bare matrix; caret lists its statistics below the table.
    text = re.sub(r"\[,\d+\]|\[\d+,\]", "", text)
    text = re.split(r"(?m)^ *(?:Overall Statistics|Accuracy : )", text)[0]
    lines = [line for line in text.split("\n") if re.search(r"\w", line)]
    if len(lines) > MAX_CLASSES + 20:
        raise ValueError(f"There are {len(lines):,} lines; the limit is {MAX_CLASSES:,} classes.")
    attempts = [
        [cells for line in lines if (cells := [cell.strip() for cell in split(line) if cell.strip()])]
        for mark, split in _SPLITTERS.items()
        if mark in text
    ]
    # The separator that finds the most numbers is the likeliest, so its complaint is the one to show.
    attempts.sort(key=lambda table: -sum(is_number(cell) for cells in table[:30] for cell in cells))
    for table in attempts:
        with suppress(ValueError):
            return read_grid(table)
    return read_grid(attempts[0])


def _nested(text: str) -> Grid:
    blocks = re.findall(r"\[\s*(\[[^\[\]]*\](?:[\s,]*\[[^\[\]]*\])*)[\s,]*\]", text)
    if len(blocks) != 1:
        raise ValueError(f"Found {len(blocks)} complete matrices in [[ ]]. Paste exactly one, whole.")
    rows = re.findall(r"\[([^\]]*)\]", re.sub(r"np\.\w+\(([^()]*)\)", r"\1", blocks[0]))
    return read_grid([row.replace(",", " ").split() for row in rows], named=False)


def _weka(text: str) -> Grid:
    if text.count("classified as") > 1:
        raise ValueError("This Weka output holds several matrices. Paste only the one for the test data.")
    rows = _WEKA_ROW.findall(text)
    counts = read_grid([cells.split() for cells, _ in rows], named=False).confusion.counts
    return Grid(Confusion(counts, [to_label(name) for _, name in rows]), {ACTUAL})
