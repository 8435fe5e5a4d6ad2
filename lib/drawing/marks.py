"""The shapes that pictures are made of, in pixels from the top left.

Each can be written as SVG for the live view, or become a matplotlib artist for the saved one.
"""

from dataclasses import dataclass
from html import escape
from typing import Literal

from matplotlib import patches, text
from matplotlib.artist import Artist
from matplotlib.lines import Line2D

Align = Literal["left", "center", "right"]
Dash = Literal["solid", "dashed", "dotted"]

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_DASHES = {"solid": (), "dashed": (3, 1.5), "dotted": (1, 1.3)}


@dataclass
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str
    edge: str = "none"
    opacity: float = 1

    def svg(self) -> str:
        return (
            f'<rect x="{self.x:.1f}" y="{self.y:.1f}" width="{self.width:.1f}" height="{self.height:.1f}" '
            f'fill="{self.colour}" stroke="{self.edge}" opacity="{self.opacity}"/>'
        )

    def artist(self) -> Artist:
        return patches.Rectangle(
            (self.x, self.y), self.width, self.height, fc=self.colour, ec=self.edge, alpha=self.opacity
        )


@dataclass
class Line:
    xs: list[float]
    ys: list[float]
    colour: str
    dash: Dash
    width: float

    def svg(self) -> str:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(self.xs, self.ys, strict=True))
        dashes = " ".join(f"{length * self.width:.1f}" for length in _DASHES[self.dash]) or "none"
        return (
            f'<polyline points="{points}" fill="none" stroke="{self.colour}" stroke-width="{self.width}" '
            f'stroke-dasharray="{dashes}" stroke-linejoin="round"/>'
        )

    def artist(self) -> Artist:
        style = (0, _DASHES[self.dash])
        return Line2D(self.xs, self.ys, color=self.colour, linewidth=self.width, linestyle=style)


@dataclass
class Dot:
    x: float
    y: float
    colour: str
    radius: float

    def svg(self) -> str:
        centre = f'cx="{self.x:.1f}" cy="{self.y:.1f}"'
        return f'<circle {centre} r="{self.radius}" fill="{self.colour}" stroke="#fff"/>'

    def artist(self) -> Artist:
        return patches.Circle((self.x, self.y), self.radius, fc=self.colour, ec="#fff")


@dataclass
class Text:
    x: float
    y: float
    words: str
    colour: str
    align: Align
    size: float
    bold: bool

    def svg(self) -> str:
        weight = ' font-weight="bold"' if self.bold else ""
        return (
            f'<text x="{self.x:.1f}" y="{self.y:.1f}" fill="{self.colour}" font-size="{self.size}" '
            f'text-anchor="{_ANCHORS[self.align]}"{weight}>{escape(self.words)}</text>'
        )

    def artist(self) -> Artist:
        weight = "bold" if self.bold else "normal"
        return text.Text(
            self.x, self.y, self.words, color=self.colour, ha=self.align, size=self.size, weight=weight
        )


Mark = Box | Line | Dot | Text
