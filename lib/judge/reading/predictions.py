"""Count the actual and predicted labels in a file."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from lib.confusion import Confusion, from_pairs
from lib.judge.reading.columns import Row, cell_texts, find_header, which_columns
from lib.judge.reading.names import PREDICTED, is_total, role, squeezed
from lib.judge.reading.tables import Table, check_file_size, open_table
from lib.labels import MAX_CLASSES, Label, check_columns, check_row_count, in_order, to_label

_SUMMARY_ROWS = {"accuracy", "correct", "mean", "average", "count", "n", "정확도", "평균"}
_COUNT_COLUMNS = {"n", "0", "cases", "count", "counts", "freq", "frequency", "개수", "건수", "빈도"}


def read_predictions(
    path: str | os.PathLike[str],
    actual: str | None = None,
    predicted: str | None = None,
    encoding: str | None = None,
) -> Confusion:
    """Read a CSV, TSV or xlsx file. `actual` and `predicted` name its columns, if they are unusual."""
    return PredictionFile(load(path), actual, predicted, encoding).count()


def load(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise ValueError("Give the path of a file. For columns in memory, use Confusion.from_labels.")
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise ValueError(f'There is no file at "{file.absolute()}". Check the path.')
        check_file_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise ValueError(f'Cannot open "{path}": {error.strerror}. Is it open elsewhere?') from error


class PredictionFile:
    """A table whose two columns have been found, and whose rows are yet to be read."""

    def __init__(
        self,
        data: bytes,
        actual: str | None = None,
        predicted: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self._table = open_table(data, actual, predicted, encoding)
        found = find_header(self._table.top_rows, actual, predicted)
        if found is None:
            raise which_columns(self._table.top_rows, actual, predicted)
        self._header, self._chosen = found
        self.names = cell_texts(self._table.top_rows[self._header])
        self.actual, self.predicted = (self.names[index] for index in self._chosen)

    def count(self) -> Confusion:
        pairs = _count_pairs(self._table, self._header, self.names, self._chosen)
        if not pairs:
            raise ValueError("The file has a header but no rows. Add one row for each case.")
        check_row_count(pairs.total())
        truths, guesses = (dict.fromkeys(side) for side in zip(*pairs, strict=True))
        _refuse_summaries(self.names, self._chosen, pairs)
        check_columns(truths, guesses)
        return from_pairs(pairs, in_order({*truths, *guesses}))


def _count_pairs(
    table: Table, header: int, names: list[str], chosen: tuple[int, int]
) -> Counter[tuple[Label, Label]]:
    first, second = chosen
    width = len(names)
    # Keyed by the cells as written, so that only a pair's first appearance needs a close look.
    tallies: dict[tuple[Any, Any], list[int]] = {}
    tally_of: dict[tuple[Label, Label], list[int]] = {}
    labels: set[Label] = set()
    for number, row in table.below(header):
        if len(row) == width and (tally := tallies.get((row[first], row[second]))):
            tally[0] += 1
        elif pair := _pair(row, names, chosen, table.unit, number):
            tally = tallies[row[first], row[second]] = tally_of.setdefault(pair, [0])
            tally[0] += 1
            labels.update(pair)
            if len(labels) > MAX_CLASSES:
                break
    return Counter({pair: tally[0] for pair, tally in tally_of.items()})


def _pair(
    row: Row, names: list[str], chosen: tuple[int, int], unit: str, number: int
) -> tuple[Label, Label] | None:
    """A row's two labels, or None for a row that holds no case."""
    actual, predicted = (to_label(row[index]) if index < len(row) else "" for index in chosen)
    if actual == "" or predicted == "":
        if not any(cell_texts(row)):
            return None
        missing, index = ("actual label", chosen[0]) if actual == "" else ("prediction", chosen[1])
        raise ValueError(
            f'{unit.title()} {number} has no {missing}: the "{names[index]}" cell is empty or an error. '
            f"Fill it in with a plain value, or delete the {unit}."
        )
    # In a sheet a stray cell shifts nothing; in text it means that a separator split a cell in two.
    if unit == "line" and any(cell_texts(row[len(names) :])):
        raise ValueError(
            f"Line {number} has {len(row)} cells, but the header has {len(names)}. "
            "Name every column, and put quotes round any label that contains the separator."
        )
    # Files joined end to end repeat their header.
    if (role(actual), role(predicted)) == (role(names[chosen[0]]), PREDICTED):
        return None
    return actual, predicted


def _refuse_summaries(names: list[str], chosen: tuple[int, int], pairs: Counter[tuple[Label, Label]]) -> None:
    """Totals and ready-made counts would otherwise pass for single cases."""
    actual, predicted = last = next(reversed(pairs))
    alone = pairs[last] == 1 and not any(actual in pair for pair in pairs if pair != last)
    summary = is_total(actual) or squeezed(actual) in _SUMMARY_ROWS
    if alone and summary and str(predicted)[0].isdigit():
        raise ValueError(f'The row "{actual}, {predicted}" looks like a total, not a case. Delete it.')
    counts = [name for at, name in enumerate(names) if at not in chosen and squeezed(name) in _COUNT_COLUMNS]
    if counts and max(pairs.values()) == 1:
        raise ValueError(
            f'The column "{counts[0]}" suggests that each row stands for many cases. '
            "Paste the counts as a matrix instead, or delete that column if each row is one case."
        )
