"""Lesson 03: one detector, many class ratios. Class 0 is malignant, class 1 benign."""

import numpy as np
from numpy.typing import ArrayLike

from lib import baselines, metrics
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, Axis, Panel, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.live import Explorer, share_slider, slider
from lib.wording import percent

_PATIENTS = 1_000


def _panels(sheet: Sheet, behaviour: ArrayLike, title: str) -> tuple[Panel, Panel]:
    chart = sheet.panel(LEFT, title, share_axis("share of malignant"), score_axis("accuracy"))
    charts.zero_r_curve(chart)
    chart.text(0.5, 0.4, "ZeroR", palette.BASELINE)
    ends = metrics.recalls(behaviour)[::-1]
    chart.line([0, 1], ends, palette.MODEL)
    chart.text(0.5, ends.mean(), "detector", palette.MODEL, up=20 if ends.mean() < 0.9 else -22)
    return chart, charts.bar_panel(sheet, "The detector at this share")


def _show(chart: Panel, scores: Panel, share: float, counts: metrics.Floats) -> str:
    accuracy, zero_r = metrics.accuracy(counts), baselines.zero_r(counts)
    chance = 1 / np.count_nonzero(counts.sum(axis=1))
    chart.cursor(share)
    chart.dot(share, zero_r, palette.BASELINE)
    chart.dot(share, accuracy, palette.MODEL)
    rows = [
        charts.Bar("Accuracy", accuracy, palette.MODEL, zero_r, "ZeroR"),
        charts.Bar("Precision, malignant", metrics.precisions(counts)[0]),
        charts.Bar("Recall, malignant", metrics.recalls(counts)[0]),
        charts.Bar("Balanced accuracy", metrics.balanced_accuracy(counts), palette.MODEL, chance, "ZeroR"),
    ]
    charts.bars(scores, rows)
    (found, missed), (alarms, _) = counts
    alone = " With one class left, balanced accuracy is just its recall." if zero_r == 1 else ""
    return (
        f"Of {_PATIENTS:,} tumours, {found + missed:,.0f} are malignant. The detector finds {found:,.0f} "
        f"of them and raises {alarms:,.0f} false alarms: accuracy {percent(accuracy)}, "
        f"ZeroR {percent(zero_r)}.{alone}"
    )


def detector(recall_malignant: float, recall_benign: float) -> Explorer:
    if not (0 <= recall_malignant <= 1 and 0 <= recall_benign <= 1):
        raise ValueError("A recall is a share: give numbers from 0 to 1, such as 0.8.")
    behaviour = [[recall_malignant, 1 - recall_malignant], [1 - recall_benign, recall_benign]]
    sheet = Sheet()
    chart, scores = _panels(sheet, behaviour, "One detector, every class ratio")

    def draw(share: float) -> str:
        return _show(chart, scores, share, _PATIENTS * metrics.with_share(behaviour, 0, share))

    return Explorer(sheet, draw, share=share_slider("Share of malignant", 0.5))


def resampled(actual: ArrayLike, predicted: ArrayLike) -> Explorer:
    """Test sets of any class ratio, drawn with replacement from one model's held-out predictions."""
    counts = Confusion.from_labels(actual, predicted).counts
    if counts.shape != (2, 2) or not counts.sum(axis=1).all():
        raise ValueError("Resampling needs exactly two classes, with rows of each.")
    rng = np.random.default_rng(0)
    samples = []
    for share in charts.SHARES:
        sizes = [round(share * _PATIENTS), round((1 - share) * _PATIENTS)]
        samples.append(rng.multinomial(sizes, counts / counts.sum(axis=1, keepdims=True)).astype(float))
    sheet = Sheet()
    chart, scores = _panels(sheet, counts, "Each small dot is one test set")
    for share, sample in zip(charts.SHARES, samples, strict=True):
        chart.dot(share, metrics.accuracy(sample), palette.MODEL, radius=3)

    def draw(share: float) -> str:
        return _show(chart, scores, share, samples[round(100 * share)])

    return Explorer(sheet, draw, share=share_slider("Share of malignant", 0.37))


def many_classes() -> Explorer:
    sheet = Sheet()
    chart = sheet.panel(LEFT, "Class shares", Axis("", ticks={}), share_axis("share of the rows"))
    chart.text(0.5, 0, "class", up=-38)
    scores = charts.bar_panel(sheet, "Accuracy of three blind classifiers")

    def draw(share: float, classes: float) -> str:
        size = round(classes)
        shares = np.array([share] + [(1 - share) / (size - 1)] * (size - 1))
        for index, height in enumerate(shares):
            chart.box((index + 0.1) / size, 0, 0.8 / size, height, palette.NEUTRAL)
            chart.text((index + 0.5) / size, 0, chr(ord("A") + index), up=-15)
        uniform = baselines.expected_matrix(shares, np.full(size, 1 / size))
        rows = [
            charts.Bar("ZeroR", baselines.zero_r(uniform), palette.BASELINE),
            charts.Bar("Random rate", baselines.random_rate(uniform), palette.GUESSER),
            charts.Bar("Uniform guess", metrics.accuracy(uniform), palette.GUESSER),
        ]
        charts.bars(scores, rows)
        found = ", ".join(f"{row.name} {percent(row.value)}" for row in rows)
        return f"{size} classes; A has {share:.0%} of the rows and the others split the rest evenly. {found}."

    return Explorer(
        sheet, draw, share=share_slider("Share of A", 0.55), classes=slider("Classes", 4, 2, 10, 1, ".0f")
    )
