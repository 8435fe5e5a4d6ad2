"""Lesson 08: one model's scores, cut at any threshold. In each matrix the positive class comes first."""

import numpy as np
from numpy.typing import ArrayLike

from lib import baselines, metrics
from lib.drawing import charts, palette
from lib.drawing.panel import LEFT, RIGHT, Axis, score_axis
from lib.drawing.sheet import Sheet
from lib.live import Explorer, share_slider, slider, steps
from lib.wording import decimal

_CUTS = np.arange(101) / 100


class _Scores:
    def __init__(self, positive: ArrayLike, scores: ArrayLike) -> None:
        truth, values = np.asarray(positive), np.asarray(scores, dtype=float)
        if truth.ndim != 1 or truth.shape != values.shape or set(truth.tolist()) != {0, 1}:
            raise ValueError("Give one True or False and one score for each row, with rows of both kinds.")
        if not ((values >= 0) & (values <= 1)).all():
            raise ValueError("Scores must run from 0 to 1, as those of predict_proba do.")
        self.groups = np.sort(values[truth == 1]), np.sort(values[truth == 0])
        self.share = round(float(truth.mean()), 2)

    def flagged(self, cuts: ArrayLike) -> metrics.Floats:
        """The shares of the positives, and of the negatives, that score at least each cut."""
        places = np.asarray(cuts, dtype=float)
        return np.array([1 - np.searchsorted(group, places) / len(group) for group in self.groups])


def threshold(positive: ArrayLike, scores: ArrayLike) -> Explorer:
    model = _Scores(positive, scores)
    heights = [np.histogram(group, _CUTS[::5])[0] for group in model.groups]
    tallest = int(max(height.max() for height in heights))
    sheet = Sheet()
    ticks: dict[float, str] = {-tallest: str(tallest), 0: "0", tallest: str(tallest)}
    spread = sheet.panel(
        (62, 38, 255, 262),
        "Scores",
        score_axis("chance of positive"),
        Axis("rows", -1.25 * tallest, 1.25 * tallest, ticks),
    )
    spread.text(0.5, 1.13 * tallest, "really positive")
    spread.text(0.5, -1.13 * tallest, "really negative")
    grid = sheet.panel((395, 105, 140, 150))
    results = charts.bar_panel(sheet, "At this threshold", (565, 38, 315, 262))

    def draw(cut: float) -> str:
        for sign, counts, (below, above) in zip((1, -1), heights, [("FN", "TP"), ("TN", "FP")], strict=True):
            for left, count in zip(_CUTS[:-1:5], counts, strict=True):
                colour = palette.OUTCOMES[above if left >= cut - 1e-9 else below]
                spread.box(left, min(0, sign * count), 0.05, count, colour, palette.GUESSER)
        spread.line([cut, cut], [-tallest, tallest], palette.INK)
        flagged = model.flagged(cut)
        matrix = np.round(np.array([flagged, 1 - flagged]).T * [[len(group)] for group in model.groups])
        charts.matrix(grid, matrix, ["yes", "no"], positive=0)
        share = metrics.class_shares(matrix)[0]
        rows = [
            charts.Bar("Recall", metrics.recalls(matrix)[0]),
            charts.Bar("Precision", metrics.precisions(matrix)[0], baseline=share),
            charts.Bar("F1", metrics.f1s(matrix)[0], baseline=metrics.harmonic_mean(share, 1)),
            charts.Bar("Accuracy", metrics.accuracy(matrix), baseline=baselines.zero_r(matrix)),
        ]
        charts.bars(results, rows)
        (found, missed), (alarms, _) = matrix
        return (
            f"Saying yes from a score of {cut:.2f} upwards: {found:.0f} found, {missed:.0f} missed, "
            f"false alarms {alarms:.0f}. Recall {decimal(rows[0].value)}, precision {decimal(rows[1].value)}."
        )

    return Explorer(sheet, draw, cut=slider("Threshold", 0.5, 0, 1, 0.05, ".2f"))


def curves(positive: ArrayLike, scores: ArrayLike) -> Explorer:
    model = _Scores(positive, scores)
    recall, alarm_rate = model.flagged([np.inf, *np.unique(np.concatenate(model.groups))[::-1]])
    sheet = Sheet()
    roc = sheet.panel(LEFT, x=score_axis("false alarm rate"), y=score_axis("recall"))
    roc.line([0, 1], [0, 1], palette.BASELINE, "dashed")
    roc.text(0.72, 0.55, "blind: 0.5", palette.BASELINE)
    roc.line(alarm_rate, recall, palette.MODEL)
    area = float(np.trapezoid(recall, alarm_rate))
    roc.title(f"ROC curve: area {decimal(area)}")
    pr = sheet.panel(
        (RIGHT[0] + 15, RIGHT[1], 300, RIGHT[3]), x=score_axis("recall"), y=score_axis("precision")
    )

    def draw(share: float, cut: float) -> str:
        def precision(found: ArrayLike, alarms: ArrayLike) -> metrics.Floats:
            hits = share * np.asarray(found)
            return metrics.divide(hits, hits + (1 - share) * np.asarray(alarms))

        if not 0 < share < 1:
            pr.title("Average precision: undefined")
            pr.text(0.5, 0.5, "only one class is left")
            return "With one class only, both areas are undefined. This ROC curve holds at any other share."
        precisions = precision(recall, alarm_rate)
        average = float(np.diff(recall) @ precisions[1:])
        pr.title(f"Average precision {decimal(average)}")
        pr.line([0, 1], [share, share], palette.BASELINE, "dashed")
        pr.text(1, share, "blind:", palette.BASELINE, "left", right=12, up=20)
        pr.text(1, share, f"{share:.2f}", palette.BASELINE, "left", right=12, up=2)
        pr.line(recall, precisions, palette.MODEL)
        found, alarms = model.flagged(cut)
        roc.dot(alarms, found, palette.INK)
        here = float(precision(found, alarms))
        pr.dot(found, here, palette.INK)
        return (
            f"With {share:.0%} positives: ROC area {decimal(area)}, average precision {decimal(average)}. "
            f"The black dots are threshold {cut:.2f}: recall {decimal(found)}, precision {decimal(here)}."
        )

    return Explorer(
        sheet,
        draw,
        share=share_slider("Share of positives", model.share),
        cut=slider("Threshold", 0.5, 0, 1, 0.01, ".2f"),
    )


def costs(positive: ArrayLike, scores: ArrayLike) -> Explorer:
    model = _Scores(positive, scores)
    recall, alarm_rate = model.flagged(_CUTS)
    sheet = Sheet()
    chart = sheet.panel(
        (90, 38, 590, 262),
        "Cost per 100 cases, if a false alarm costs 1",
        score_axis("threshold"),
        Axis("cost", ticks={}, gap=52),
    )
    key = sheet.panel((725, 38, 170, 262))
    key.box(-0.08, 0.1, 1.07, 0.92, palette.WRONG)

    def draw(cut: float, miss: float, share: float) -> str:
        cost = 100 * (share * (1 - recall) * miss + (1 - share) * alarm_rate)
        blind = {"always yes": 100 * (1 - share), "always no": 100 * share * miss}
        cheaper, dearer = sorted(blind, key=blind.__getitem__)
        # The scale follows the baseline: what matters is the dip below it, not how high the curve climbs.
        top = 2 * blind[cheaper] or float(cost.max()) or 1
        chart.rescale(y=Axis("", ticks={height: f"{round(height * top, 1):g}" for height in (0, 0.5, 1)}))
        level = blind[cheaper] / top
        chart.line([0, 1], [level, level], palette.BASELINE, "dashed")
        on_chart = cost <= top
        for run in np.split(np.arange(len(cost)), np.flatnonzero(np.diff(on_chart)) + 1):
            if on_chart[run[0]]:
                reach = np.arange(max(0, run[0] - 1), min(len(cost), run[-1] + 2))
                chart.line(_CUTS[reach], np.minimum(cost[reach] / top, 1), palette.MODEL)
        here = cost[round(100 * cut)]
        chart.cursor(cut)
        chart.dot(cut, min(here / top, 1), palette.MODEL)
        for place, name, value, colour in [
            (0.93, f"{cheaper} (dashed)", blind[cheaper], palette.BASELINE),
            (0.63, "model (dot)", here, palette.MODEL),
            (0.33, dearer, blind[dearer], palette.GUESSER),
        ]:
            key.text(0, place, name, colour, "left")
            key.text(0, place, f"{value:,.1f}", colour, "left", up=-26, size=24, bold=True)
        off = " (off the chart)" if here > top else ""
        return (
            f"At threshold {cut:.2f} the model costs {here:,.1f} per 100 cases{off}. "
            f'The baseline is "{cheaper}", at {blind[cheaper]:,.1f}.'
        )

    return Explorer(
        sheet,
        draw,
        cut=slider("Threshold", 0.5, 0, 1, 0.01, ".2f"),
        miss=steps("Cost of a miss", 4, [0.1, 0.25, 0.5, 1, 2, 4, 9, 19, 49]),
        share=share_slider("Share of positives", model.share),
    )
