"""Lesson 06: what a blind guesser can score on each metric. Class 0 is the positive one."""

import math

import numpy as np

from lib import baselines, metrics
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, RIGHT, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.explore.multiclass import MODELS
from lib.judge.summary import metric_rows
from lib.live import Explorer, share_slider, switch
from lib.wording import decimal

_METRICS: dict[str, metrics.Metric] = {
    "Accuracy": metrics.accuracy,
    "Precision": lambda matrix: float(metrics.precisions(matrix)[0]),
    "F1": lambda matrix: float(metrics.f1s(matrix)[0]),
    "Macro F1": metrics.macro_f1,
    "Balanced accuracy": metrics.balanced_accuracy,
    "Kappa": metrics.kappa,
    "MCC": metrics.mcc,
}


def _score(name: str, p: float, q: float) -> float:
    return _METRICS[name](baselines.expected_matrix([p, 1 - p], [q, 1 - q]))


def _best_guess(name: str, p: float) -> float:
    return {"Accuracy": float(p > 0.5), "Precision": 1, "F1": 1}.get(name, p)


def _one_class(p: float) -> str:
    return "" if 0 < p < 1 else " Only one class is left, so K is 1."


def cheat() -> Explorer:
    sheet = Sheet()
    square = charts.square_panel(sheet, "guess: positive, then negative", "truth: positive above")
    square.title("The guesser's matrix, as areas")
    scores = charts.bar_panel(sheet, "Its scores", (495, 32, 380, 272))

    def draw(p: float, q: float, reveal: bool) -> str:
        charts.blind_square(square, p, q, charts.outcome_names(2, 0), outcomes=True)
        rows = []
        for name in _METRICS:
            best = _score(name, p, _best_guess(name, p)) if reveal else math.nan
            rows.append(charts.Bar(name, _score(name, p, q), palette.GUESSER, best, "best"))
        charts.bars(scores, rows)
        found = ", ".join(f"{row.name} {decimal(row.value)}" for row in rows)
        return f"With p = {p:.2f} and q = {q:.2f}: {found}.{_one_class(p)}"

    return Explorer(
        sheet,
        draw,
        p=share_slider("p: truth is positive", 0.2),
        q=share_slider("q: guess is positive", 0.5),
        reveal=switch("Show the best blind scores"),
    )


def blind_curves() -> Explorer:
    sheet = Sheet()
    panels = {
        name: sheet.panel(
            (78 + 280 * place, 62, 215, 238),
            x=share_axis("q: guess is positive", step=0.5),
            y=score_axis("" if place else "score"),
        )
        for place, name in enumerate(["Accuracy", "F1", "Macro F1"])
    }
    for name, panel in panels.items():
        panel.title(name, up=46)
    # Closer together at the ends, where the curves of a rare class bend sharply.
    guesses = (1 - np.cos(np.linspace(0, np.pi, 25))) / 2

    def draw(p: float) -> str:
        peaks = []
        for name, panel in panels.items():
            q = _best_guess(name, p)
            best = _score(name, p, q)
            grid = np.sort([*guesses, q])
            panel.line(grid, [_score(name, p, guess) for guess in grid], palette.GUESSER, "dotted")
            panel.line([0, 1], [best, best], palette.BASELINE, "dashed", width=2)
            panel.dot(q, best, palette.BASELINE)
            panel.text(0.5, 1, f"best {decimal(best)} at q = {q:.0%}", palette.BASELINE, up=22)
            peaks.append(f"{name} peaks at {decimal(best)} when q = {q:.0%}")
        return f"With {p:.0%} positives: {'; '.join(peaks)}.{_one_class(p)}"

    return Explorer(sheet, draw, p=share_slider("p: truth is positive", 0.2))


def against_blind(first: Confusion, second: Confusion) -> Explorer:
    shown = ["Accuracy", "Balanced accuracy", "Macro F1", "Cohen's kappa", "MCC"]
    sheet = Sheet()
    panels = [charts.bar_panel(sheet, "", area) for area in [(40, *LEFT[1:]), RIGHT]]

    def draw() -> str:
        words = []
        for panel, model, (name, colour) in zip(panels, (first, second), MODELS, strict=True):
            rows = [row for row in metric_rows(model) if row.name in shown]
            panel.title(name, colour)
            charts.bars(panel, [charts.Bar(row.name, row.score, colour, row.blind) for row in rows])
            scores = ", ".join(
                f"{row.name} {decimal(row.score)} (blind {decimal(row.blind)})" for row in rows
            )
            words.append(f"{name}: {scores}.")
        return " ".join(words)

    return Explorer(sheet, draw)
