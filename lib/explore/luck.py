"""Lesson 07: how far luck alone can move a score."""

import math

import numpy as np

from lib import metrics, significance, wording
from lib.confusion import Confusion
from lib.drawing import palette
from lib.drawing.panel import Axis, Panel, share_axis
from lib.drawing.sheet import Sheet
from lib.explore.multiclass import MODELS
from lib.live import Explorer, share_slider, steps
from lib.wording import percent

_ROWS = [100, 200, 500, 1_000, 2_000, 5_000, 10_000]
_TRIALS = 10_000


def _histogram(panel: Panel, values: metrics.Floats, width: float, cut: float) -> None:
    """Bars of the given width, one of which starts at `cut`. Those from `cut` upwards are dark."""
    bins, heights = np.unique(np.floor((values - cut) / width + 1e-6), return_counts=True)
    for number, height in zip(bins, 0.78 * heights / heights.max(), strict=True):
        panel.box(
            cut + number * width, 0, 0.9 * width, height, palette.INK if number >= 0 else palette.NEUTRAL
        )


def _window(share: float, accuracy: float, margin: float) -> Axis:
    low, high = min(share, accuracy) - margin, min(1.01, max(share, accuracy) + margin)
    return share_axis("", low, high, step=0.05 if high - low < 0.5 else 0.1)


def _upright(panel: Panel, x: float, top: float, words: str, colour: str) -> None:
    panel.line([x, x], [0, top], colour, "dashed" if colour == palette.BASELINE else "solid", width=2)
    panel.text(x, top, words, colour, up=10, bold=True)


def luck() -> Explorer:
    sheet = Sheet()
    panel = sheet.panel(
        (50, 38, 785, 262),
        f"{_TRIALS:,} tests of a model that is no better than ZeroR",
        Axis("accuracy on one test", ticks={}, gap=26),
        Axis("how often", ticks={}),
    )

    def draw(rows: int, share: float, accuracy: float) -> str:
        needed = math.ceil(round(accuracy * rows, 6))
        correct = np.random.default_rng(0).binomial(rows, share, _TRIALS)
        window = _window(share, accuracy, 0.2)
        panel.rescale(x=window)
        _histogram(panel, correct / rows, max(1, rows // 500) / rows, needed / rows)
        _upright(panel, accuracy, 0.91, f"yours {accuracy:.0%}", palette.MODEL)
        panel.line([share, share], [0, 0.81], palette.BASELINE, "dashed", width=2)
        side = -1 if accuracy >= share else 1
        panel.text(share, 0.85, "ZeroR", palette.BASELINE, right=side * 30, bold=True)
        lucky = percent((correct >= needed).mean())
        panel.text(window.low, 0.7, f"dark bars: {lucky}", align="left", right=10, bold=True)
        return (
            f"On {rows:,} rows, a model whose true accuracy is ZeroR's {share:.0%} scores "
            f"{accuracy:.0%} or more in {lucky} of the tests."
        )

    return Explorer(
        sheet,
        draw,
        rows=steps("Test rows", 100, _ROWS),
        share=share_slider("Commonest class", 0.8, low=0.5),
        accuracy=share_slider("Your accuracy", 0.82, low=0.5),
    )


def interval() -> Explorer:
    sheet = Sheet()
    ticks = {float(place): f"{rows:,}" for place, rows in enumerate(_ROWS)}
    panel = sheet.panel(
        (78, 38, 700, 262),
        "The same score, with its 95% interval",
        Axis("test rows", -0.5, len(_ROWS) - 0.5, ticks),
        Axis("accuracy", ticks={}, gap=52),
    )

    def draw(share: float, accuracy: float) -> str:
        window = _window(share, accuracy, 0.13)
        panel.rescale(y=window)
        panel.line([-0.5, len(_ROWS) - 0.5], [share, share], palette.BASELINE, "dashed")
        panel.text(len(_ROWS) - 0.5, share, f"ZeroR {share:.0%}", palette.BASELINE, "left", right=8)
        clear = []
        for place, rows in enumerate(_ROWS):
            low, high = significance.interval(round(accuracy * rows), rows)
            panel.box(place - 0.09, low, 0.18, high - low, palette.MODEL)
            panel.line([place - 0.2, place + 0.2], [accuracy, accuracy], palette.INK, width=2)
            if low > share:
                clear.append(rows)
                panel.text(place, window.low, "clears it", palette.MODEL, up=12, bold=True)
        goal = f"the whole interval round {accuracy:.0%} lies above ZeroR's {share:.0%}"
        return f"From {clear[0]:,} rows, {goal}." if clear else f"There is no size here at which {goal}."

    return Explorer(
        sheet,
        draw,
        share=share_slider("Commonest class", 0.8, low=0.5),
        accuracy=share_slider("Your accuracy", 0.82, low=0.5),
    )


def shuffles(first: Confusion, second: Confusion) -> Explorer:
    sheet = Sheet()
    across = share_axis("balanced accuracy")
    panels = [
        sheet.panel((left, 38, 375, 262), x=across, y=Axis("how often", ticks={})) for left in (45, 495)
    ]

    def draw() -> str:
        words = []
        for panel, model, (name, colour) in zip(panels, (first, second), MODELS, strict=True):
            score = metrics.balanced_accuracy(model.counts)
            shuffled = significance.shuffled_scores(model.counts, _TRIALS, np.random.default_rng(0))
            p_value = wording.p_value(significance.shuffle_p(model.counts))
            panel.title(f"{name} and its shuffles: {p_value}", colour)
            _histogram(panel, shuffled, 0.025, score)
            _upright(panel, score, 0.91, f"real order {percent(score)}", colour)
            chance = 1 / np.count_nonzero(model.counts.sum(axis=1))
            _upright(panel, chance, 0.82, "blind", palette.BASELINE)
            words.append(
                f"{name} scores {percent(score)}; its shuffles centre on {percent(chance)}; {p_value}."
            )
        return "Histograms of balanced accuracy. " + " ".join(words)

    return Explorer(sheet, draw)
