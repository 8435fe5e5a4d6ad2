"""Lesson 02: the accuracy of a guesser."""

import numpy as np

from lib import baselines, metrics
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, Axis, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.live import Explorer, share_slider
from lib.wording import decimal


def _baseline_bars(p: float) -> list[charts.Bar]:
    random_rate = baselines.expected_matrix([p, 1 - p], [p, 1 - p])
    return [
        charts.Bar("Random rate", metrics.accuracy(random_rate), palette.GUESSER),
        charts.Bar("ZeroR", baselines.zero_r(random_rate), palette.BASELINE),
    ]


def area() -> Explorer:
    sheet = Sheet()
    square = charts.square_panel(sheet, "guess: A, then B", "truth: A above, B below")
    square.title("Green: truth and guess agree")
    scores = charts.bar_panel(sheet, "Accuracy")

    def draw(p: float, q: float) -> str:
        accuracy = metrics.accuracy(baselines.expected_matrix([p, 1 - p], [q, 1 - q]))
        charts.blind_square(square, p, q, [["both A", "wrong"], ["wrong", "both B"]])
        charts.bars(scores, [charts.Bar("This guesser", accuracy, palette.GUESSER), _baseline_bars(p)[1]])
        return f"Green area = accuracy = {p:.2f} × {q:.2f} + {1 - p:.2f} × {1 - q:.2f} = {accuracy:.4f}"

    return Explorer(sheet, draw, p=share_slider("p: truth is A", 0.5), q=share_slider("q: guess is A", 0.5))


def simulation() -> Explorer:
    sheet = Sheet()
    ticks = {float(power): f"{10**power:,}" for power in range(5)}
    panel = sheet.panel(
        (78, 38, 680, 262),
        "Three runs of a random-rate guesser",
        Axis("number of guesses so far (each step is ten times the last)", 0, 4, ticks),
        score_axis("accuracy so far"),
    )
    truths, guesses = np.random.default_rng(2).random((2, 3, 10_000))
    checkpoints = np.unique(np.geomspace(1, 10_000, 100).round().astype(int))

    def draw(p: float) -> str:
        running = ((truths < p) == (guesses < p)).cumsum(axis=1)[:, checkpoints - 1] / checkpoints
        for run in running:
            panel.line(np.log10(checkpoints), run, palette.NEUTRAL, width=2)
        formula, zero_r = (bar.value for bar in _baseline_bars(p))
        panel.line([0, 4], [formula, formula], palette.GUESSER, "dotted")
        panel.line([0, 4], [zero_r, zero_r], palette.BASELINE, "dashed")
        panel.text(4, zero_r, f"ZeroR {decimal(zero_r)}", palette.BASELINE, "left", right=8, up=9)
        panel.text(4, formula, f"formula {decimal(formula)}", palette.GUESSER, "left", right=8, up=-9)
        ends = ", ".join(decimal(end) for end in running[:, -1])
        return f"With p = {p:.2f} the formula gives {decimal(formula)}. The three runs end at {ends}."

    return Explorer(sheet, draw, p=share_slider("p: truth is A", 0.63))


def two_baselines() -> Explorer:
    sheet = Sheet()
    chart = sheet.panel(LEFT, "Both baselines", share_axis("p: share of class A"), score_axis("accuracy"))
    charts.zero_r_curve(chart)
    chart.line(charts.SHARES, [_baseline_bars(p)[0].value for p in charts.SHARES], palette.GUESSER, "dotted")
    chart.text(0.73, 0.9, "ZeroR", palette.BASELINE)
    chart.text(0.82, 0.48, "random rate", palette.GUESSER)
    scores = charts.bar_panel(sheet, "Accuracy at this p")

    def draw(p: float) -> str:
        random_rate, zero_r = _baseline_bars(p)
        chart.cursor(p)
        for bar in (random_rate, zero_r):
            chart.dot(p, bar.value, bar.colour)
        gap = zero_r.value - random_rate.value
        charts.bars(scores, [zero_r, random_rate, charts.Bar("Gap", gap, palette.INK)])
        return (
            f"At {p:.0%} to {1 - p:.0%}, ZeroR scores {decimal(zero_r.value, 4)} and random rate "
            f"{decimal(random_rate.value, 4)}: a gap of {decimal(gap, 4)}."
        )

    return Explorer(sheet, draw, p=share_slider("p: truth is A", 0.63))
