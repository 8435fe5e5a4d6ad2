"""Charts that several lessons share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.drawing import palette
from lib.drawing.panel import RIGHT, Area, Panel, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.wording import decimal, percent

SHARES = np.linspace(0, 1, 101)
SQUARE: Area = (135, 38, 262, 262)
_LETTER_WIDTH = 8.8


class Bar(NamedTuple):
    name: str
    value: float
    colour: str = palette.MODEL
    baseline: float = math.nan
    baseline_name: str = "blind"


def bar_panel(sheet: Sheet, title: str, area: Area = RIGHT, percentages: str = "") -> Panel:
    """A panel for `bars`. Its axis shows scores, or else `percentages` of the named thing."""
    return sheet.panel(area, title, x=share_axis(percentages) if percentages else score_axis())


def bars(panel: Panel, rows: Sequence[Bar], percentages: bool = False) -> None:
    """One labelled bar a row, from 0 to 1, with a tick at its baseline."""
    written = percent if percentages else decimal
    pixel, pitch = 1 / panel.height, min(1 / len(rows), 88 / panel.height)
    thickness = min(26 * pixel, pitch - 27 * pixel)
    for number, row in enumerate(rows):
        words = 1 - number * pitch - 10 * pixel
        foot = words - 11 * pixel - thickness
        name = f"{row.name}: {written(row.value)}"
        panel.text(0, words, name, row.colour, "left")
        panel.box(0, foot, 1, thickness, palette.WRONG)
        panel.box(0, foot, row.value, thickness, row.colour)
        if not math.isnan(row.baseline):
            panel.line([row.baseline] * 2, [foot, foot + thickness], palette.PAPER, width=6)
            panel.line([row.baseline] * 2, [foot - 4 * pixel, foot + thickness + 2 * pixel], palette.BASELINE)
            # The label stands over its tick, unless the bar's name is in the way.
            label, letter = f"{row.baseline_name} {written(row.baseline)}", _LETTER_WIDTH / panel.width
            end = max(row.baseline + letter * len(label) / 2, letter * (len(name) + len(label) + 1))
            panel.text(min(end, 1), words, label, palette.BASELINE, "right")


def outcome_names(size: int, positive: int) -> list[list[str]]:
    kinds = {(True, True): "TP", (True, False): "FN", (False, True): "FP", (False, False): "TN"}
    return [[kinds[row == positive, column == positive] for column in range(size)] for row in range(size)]


def matrix(panel: Panel, counts: ArrayLike, labels: Sequence[object], positive: int | None = None) -> None:
    """A confusion matrix, shaded by right and wrong, or by outcome for a `positive` class."""
    table = np.asarray(counts)
    size = len(table)
    cell = 1 / size
    names = outcome_names(size, positive) if positive is not None else None
    tagged = panel.height * cell >= 50
    panel.text(0.5, 1, "predicted", up=35)
    panel.text(0, 1, "actual", align="right", right=-8, up=13)
    for row, label in enumerate(labels):
        middle = 1 - (row + 0.5) * cell
        panel.text(1 - middle, 1, str(label), up=13, bold=True)
        panel.text(0, middle, str(label), align="right", right=-8, bold=True)
        for column in range(size):
            plain = palette.RIGHT if row == column else palette.WRONG
            colour = palette.OUTCOMES[names[row][column]] if names else plain
            panel.box(column * cell, middle - cell / 2, cell, cell, colour, edge=palette.PAPER)
            centre, count = (column + 0.5) * cell, f"{table[row, column]:.0f}"
            if names and tagged:
                panel.text(centre, middle, count, up=9, size=19, bold=row == column)
                panel.text(centre, middle, names[row][column], up=-13)
            else:
                panel.text(centre, middle, count, size=19 if tagged else 15, bold=row == column)


def square_panel(sheet: Sheet, guess: str, truth: str) -> Panel:
    """A panel for `blind_square`: like a matrix, the truth runs down it and the guess across."""
    down = share_axis(truth, step=0.5)
    down.low, down.high = 1, 0
    return sheet.panel(SQUARE, x=share_axis(guess, step=0.5), y=down)


def blind_square(
    panel: Panel, p: float, q: float, names: Sequence[Sequence[str]], outcomes: bool = False
) -> None:
    """The unit square, cut by the class share p one way and the guess share q the other."""
    for row, (top, height) in enumerate([(0.0, p), (p, 1 - p)]):
        for column, (left, width) in enumerate([(0.0, q), (q, 1 - q)]):
            name = names[row][column]
            plain = palette.RIGHT if row == column else palette.WRONG
            panel.box(
                left, top, width, height, palette.OUTCOMES[name] if outcomes else plain, palette.GUESSER
            )
            if width * panel.width > max(50, 9.5 * len(name)) and height * panel.height > 40:
                panel.text(left + width / 2, top + height / 2, name, up=9)
                panel.text(left + width / 2, top + height / 2, decimal(width * height), up=-10)


def zero_r_curve(panel: Panel) -> None:
    panel.line([0, 0.5, 1], [1, 0.5, 1], palette.BASELINE, "dashed")
