"""A kept matplotlib figure: it lays out panels, and renders marks as a backdrop or a saved picture."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from lib.drawing.marks import Mark, Text
from lib.drawing.palette import GUESSER
from lib.drawing.panel import TYPE_SIZE, Area, Axis, Panel

WIDTH, HEIGHT = 900, 360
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


class Sheet:
    def __init__(self) -> None:
        self.marks: list[Mark] = []
        with _styled():
            self.figure = Figure(figsize=(WIDTH / _DPI, HEIGHT / _DPI), dpi=_DPI)
        FigureCanvasAgg(self.figure)
        self._pixels = Affine2D().scale(1 / WIDTH, -1 / HEIGHT).translate(0, 1) + self.figure.transFigure

    def panel(self, area: Area, title: str = "", x: Axis | None = None, y: Axis | None = None) -> Panel:
        """A place to draw. An axis that is not given runs from 0 to 1, unseen."""
        panel = Panel(self.marks, area, x or Axis(""), y or Axis(""))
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
        marks = self.marks.copy()
        self.marks.clear()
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
