"""A part of a picture, in which marks are placed in the units of its axes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lib.drawing.marks import Align, Box, Dash, Dot, Line, Mark, Text
from lib.drawing.palette import INK

TYPE_SIZE = 15

Area = tuple[float, float, float, float]
LEFT: Area = (78, 38, 360, 262)
RIGHT: Area = (515, 38, 360, 262)
WIDE: Area = (78, 38, 797, 262)


@dataclass
class Axis:
    label: str
    low: float = 0
    high: float = 1
    ticks: Mapping[float, str] | None = None
    gap: float = 3  # pixels before the label; wider where `draw` will write the ticks


def share_axis(label: str, low: float = 0, high: float = 1, step: float = 0.25) -> Axis:
    ticks = [step * count for count in range(round(1 / step) + 1) if low <= step * count <= high + 1e-9]
    return Axis(label, low, high, {tick: f"{tick:.0%}" for tick in ticks})


def score_axis(label: str = "score") -> Axis:
    return Axis(label, ticks={tick: f"{tick:g}" for tick in (0, 0.25, 0.5, 0.75, 1)})


class Panel:
    """Draws in the units of its axes. A mark at an undefined place is left out."""

    def __init__(self, marks: list[Mark], area: Area, x: Axis, y: Axis) -> None:
        self._marks, self._x, self._y = marks, x, y
        self.left, self.top, self.width, self.height = area

    def _across(self, x: float) -> float:
        return self.left + self.width * (float(x) - self._x.low) / (self._x.high - self._x.low)

    def _down(self, y: float) -> float:
        return self.top + self.height * (self._y.high - float(y)) / (self._y.high - self._y.low)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: str,
        edge: str = "none",
        opacity: float = 1,
    ) -> None:
        if width > 0 and height > 0:
            left, right = sorted([self._across(x), self._across(x + width)])
            top, bottom = sorted([self._down(y), self._down(y + height)])
            self._marks.append(Box(left, top, right - left, bottom - top, colour, edge, opacity))

    def line(
        self, xs: Iterable[float], ys: Iterable[float], colour: str, dash: Dash = "solid", width: float = 3
    ) -> None:
        points = [(x, y) for x, y in zip(xs, ys, strict=True) if math.isfinite(x + y)]
        across, down = [self._across(x) for x, _ in points], [self._down(y) for _, y in points]
        self._marks.append(Line(across, down, colour, dash, width))

    def dot(self, x: float, y: float, colour: str, radius: float = 7) -> None:
        if math.isfinite(x + y):
            self._marks.append(Dot(self._across(x), self._down(y), colour, radius))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        colour: str = INK,
        align: Align = "center",
        *,
        right: float = 0,
        up: float = 0,
        size: float = TYPE_SIZE,
        bold: bool = False,
    ) -> None:
        """One line, centred in height on `y`, then moved `right` and `up` by so many pixels."""
        if math.isfinite(x + y):
            baseline = self._down(y) - up + 0.35 * size
            self._marks.append(Text(self._across(x) + right, baseline, words, colour, align, size, bold))

    def title(self, words: str, colour: str = INK, up: float = 22) -> None:
        middle, top = self.left + self.width / 2, self.top - up + 6
        self._marks.append(Text(middle, top, words, colour, "center", TYPE_SIZE + 1, True))

    def rescale(self, x: Axis | None = None, y: Axis | None = None) -> None:
        """Give an axis a new range and ticks, for a picture that zooms to follow its controls."""
        self._x, self._y = x or self._x, y or self._y
        for place, words in (x.ticks or {} if x else {}).items():
            self.text(place, self._y.low, words, up=-15)
            across, foot = self._across(place), self.top + self.height
            self._marks.append(Line([across, across], [foot, foot + 4], INK, "solid", 1))
        for place, words in (y.ticks or {} if y else {}).items():
            self.text(self._x.low, place, words, align="right", right=-8)
            down = self._down(place)
            self._marks.append(Line([self.left - 4, self.left], [down, down], INK, "solid", 1))

    def cursor(self, x: float) -> None:
        """A pale upright band that shows where the slider stands."""
        self._marks.append(Box(self._across(x) - 3, self.top, 6, self.height, INK, opacity=0.13))
