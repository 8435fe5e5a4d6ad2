"""Rows and columns that would pass for cases, and are not: totals, missing values, counts, other tables."""

import re
from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

from lib.judge.reading.columns import Layout, cell_texts
from lib.judge.reading.names import is_count, is_identifier, is_summary, role
from lib.judge.reading.tables import File, Row
from lib.labels import Label, is_score, listing, to_label

BLANK, REPEATED = "blank", "the header again, so the tables on either side were joined"

_MISSING = re.compile(r"NA|N/A|<NA>|nan|NaN|NULL|null|\?|(?P<surely>\d+:\?|\.\.\.)")
_RULE = re.compile(r"[-+=:]{3,}|```\w*")
_WHOLE = re.compile(r"0|[1-9]\d*([, ]\d{3})*")

Tally = Counter[tuple[Label, ...]]


class Case(NamedTuple):
    number: int
    row: Row
    labels: tuple[Label, ...]


def not_a_case(cells: list[str], names: list[str]) -> str | None:
    """Why a row can be set aside without asking, if it can."""
    filled = [cell.lstrip("\ufeff").casefold() for cell in cells if cell]
    if all(map(_RULE.fullmatch, filled)):
        return BLANK
    # Files joined end to end repeat their header. Under numbers for names, the same row may be a case.
    if filled == [name.casefold() for name in names if name] and not all(map(str.isdigit, filled)):
        return REPEATED
    return None


def examine(file: File, layout: Layout, cases: list[Case], tally: Tally, blanks: list[int]) -> list[str]:
    """Refuse what is plainly not one case a row, and give a sentence for each doubt that remains.

    `cases` are the first row with each set of labels, and the last row of all.
    """
    uses = Counter[Label]()
    for labels, count in tally.items():
        uses.update(dict.fromkeys(labels, count))
    sample = [row[: len(layout.names)] for row in layout.sample() if len(row) >= len(layout.names)]
    columns = [cell_texts(column) for column in zip(*sample, strict=True)]
    chosen = layout.chosen.values()
    numbered = [at for at, own in enumerate(columns) if at not in chosen and _counts_up(own[:-1][:5])]
    words = all(isinstance(labels[0], str) for labels in tally)
    for case in cases:
        new = [uses[label] == tally[case.labels] for label in case.labels]
        # In a file that is double-spaced throughout, a gap means nothing.
        gap = len(blanks) < 5 and case.number - 1 in blanks
        if (any(new) or case is cases[-1]) and (what := _intruder(case, new, gap, numbered, words, tally)):
            place, text = f"{layout.table.unit.title()} {case.number}", ", ".join(cell_texts(case.row))
            raise ValueError(f"{place} ({listing([text])}) looks like {what}, not a case. Delete it.")
    for number, row in layout.table.top[: layout.header]:
        cells = [to_label(row[at]) for at in chosen if at < len(row)]
        if number <= layout.header and len(cells) > 1 and all(cell in uses for cell in cells):
            if number == layout.header and any(role(cell) or isinstance(cell, int) for cell in cells):
                break
            raise ValueError(
                f"{layout.table.unit.title()} {number} holds a case, but is not below the header. "
                "Keep one table in the file, and add a header row if it has none."
            )
    return _missing_values(file, layout, cases, uses) + _counts(layout, columns, tally)


def _counts_up(column: list[str]) -> bool:
    return len(column) > 1 and all(a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(column))


def _intruder(case: Case, new: list[bool], gap: bool, numbered: list[int], words: bool, tally: Tally) -> str:
    """What a row is, if it is no case. `new` says which of its labels no other kind of row has."""
    cells, rare = cell_texts(case.row), tally[case.labels] <= 2
    figures = len(new) == 1 or any(isinstance(label, int) or is_score(label) for label in case.labels)
    signs = [
        any(new) and rare,
        any(map(is_summary, cells)),
        any(not cells[at].isdigit() for at in numbered if at < len(cells)),
        words and str(case.labels[-1]).isdigit() and len(tally) > 2 and (gap or (all(new) and rare)),
    ]
    others = [labels for labels in tally if labels != case.labels] if len(tally) < 6 else []
    if len(new) > 1 and any(new) and tally.total() > 4 and {*chain(*others)} == {0, 1}:
        sums = tuple(sum(tally[labels] for labels in others if labels[at]) for at in range(len(new)))
        signs.append(sums == case.labels)
    if figures and sum(signs) > 1:
        return "a total or a summary"
    headings = any(map(role, case.labels))
    if all(new) and rare and not figures and len(set(case.labels)) > 1 and (headings or gap):
        return "the header of a second table"
    return ""


def _missing_values(file: File, layout: Layout, cases: list[Case], uses: Counter[Label]) -> list[str]:
    """NA may be North America; but not among numbers, nor bare where R has quoted every word."""
    marks = {label: found for label in uses if (found := _MISSING.fullmatch(str(label)))}
    rest = [label for label in uses if label not in marks]
    numbers = rest and all(isinstance(label, int) or label in ("TRUE", "FALSE") for label in rest)
    for mark, found in marks.items():
        bare = mark == "NA" and b'"NA"' not in file.data
        if (
            numbers
            or found["surely"]
            or (bare and rest and all(f'"{own}"'.encode() in file.data for own in rest[:3]))
        ):
            number = next(case.number for case in cases if mark in case.labels)
            raise ValueError(
                f"{layout.table.unit.title()} {number} has {mark}, a missing value, not a class. "
                "Fill in or delete every such row; if it is a class, give it another name."
            )
    return [f'"{mark}" was counted as a class. If it means "missing", delete its rows.' for mark in marks]


def _counts(layout: Layout, columns: list[list[str]], tally: Tally) -> list[str]:
    """Counts give themselves away: no pair of labels comes twice, or none within a fold."""
    chosen = [columns[at] for at in layout.chosen.values()] if columns else []
    others = {at: own for at, own in enumerate(columns) if at not in layout.chosen.values()}
    folds = [own for own in others.values() if 1 < len(set(own)) <= len(own) / 2] if len(others) < 5 else []
    said = []
    for at, column in others.items():
        name = layout.names[at]
        if "scores" in layout.chosen or not all(map(_WHOLE.fullmatch, column)) or set(column) <= {"0", "1"}:
            continue
        if not is_count(name) and (is_identifier(name) or _counts_up(column)):
            continue
        rows = (set(zip(fold, *chosen, strict=True)) for fold in folds if fold is not column)
        if max(tally.values()) == 1 or any(len(distinct) == len(column) for distinct in rows):
            raise ValueError(
                f'The column "{name}" seems to hold counts, so that each row stands for many cases. '
                "Paste the counts as a matrix instead, or delete that column if each row is one case."
            )
        if is_count(name):
            said.append(f'Each row was counted once, whatever its "{name}".')
    return said
