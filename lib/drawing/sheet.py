"""A kept matplotlib figure, and panels that put marks on it in their own units."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from lib.drawing.marks import Align, Box, Dash, Dot, Line, Mark, Text
from lib.drawing.palette import GUESSER, INK

WIDTH, HEIGHT = 900, 360
TYPE_SIZE = 15
# Verdana, on Windows and macOS, is all but as wide as matplotlib's own font.
FONTS = ["DejaVu Sans", "Verdana"]
_DPI = 72  # so that a point is a pixel
_STYLE: dict[Any, Any] = {
    "font.size": TYPE_SIZE,
    "font.sans-serif": FONTS,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "xtick.major.pad": 7,
    "ytick.major.pad": 6,
    "axes.labelpad": 2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.solid_capstyle": "butt",
}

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

    def __init__(self, sheet: "Sheet", area: Area, x: Axis, y: Axis) -> None:
        self._sheet, self._x, self._y = sheet, x, y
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
            self._sheet.marks.append(Box(left, top, right - left, bottom - top, colour, edge, opacity))

    def line(
        self, xs: Iterable[float], ys: Iterable[float], colour: str, dash: Dash = "solid", width: float = 3
    ) -> None:
        points = [(x, y) for x, y in zip(xs, ys, strict=True) if math.isfinite(x + y)]
        across, down = [self._across(x) for x, _ in points], [self._down(y) for _, y in points]
        self._sheet.marks.append(Line(across, down, colour, dash, width))

    def dot(self, x: float, y: float, colour: str, radius: float = 7) -> None:
        if math.isfinite(x + y):
            self._sheet.marks.append(Dot(self._across(x), self._down(y), colour, radius))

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
            self._sheet.marks.append(
                Text(self._across(x) + right, baseline, words, colour, align, size, bold)
            )

    def title(self, words: str, colour: str = INK, up: float = 22) -> None:
        middle, top = self.left + self.width / 2, self.top - up + 6
        self._sheet.marks.append(Text(middle, top, words, colour, "center", TYPE_SIZE + 1, True))

    def rescale(self, x: Axis | None = None, y: Axis | None = None) -> None:
        """Give an axis a new range and ticks, for a picture that zooms to follow its controls."""
        self._x, self._y = x or self._x, y or self._y
        for place, words in (x.ticks or {} if x else {}).items():
            self.text(place, self._y.low, words, up=-15)
            across, foot = self._across(place), self.top + self.height
            self._sheet.marks.append(Line([across, across], [foot, foot + 4], INK, "solid", 1))
        for place, words in (y.ticks or {} if y else {}).items():
            self.text(self._x.low, place, words, align="right", right=-8)
            down = self._down(place)
            self._sheet.marks.append(Line([self.left - 4, self.left], [down, down], INK, "solid", 1))

    def cursor(self, x: float) -> None:
        """A pale upright band that shows where the slider stands."""
        self._sheet.marks.append(Box(self._across(x) - 3, self.top, 6, self.height, INK, opacity=0.13))


class Sheet:
    def __init__(self) -> None:
        self.marks: list[Mark] = []
        with _styled():
            self.figure = Figure(figsize=(WIDTH / _DPI, HEIGHT / _DPI), dpi=_DPI)
        FigureCanvasAgg(self.figure)
        self._pixels = Affine2D().scale(1 / WIDTH, -1 / HEIGHT).translate(0, 1) + self.figure.transFigure

    def panel(self, area: Area, title: str = "", x: Axis | None = None, y: Axis | None = None) -> Panel:
        """A place to draw. An axis that is not given runs from 0 to 1, unseen."""
        panel = Panel(self, area, x or Axis(""), y or Axis(""))
        if title:
            panel.title(title)
        left, top, width, height = area
        with _styled():
            axes = self.figure.add_axes(
                (left / WIDTH, 1 - (top + height) / HEIGHT, width / WIDTH, height / HEIGHT)
            )
            axes.set_facecolor("none")
            for axis, drawn, side, limits in [
                (x, axes.xaxis, "bottom", "xlim"),
                (y, axes.yaxis, "left", "ylim"),
            ]:
                if axis is not None and axis.ticks is not None:
                    drawn.set_ticks(list(axis.ticks), list(axis.ticks.values()))
                    drawn.set_label_text(axis.label)
                    drawn.labelpad = axis.gap
                    axes.set(**{limits: (axis.low, axis.high)})
                else:
                    drawn.set_visible(False)
                    axes.spines[side].set_visible(False)
        return panel

    def take_marks(self) -> list[Mark]:
        marks, self.marks = self.marks, []
        return marks

    @contextmanager
    def showing(self, marks: list[Mark]) -> Iterator[Figure]:
        """The figure, with `marks` on it for the time being."""
        with _styled():
            artists = [mark.artist() for mark in marks]
            for artist in artists:
                artist.set(transform=self._pixels, zorder=2, clip_on=False)
                self.figure.add_artist(artist)
            try:
                yield self.figure
            finally:
                for artist in artists:
                    artist.remove()

    def svg(self, marks: list[Mark]) -> bytes:
        output = io.BytesIO()
        with self.showing(marks) as figure:
            figure.savefig(output, format="svg", metadata={"Date": None})
        return output.getvalue()

    def png(self, marks: list[Mark], footer: list[str]) -> bytes:
        """At twice the density, with the footer's paragraphs below the figure."""
        lines = [line for paragraph in footer for line in textwrap.wrap(paragraph, 112)]
        below: list[Mark] = [
            Text(10, HEIGHT + 20 * number, line, GUESSER, "left", 14, False)
            for number, line in enumerate(lines, 1)
        ]
        extra = 20 * len(lines) + 10 * bool(lines)
        extent = Bbox.from_extents(0, -extra / _DPI, WIDTH / _DPI, HEIGHT / _DPI)
        raw, packed = io.BytesIO(), io.BytesIO()
        with self.showing(marks + below) as figure:
            figure.savefig(
                raw, format="png", dpi=2 * _DPI, bbox_inches=extent, pil_kwargs={"compress_level": 0}
            )
        Image.open(raw).convert("RGB").save(packed, format="png")
        return packed.getvalue()


@contextmanager
def _styled() -> Iterator[None]:
    # Starting from the defaults keeps a learner's own matplotlib settings out of our pictures.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the live view has the browser's fonts
        yield
