"""Tell the counts in a grid of pasted cells from the class names and headings round them."""

import re
from dataclasses import dataclass, field

import numpy as np

from lib.confusion import Confusion
from lib.labels import MAX_CLASSES, Label, listing, to_label
from lib.reading.names import OPPOSITE, PREDICTED, TOTALS, role, roles_in, squeezed

Cells = list[str]

_NUMBER = re.compile(r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


@dataclass
class Grid:
    """A matrix the way round it was written, and what its headings say that the rows hold."""

    confusion: Confusion
    rows_hold: set[str] = field(default_factory=set)
    unsure: bool = False


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(_NUMBER.fullmatch(cell))


def read_grid(rows: list[Cells], named: bool = True) -> Grid:
    if not named:
        return Grid(Confusion(_counts(rows)))
    numeric = [at for at, cells in enumerate(rows) if is_number(cells[-1])]
    if not numeric:
        raise ValueError("Found no rows of counts. Paste a square of whole numbers, one row to a line.")
    start = end = numeric[-1] + 1
    while start - 1 in numeric:
        start -= 1
    above, body = rows[:start], rows[start:end]
    for cells in rows[end:] + [cells for cells in above[-1:] if not roles_in(" ".join(cells))]:
        if sum(map(is_number, cells)) >= max(1, len(cells) - 2) and squeezed(cells[-1]) not in TOTALS:
            raise _not_a_count(cells[-1])
    if any(len(cells) > 1 and all(map(is_number, cells[1:])) for cells in above[:-1]):
        raise ValueError("There is more than one block of numbers. Paste one matrix only.")
    # The column names are the first numeric line, the line above it, or the one above a row heading.
    layouts: list[tuple[list[Cells], Cells, Cells, list[Cells]]] = [(above, body[0], [], body[1:])]
    if above:
        layouts.append((above[:-1], above[-1], [], body))
    if len(above) > 1 and not any(map(is_number, above[-1])):
        layouts.append((above[:-2], above[-2], above[-1], body))
    for titles, header, row_heading, lines in layouts:
        if lines and (grid := _with_names(titles, header, row_heading, lines)):
            return grid
    return _with_one_side_named(above, body)


def _with_names(titles: list[Cells], header: Cells, row_heading: Cells, body: list[Cells]) -> Grid | None:
    """Read a table that names both its rows and its columns, or return None if this is not one."""
    most = min(min(map(len, body)) - 1, len(header))
    # A name such as "grade 1" ends in a number, so the counts may be one fewer than they seem.
    trailing = min(next((n for n, c in enumerate(reversed(r)) if not is_number(c)), most) for r in body)
    for width in range(min(most, trailing), max(0, min(most, trailing) - 2), -1):
        written = [" ".join(cells[:-width]) for cells in body]
        corner, column_names = _split_header(header, width, set(written))
        if any(map(is_number, corner)) or len(column_names) < width:
            continue
        row_names, row_roles, column_roles = written, set[str](), set[str]()
        if set(written) != set(column_names):
            (row_names, row_roles), (column_names, column_roles) = _bare(written), _bare(column_names)
        rows, columns = [to_label(n) for n in row_names], [to_label(n) for n in column_names]
        # A crosstab leaves out a class that is never predicted. Without headings that is too like a typo.
        nested = set(rows) <= set(columns) or set(columns) <= set(rows)
        headed = corner or row_heading or titles or not all(map(is_number, column_names))
        if set(rows) != set(columns) and not (set(rows) & set(columns) and headed and (nested or corner)):
            continue
        grid = _orientation(titles, corner, row_heading, _aligned(rows, columns, [c[-width:] for c in body]))
        grid.rows_hold |= row_roles | {OPPOSITE[side] for side in column_roles}
        return grid
    return None


def _with_one_side_named(above: list[Cells], body: list[Cells]) -> Grid:
    """Read a square of counts that has row names, or column names, or neither."""
    size = len(body)
    header = above[-1] if above else []
    is_title = "matrix" in squeezed(header) or len(roles_in(" ".join(header))) > 1
    if all(len(cells) > size and not is_number(cells[-size - 1]) for cells in body):
        names, roles = _bare([" ".join(cells[:-size]) for cells in body])
        if len(header) >= size > 1 and not is_title:
            raise ValueError(
                f"The row names ({listing(names)}) do not match the line above them ({listing(header)}). "
                "Give each class the same name on both sides."
            )
        body = [cells[-size:] for cells in body]
    elif len(header) == size and not is_title:
        (names, column_roles), above = _bare(header), above[:-1]
        roles = {OPPOSITE[side] for side in column_roles}
    else:
        return _orientation(above, [], [], Confusion(_counts(body)))
    labels = [to_label(name) for name in names]
    grid = _orientation(above, [], [], _aligned(labels, labels, body))
    grid.rows_hold |= roles
    return grid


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
    """Names without a leading "Actual" or "Predicted", and the roles that those words gave."""
    parts = [re.split(r"[\s:_=]+", name, maxsplit=1) for name in names]
    roles = [role(part[0]) if len(part) == 2 else None for part in parts]
    bare = [part[1] if side else name for name, part, side in zip(names, parts, roles, strict=True)]
    return bare, {side for side in roles if side}


def _orientation(titles: list[Cells], corner: Cells, row_heading: Cells, confusion: Confusion) -> Grid:
    in_corner, beside = roles_in(" ".join(corner)), roles_in(" ".join(row_heading))
    over = roles_in(" ".join(titles[-1])) if titles and len(" ".join(titles[-1]).split()) <= 2 else []
    if row_heading:
        # pandas: the columns' heading is in the corner, and the rows' on a line of its own.
        return Grid(confusion, {*beside[:1], *(OPPOSITE[side] for side in in_corner[:1])})
    if in_corner == [PREDICTED] and not titles:
        return Grid(confusion, unsure=True)
    return Grid(confusion, {*in_corner[:1], *(OPPOSITE[side] for side in over if len(over) == 1)})


def _aligned(rows: list[Label], columns: list[Label], cells: list[Cells]) -> Confusion:
    """Match columns to rows by name, leaving out a last row or column that holds the totals."""
    counts = np.array(_counts(cells))
    if counts.shape != (len(rows), len(columns)):
        return Confusion(counts)
    if squeezed(rows[-1]) in TOTALS and np.array_equal(counts[-1], counts[:-1].sum(axis=0)):
        rows, counts = rows[:-1], counts[:-1]
    if squeezed(columns[-1]) in TOTALS and np.array_equal(counts[:, -1], counts[:, :-1].sum(axis=1)):
        columns, counts = columns[:-1], counts[:, :-1]
    for names in (rows, columns):
        if len(set(names)) < len(names):
            raise ValueError(f"A class is named twice in {listing(names)}. Give each class one name.")
        if totals := [name for name in names if squeezed(name) in TOTALS - {"all"}]:
            raise ValueError(f"The counts do not add up to {listing(totals)}. Check them, or delete it.")
    labels = list(dict.fromkeys(rows + columns))
    square = np.zeros((len(labels), len(labels)))
    square[np.ix_(range(len(rows)), [labels.index(name) for name in columns])] = counts
    return Confusion(square, labels)


def _counts(rows: list[Cells]) -> list[list[float]]:
    for number, cells in enumerate(rows, start=1):
        if len(cells) > MAX_CLASSES + 1:
            raise ValueError(f"Row {number} has {len(cells):,} cells; the limit is {MAX_CLASSES:,} classes.")
        if len(cells) != len(rows[0]):
            raise ValueError(
                f"Row {number} has {len(cells)} cells, but row 1 has {len(rows[0])}. "
                "The matrix must be square: write 0 in empty cells."
            )
    return [[_count(cell) for cell in cells] for cells in rows]


def _count(cell: str) -> float:
    if not is_number(cell):
        raise _not_a_count(cell)
    if "." in cell and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
        raise ValueError(f'"{cell}" could be thousands or a fraction. Write whole counts without a dot.')
    return float(cell.replace(",", ""))


def _not_a_count(cell: str) -> ValueError:
    return ValueError(f"{listing([cell])} is not a count. Put a whole number in every cell of the matrix.")
