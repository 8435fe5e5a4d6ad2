"""Lesson 09: the learner's model at another class ratio."""

import numpy as np

from lib import metrics
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.live import Explorer, menu, share_slider
from lib.wording import percent


def another_ratio(confusion: Confusion) -> Explorer:
    counts = confusion.counts
    correct, actual, predicted = metrics.margins(counts)
    present = np.flatnonzero(actual)
    if len(present) < 2:
        raise ValueError("Another class ratio needs rows of at least two classes.")
    sheet = Sheet()
    chart = sheet.panel(
        LEFT,
        "Accuracy, with every recall held",
        share_axis("share of the chosen class"),
        score_axis("accuracy"),
    )
    scores = charts.bar_panel(sheet, "The model at this share")

    def draw(chosen: int, share: float) -> str:
        # Only the chosen row and the sum of the others matter, so 1,000 classes are as quick as two.
        others = np.arange(len(actual)) != chosen
        rest = actual[others].sum()
        alarms = predicted[chosen] - correct[chosen]
        two_way = [[correct[chosen], actual[chosen] - correct[chosen]], [alarms, rest - alarms]]
        moved = metrics.with_share(two_way, 0, share)
        ends = [correct[others].sum() / rest, correct[chosen] / actual[chosen]]
        accuracy = (1 - share) * ends[0] + share * ends[1]
        rival = actual[others].max() / rest
        zero_r, tie = max(share, (1 - share) * rival), rival / (1 + rival)
        chart.line([0, tie, 1], [rival, tie, 1], palette.BASELINE, "dashed")
        chart.line([0, 1], ends, palette.MODEL)
        chart.text(0.97, 0.16, "model (solid)", palette.MODEL, "right")
        chart.text(0.97, 0.07, "ZeroR (dashed)", palette.BASELINE, "right")
        chart.cursor(share)
        chart.dot(share, zero_r, palette.BASELINE)
        chart.dot(share, accuracy, palette.MODEL)
        rows = [
            charts.Bar("Accuracy", accuracy, palette.MODEL, zero_r, "ZeroR"),
            charts.Bar("Class's recall", metrics.recalls(moved)[0]),
            charts.Bar("Class's precision", metrics.precisions(moved)[0], baseline=share),
            charts.Bar("Class's F1", metrics.f1s(moved)[0], baseline=metrics.harmonic_mean(share, 1)),
        ]
        charts.bars(scores, rows)
        return (
            f"If the chosen class were {share:.0%} of the rows, accuracy would be {percent(accuracy)} and "
            f"ZeroR {percent(zero_r)}. This holds each class's recall, and the other classes' ratio, fixed."
        )

    rarest = int(actual[present].argmin())
    return Explorer(
        sheet,
        draw,
        chosen=menu("Class", [(str(confusion.labels[index]), int(index)) for index in present], rarest),
        share=share_slider("Its share", round(actual[present[rarest]] / actual.sum(), 2)),
    )
