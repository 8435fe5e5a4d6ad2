"""Lesson 04: reading a confusion matrix."""

import numpy as np
from numpy.typing import ArrayLike

from lib import baselines, metrics
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, Panel, score_axis, share_axis
from lib.drawing.sheet import Sheet
from lib.labels import Label
from lib.live import Explorer, count_box, menu, share_slider
from lib.wording import decimal, percent

MODELS = [("Model 1", palette.MODEL), ("Model 2", palette.SECOND_MODEL)]
_MEANINGS = {"TP": "found", "FN": "missed", "FP": "false alarms", "TN": "rightly left alone"}


def _panels(confusion: Confusion, most: int) -> tuple[Sheet, Panel, Panel]:
    if len(confusion.labels) > most:
        raise ValueError(f"This picture holds up to {most} classes. For more, use report(confusion).")
    sheet = Sheet()
    return sheet, sheet.panel((95, 52, 350, 298)), sheet.panel((490, 52, 400, 298))


def _shade(grid: Panel, key: Panel, counts: ArrayLike, labels: list[Label], chosen: int) -> str:
    table = np.asarray(counts)
    charts.matrix(grid, table, labels, chosen)
    sums = metrics.outcomes(table, chosen)
    key.text(0, 1, f"Class {labels[chosen]}", align="left", up=32, size=17, bold=True)
    key.text(0, 0.225, "Whole matrix", align="left", size=17, bold=True)
    for number, (name, total) in enumerate(sums.items()):
        y = 0.99 - 0.115 * number
        key.box(0, y - 0.05, 0.1, 0.1, palette.OUTCOMES[name], palette.GUESSER)
        key.text(0.05, y, name)
        key.text(0.3, y, f"{total:.0f}", align="right", size=19, bold=True)
        key.text(0.34, y, _MEANINGS[name], align="left", size=17)
    tp, fn, fp, _ = sums.values()
    ratios = [
        ("recall", tp, tp + fn),
        ("precision", tp, tp + fp),
        ("accuracy", table.trace(), table.sum()),
        ("ZeroR", table.sum(axis=1).max(), table.sum()),
    ]
    values = {name: decimal(float(metrics.divide(top, bottom))) for name, top, bottom in ratios}
    for y, (name, top, bottom) in zip((0.51, 0.41, 0.125, 0.03), ratios, strict=True):
        colour = palette.BASELINE if name == "ZeroR" else palette.INK
        key.text(0, y, name, colour, "left", size=17)
        key.text(0.24, y, f"{top:.0f} / {bottom:.0f} = {values[name]}", colour, "left", size=17)
    return (
        f"Class {labels[chosen]}: "
        + ", ".join(f"{name} {total:.0f}" for name, total in sums.items())
        + f"; recall {values['recall']}, precision {values['precision']}. "
        f"Whole matrix: accuracy {values['accuracy']}, ZeroR {values['ZeroR']}."
    )


def _class_options(confusion: Confusion) -> list[tuple[str, int]]:
    return [(str(label), index) for index, label in enumerate(confusion.labels)]


def one_class(confusion: Confusion, start: int = 0) -> Explorer:
    sheet, grid, key = _panels(confusion, most=10)

    def draw(chosen: int) -> str:
        return _shade(grid, key, confusion.counts, confusion.labels, chosen)

    return Explorer(sheet, draw, chosen=menu("Positive class", _class_options(confusion), start))


def editable(confusion: Confusion) -> Explorer:
    sheet, grid, key = _panels(confusion, most=5)
    labels = confusion.labels
    boxes = {
        f"cell_{row}_{column}": count_box(f"{labels[row]} called {labels[column]}", int(count))
        for (row, column), count in np.ndenumerate(confusion.counts)
    }

    def draw(chosen: int, **cells: int) -> str:
        return _shade(grid, key, np.reshape(list(cells.values()), confusion.counts.shape), labels, chosen)

    return Explorer(
        sheet, draw, len(labels), **boxes, chosen=menu("Positive class", _class_options(confusion))
    )


def matrices(first: Confusion, second: Confusion) -> Explorer:
    sheet = Sheet()
    panels = [sheet.panel((left, 80, 310, 270)) for left in (90, 535)]

    def draw() -> str:
        words = []
        for panel, model, (name, colour) in zip(panels, (first, second), MODELS, strict=True):
            accuracy, zero_r = metrics.accuracy(model.counts), baselines.zero_r(model.counts)
            scores = f"accuracy {percent(accuracy)}, ZeroR {percent(zero_r)}"
            panel.title(f"{name}: {scores}", colour, up=63)
            charts.matrix(panel, model.counts, model.labels)
            words.append(f"{name}, {scores}, rows {model.counts.tolist()}.")
        return "Two confusion matrices. " + " ".join(words)

    return Explorer(sheet, draw)


def winner(first: Confusion, second: Confusion) -> Explorer:
    label = first.labels[0]
    sheet = Sheet()
    chart = sheet.panel(
        LEFT, "Accuracy, with every recall held", share_axis(f"share of {label}"), score_axis("accuracy")
    )
    zero_rs = [baselines.zero_r(metrics.with_share(first.counts, 0, share)) for share in charts.SHARES]
    chart.line(charts.SHARES, zero_rs, palette.BASELINE, "dashed")
    chart.text(0.1, zero_rs[10], "ZeroR", palette.BASELINE, up=24)
    for model, (name, colour), up in zip((first, second), MODELS, (22, -22), strict=True):
        ends = [metrics.accuracy(metrics.with_share(model.counts, 0, share)) for share in (0, 1)]
        chart.line([0, 1], ends, colour)
        chart.text(0.18, 0.82 * ends[0] + 0.18 * ends[1], name, colour, up=up, right=14)
    scores = charts.bar_panel(sheet, "Accuracy at this share")

    def draw(share: float) -> str:
        chart.cursor(share)
        rows = []
        for model, (name, colour) in zip((first, second), MODELS, strict=True):
            moved = metrics.with_share(model.counts, 0, share)
            rows.append(charts.Bar(name, metrics.accuracy(moved), colour, baselines.zero_r(moved), "ZeroR"))
            chart.dot(share, rows[-1].value, colour)
        charts.bars(scores, rows)
        one, two = (decimal(row.value, 4) for row in rows)
        result = "a tie" if one == two else f"{max(rows, key=lambda row: row.value).name} wins"
        return f"With {label} at {share:.0%} of the rows, Model 1 scores {one} and Model 2 {two}: {result}."

    start = round(metrics.class_shares(first.counts)[0], 2)
    return Explorer(sheet, draw, share=share_slider(f"Share of {label}", start))
