"""Tell the counts in a grid of pasted cells from the class names and headings round them."""

import re
from dataclasses import dataclass, field

import numpy as np

from lib.confusion import Confusion
from lib.judge.reading.names import OPPOSITE, PREDICTED, is_total, role, roles_in, squeezed, without_role
from lib.labels import MAX_CLASSES, Label, listing, to_label

Cells = list[str]

_NUMBER = re.compile(r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


@dataclass
class Grid:
    """A matrix the way round it was written, and what its headings say that the rows hold."""

    confusion: Confusion
    rows_hold: set[str] = field(default_factory=set)
    unsure: bool = False


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def counts_in(rows: list[Cells]) -> list[list[float]]:
    for number, cells in enumerate(rows, start=1):
        if len(cells) > MAX_CLASSES + 1:
            raise ValueError(f"Row {number} has {len(cells):,} cells; the limit is {MAX_CLASSES:,} classes.")
        if len(cells) != len(rows[0]):
            raise ValueError(
                f"Row {number} has {len(cells)} cells, but row 1 has {len(rows[0])}. "
                "The matrix must be square: write 0 in empty cells."
            )
    return [[_count(cell) for cell in cells] for cells in rows]


def with_both_sides_named(rows: list[Cells]) -> Grid | None:
    above, body = _above_and_body(rows)
    # The column names are the first numeric line, the line above it, or the one above a row heading.
    grid = _named(above, body[0], [], body[1:])
    if above:
        grid = grid or _named(above[:-1], above[-1], [], body)
    if len(above) > 1 and not any(map(is_number, above[-1])):
        grid = grid or _named(above[:-2], above[-2], above[-1], body)
    return grid


def with_at_most_one_side_named(rows: list[Cells]) -> Grid:
    above, body = _above_and_body(rows)
    # Every line above is about to be taken for a title or for names, so none may be a row of counts.
    for cells in above:
        if len(cells) > 1 and sum(map(is_number, cells)) >= len(cells) - 1:
            raise ValueError(
                f"The line {listing([' '.join(cells)])} does not fit the matrix. Delete or mend it."
            )
    size, header = len(body), above[-1] if above else []
    is_title = "matrix" in squeezed(header) or len(roles_in(" ".join(header))) > 1
    if all(len(cells) > size and not is_number(cells[-size - 1]) for cells in body):
        names, roles = _bare([" ".join(cells[:-size]) for cells in body])
        if header and (not is_title or set(names) & set(header)):
            raise ValueError(
                f"The rows ({listing(names)}) do not match the line above them ({listing(header)}). "
                "Give each class the same name on both sides, and a count in every cell."
            )
        body = [cells[-size:] for cells in body]
    elif not all(is_number(cells[0]) for cells in body):
        raise ValueError(
            "The rows and columns do not name the same classes. Delete any that hold something other "
            "than counts, and put a count in every cell."
        )
    elif len(header) == size and not is_title and not role(header):
        (names, column_roles), above = _bare(header), above[:-1]
        roles = {OPPOSITE[side] for side in column_roles}
    else:
        return _oriented(above, [], [], _without_names(body))
    labels = [to_label(name) for name in names]
    grid = _oriented(above, [], [], _aligned(labels, labels, body))
    grid.rows_hold |= roles
    return grid


def _above_and_body(rows: list[Cells]) -> tuple[list[Cells], list[Cells]]:
    """The last run of lines that end in a number, and whatever stands above it."""
    numeric = {at for at, cells in enumerate(rows) if is_number(cells[-1])}
    if not numeric:
        raise ValueError("Found no rows of counts. Paste a square of whole numbers, one row to a line.")
    start = end = max(numeric) + 1
    while start - 1 in numeric:
        start -= 1
    # A neighbouring line that is mostly numbers is a row with a slip in its last cell.
    for cells in rows[end : end + 1] + rows[:start][-1:]:
        mostly_numbers = sum(map(is_number, cells)) >= max(1, len(cells) - 2)
        if mostly_numbers and not is_total(cells[-1]) and not roles_in(cells[0]):
            _count(cells[-1])
    return rows[:start], rows[start:end]


def _named(titles: list[Cells], header: Cells, row_heading: Cells, body: list[Cells]) -> Grid | None:
    if not body:
        return None
    most = min(min(map(len, body)) - 1, len(header))
    most = min(next((n for n, c in enumerate(row[::-1][:most]) if not is_number(c)), most) for row in body)
    # A name such as "grade 1" ends in a number, so the counts may be one fewer than they seem.
    for width in range(most, max(0, most - 2), -1):
        written = [" ".join(cells[:-width]) for cells in body]
        corner, column_names = _split_header(header, width, set(written))
        if any(map(is_number, corner)) or len(column_names) < width:
            continue
        row_names, row_roles, column_roles = written, set[str](), set[str]()
        if set(written) != set(column_names):
            (row_names, row_roles), (column_names, column_roles) = _bare(written), _bare(column_names)
        rows, columns = [to_label(name) for name in row_names], [to_label(name) for name in column_names]
        one, other = ({name for name in side if not is_total(name)} for side in (rows, columns))
        # A crosstab leaves out a class that is never predicted. Without headings that is too like a slip.
        headed = corner or row_heading or _heading_over(titles)
        if one == other or (headed and one & other and not (one ^ other) & set(corner)):
            grid = _oriented(titles, corner, row_heading, _aligned(rows, columns, [c[-width:] for c in body]))
            grid.rows_hold |= row_roles | {OPPOSITE[side] for side in column_roles}
            return grid
    return None


def _split_header(header: Cells, width: int, row_names: set[str]) -> tuple[Cells, Cells]:
    """The corner words and the column names. A name of several words is known from the rows."""
    words, names = list(header), list[str]()
    while words and len(names) < width:
        lengths = range(min(len(words), 6), 1, -1)
        length = next((n for n in lengths if " ".join(words[-n:]) in row_names), 1)
        names.append(" ".join(words[-length:]))
        del words[-length:]
    return words, names[::-1]


def _bare(names: Cells) -> tuple[Cells, set[str]]:
    """Names without their "Actual" or "Predicted", and the roles that those words gave."""
    parts = [without_role(name) for name in names]
    return [name for name, _ in parts], {side for _, side in parts if side}


def _heading_over(titles: list[Cells]) -> list[str]:
    """The role of the columns, if the last title is their heading."""
    words = " ".join(cell for cell in titles[-1] if not is_total(cell)) if titles else ""
    found = roles_in(words) if role(words) or " " not in words else []
    return found if len(found) == 1 else []


def _oriented(titles: list[Cells], corner: Cells, row_heading: Cells, confusion: Confusion) -> Grid:
    words = " ".join(corner)
    in_corner, over = roles_in(words), _heading_over(titles)
    if row_heading:
        # pandas: the columns' heading is in the corner, and the rows' on a line of its own.
        beside = roles_in(" ".join(row_heading))
        return Grid(confusion, {*beside[:1], *(OPPOSITE[side] for side in in_corner[:1])})
    if "→" in words and "↓" in words and words.index("→") < words.index("↓"):
        in_corner.reverse()
    # R always prints a line for the columns' one-word heading, whatever it is called.
    like_r = bool(titles) and " " not in " ".join(titles[-1])
    if in_corner == [PREDICTED] and not over and not like_r:
        return Grid(confusion, unsure=True)
    return Grid(confusion, {*in_corner[:1], *(OPPOSITE[side] for side in over)})


def _without_names(body: list[Cells]) -> Confusion:
    confusion = Confusion(counts_in(body))
    counts = confusion.counts
    if len(counts) > 2 and counts.any() and _ends_in_totals(counts) and _ends_in_totals(counts.T):
        raise ValueError(
            "The last row and column add up the others, like totals. Delete them or, if they really are "
            "a class, write the matrix as nested lists."
        )
    return confusion


def _ends_in_totals(counts: np.ndarray) -> bool:
    return np.array_equal(counts[-1], counts[:-1].sum(axis=0))


def _without_totals(counts: np.ndarray, name: Label) -> np.ndarray:
    if not _ends_in_totals(counts):
        raise ValueError(f'The counts do not add up to their "{name}". Check them, or delete or rename it.')
    return counts[:-1]


def _aligned(rows: list[Label], columns: list[Label], cells: list[Cells]) -> Confusion:
    """Match columns to rows by name, leaving out a last row or column that holds the totals."""
    counts = np.array(counts_in(cells))
    if counts.shape != (len(rows), len(columns)):
        return Confusion(counts)
    # A leukaemia and a stance, when both sides have them.
    real = {"ALL", "support", "Support"} & set(rows) & set(columns)
    if is_total(rows[-1]) and rows[-1] not in real:
        rows, counts = rows[:-1], _without_totals(counts, rows[-1])
    if is_total(columns[-1]) and columns[-1] not in real:
        columns, counts = columns[:-1], _without_totals(counts.T, columns[-1]).T
    for names in (rows, columns):
        if len(set(names)) < len(names):
            raise ValueError(f"A class is named twice in {listing(names)}. Give each class one name.")
    labels = list(dict.fromkeys(rows + columns))
    square = np.zeros((len(labels), len(labels)))
    square[np.ix_(np.arange(len(rows)), np.array([labels.index(name) for name in columns], int))] = counts
    return Confusion(square, labels)


def _count(cell: str) -> float:
    if not is_number(cell):
        raise ValueError(f"{listing([cell])} is not a count. Put a whole number in every cell of the matrix.")
    if "." in cell and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
        raise ValueError(f'"{cell}" could be thousands or a fraction. Write whole counts without a dot.')
    return float(cell.replace(",", ""))
