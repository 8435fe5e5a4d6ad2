"""Find a table's header row, and in it the actual and the predicted column."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lib.judge.reading.names import ACTUAL, PREDICTED, probably_actual, role, squeezed, without_role
from lib.labels import listing, to_label

Row = Sequence[Any]


class WhichColumns(ValueError):
    """The table was readable, but someone has to choose among its `columns`."""

    def __init__(self, cause: str, columns: list[str]) -> None:
        super().__init__(
            f"{cause} The columns are {listing(columns, 40)}. Choose two of them, as in "
            'actual="...", predicted="...". If these are not names, add a header row.'
        )
        self.cause, self.columns = cause, columns


def cell_texts(row: Row) -> list[str]:
    return [str(to_label(cell)) for cell in row]


def _choose(names: list[str], actual: str | None, predicted: str | None) -> tuple[int, int] | None:
    """The positions of the two columns, or None if there is any doubt."""
    truths = _named(names, actual) if actual is not None else _with_role(names, ACTUAL)
    guesses = _named(names, predicted) if predicted is not None else _with_role(names, PREDICTED)
    if actual is None:
        truths = truths or [index for index, name in enumerate(names) if probably_actual(name)]
    if actual is None and predicted is None and not guesses:
        # A pair such as actual_species and predicted_species.
        parts = [without_role(name) for name in names]
        guesses = [
            at for at, (stem, side) in enumerate(parts) if side == PREDICTED and (stem, ACTUAL) in parts
        ]
        truths = [parts.index((parts[at][0], ACTUAL)) for at in guesses]
    if len(truths) == len(guesses) == 1 and truths != guesses:
        return truths[0], guesses[0]
    return None


def find_header(
    top: Sequence[Row], actual: str | None, predicted: str | None
) -> tuple[int, tuple[int, int]] | None:
    """The first of the top rows that names both columns, and their positions in it."""
    for at, row in enumerate(top):
        if chosen := _choose(cell_texts(row), actual, predicted):
            return at, chosen
    return None


def which_columns(top: Sequence[Row], actual: str | None, predicted: str | None) -> ValueError:
    """Why `find_header` found nothing."""
    filled = [names for row in top if (names := [name for name in cell_texts(row) if name])]
    if not filled:
        return ValueError("The file is empty: it has no rows. Save it again with a header and the labels.")
    widths = Counter(len(names) for names in filled if len(names) > 1)
    if not widths:
        return ValueError(
            f"The file has one column only ({listing(filled[0])}). It needs an actual and a predicted "
            "column, separated by commas, semicolons or tabs."
        )
    # Titles are narrower than the table; so, by one cell, is a header over an unnamed index.
    usual = widths.most_common(1)[0][0]
    columns = next(names for names in filled if len(names) >= max(2, usual - 1))
    for name in (actual, predicted):
        if name is not None and (found := len(_named(columns, name))) != 1:
            cause = f'{"More than one" if found else "No"} column is called "{name}".'
            return WhichColumns(cause, columns)
    if actual is not None and predicted is not None:
        return WhichColumns("The same column was given for both actual and predicted.", columns)
    return WhichColumns("Cannot tell which columns hold the actual and the predicted labels.", columns)


def _with_role(names: list[str], side: str) -> list[int]:
    return [index for index, name in enumerate(names) if role(name) == side and not probably_actual(name)]


def _named(names: list[str], wanted: str) -> list[int]:
    exact = [index for index, name in enumerate(names) if name == str(wanted)]
    return exact or [i for i, name in enumerate(names) if name and squeezed(name) == squeezed(wanted)]
