"""Rows and columns that would pass for cases, and are not: totals, missing values, counts, other tables."""

import re
from collections import Counter
from typing import NamedTuple

from lib.judge.reading.columns import Layout, cell_texts
from lib.judge.reading.names import is_count, is_identifier, is_summary, probably_actual, role
from lib.judge.reading.tables import File, Row
from lib.labels import Label, is_score, listing, to_label

_MISSING = {"NA", "N/A", "<NA>", "nan", "NaN", "NULL", "null", "?"}
_RULE = re.compile(r"[-+=:]{3,}")

Tally = Counter[tuple[Label, ...]]


class Case(NamedTuple):
    number: int
    row: Row
    labels: tuple[Label, ...]
    after_gap: bool


def not_a_case(cells: list[str], names: list[str]) -> str | None:
    """Why a row can be set aside without asking, if it can."""
    filled = [cell.lstrip("\ufeff") for cell in cells if cell]
    if all(map(_RULE.fullmatch, filled)):
        return "with nothing in"
    # Files joined end to end repeat their header. Under numbers for names, the same row may be a case.
    if filled == [name for name in names if name] and not all(map(str.isdigit, filled)):
        return "repeating the header, and joined the tables on either side"
    return None


def examine(file: File, layout: Layout, firsts: list[Case], last: Case, tally: Tally) -> list[str]:
    """Refuse what is plainly not one case a row, and give a sentence for each doubt that remains."""
    uses = Counter[Label]()
    for labels, count in tally.items():
        uses.update(dict.fromkeys(labels, count))
    sample = [row for row in layout.sample() if len(row) >= len(layout.names)]
    columns = [[to_label(cell) for cell in column] for column in zip(*sample, strict=False)]
    columns = columns[: len(layout.names)]
    counting = [at for at, column in enumerate(columns) if _counts_up(column[:-1])]
    unit = layout.table.unit
    for case in [*firsts, last]:
        new = [uses[label] <= 2 and uses[label] == tally[case.labels] for label in case.labels]
        if (any(new) or case is last) and (what := _intruder(case, new, counting, tally)):
            row = listing([", ".join(filter(None, cell_texts(case.row)))])
            raise ValueError(
                f"{unit.title()} {case.number} ({row}) looks like {what}, not a case. Delete it."
            )
    names = [layout.names[at] for at in layout.chosen.values()]
    if not any(map(role, names)) and all(name in uses for name in names):
        raise ValueError(f"The names {listing(names)} are also classes. Add a header row above them.")
    return _missing_values(file, layout, firsts, uses) + _counts(layout, columns, tally)


def _counts_up(column: list[Label]) -> bool:
    start = column[0] if column else ""
    return isinstance(start, int) and len(column) > 1 and column == list(range(start, start + len(column)))


def _intruder(case: Case, new: list[bool], counting: list[int], tally: Tally) -> str | None:
    """What a row is if it is no case. `new` says which of its labels no other kind of row has."""
    cells = cell_texts(case.row)
    figures = any(isinstance(label, int) or is_score(label) for label in case.labels) or len(new) == 1
    named = any(map(is_summary, cells))
    unnumbered = any(not cells[at].isdigit() for at in counting if at < len(cells))
    if figures and named + unnumbered + any(new) > 1:
        return "a total or a summary"
    if all(new) and len(new) > 1:
        headings = all(role(label) or probably_actual(label) for label in case.labels)
        if not figures and len(set(case.labels)) > 1 and (headings or (case.after_gap and len(tally) > 1)):
            return "the header of a second table"
    if any(new) and tally.total() > 4:
        others = [(labels, count) for labels, count in tally.items() if labels != case.labels]
        if len(others) <= 4 and all(label in (0, 1) for labels, _ in others for label in labels):
            sums = tuple(sum(n for labels, n in others if labels[at]) for at in range(len(new)))
            return "the columns' totals" if sums == case.labels and len(new) > 1 else None
    return None


def _missing_values(file: File, layout: Layout, firsts: list[Case], uses: Counter[Label]) -> list[str]:
    """ "NA" may be North America; but not among numbers, nor bare where R has quoted every word."""
    marks = [label for label in uses if label in _MISSING]
    numbers = all(isinstance(label, int) or label in {*_MISSING, "TRUE", "FALSE"} for label in uses)
    quoted = any(f'"{label}"'.encode() in file.data for label in list(uses)[:3]) if marks else False
    for mark in marks:
        weka = mark == "?" and "inst#" in layout.names
        if numbers or weka or (mark == "NA" and quoted and b'"NA"' not in file.data):
            number = next(case.number for case in firsts if mark in case.labels)
            raise ValueError(
                f"{layout.table.unit.title()} {number} has {mark}, a missing value, not a class. "
                "Fill in or delete every such row; if it is a class, give it another name."
            )
    return [f'"{mark}" was counted as a class. If it means "missing", delete its rows.' for mark in marks]


def _counts(layout: Layout, columns: list[list[Label]], tally: Tally) -> list[str]:
    """Counts give themselves away: beside them, no row is like another."""
    said = []
    shared = [at for at, column in enumerate(columns) if len(set(column)) < len(column)]
    for at, (name, column) in enumerate(zip(layout.names, columns, strict=False)):
        whole = all(isinstance(value, int) and value >= 0 for value in column) and not set(column) <= {0, 1}
        if at in layout.chosen.values() or not whole or is_identifier(name, at) or _counts_up(column):
            continue
        distinct = max(tally.values()) == 1 and "scores" not in layout.chosen
        if is_count(name) and len(columns) <= 5:
            rest = [columns[other] for other in {*shared, *layout.chosen.values()} - {at}]
            distinct |= len(set(zip(*rest, strict=True))) == len(column) and "scores" not in layout.chosen
        if distinct:
            raise ValueError(
                f'The column "{name}" seems to hold counts, so that each row stands for many cases. '
                "Paste the counts as a matrix instead, or delete that column if each row is one case."
            )
        if is_count(name):
            said.append(f'Each row was counted once, whatever its "{name}".')
    return said
