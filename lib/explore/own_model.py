"""Lesson 09: the learner's model at another class ratio."""

import numpy as np

from lib import baselines, metrics, wording
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.controls import menu, rarity_slider
from lib.drawing.picture import Frame
from lib.explore import arguments
from lib.live import Explorer
from lib.wording import rate


def another_ratio(confusion: Confusion) -> Explorer:
    """What a model would score if one class were rarer or commoner, and each recall stayed the same."""
    arguments.matrices(confusion, filled=True)
    correct, actual, predicted = metrics.margins(confusion.counts)
    key = [("model", palette.MODEL, "solid"), *charts.ZERO_R_KEY]

    def draw(chosen: int, share: float) -> Frame:
        # Only the chosen row and the sum of the others matter, so 1,000 classes are as quick as two.
        others = np.arange(len(actual)) != chosen
        rest, alarms = actual[others].sum(), predicted[chosen] - correct[chosen]
        own = [correct[chosen], actual[chosen] - correct[chosen]]
        moved = metrics.with_share([own, [alarms, rest - alarms]], 0, share)
        right_or_wrong = [own, [rest - correct[others].sum(), correct[others].sum()]]
        accuracy, rival = (
            metrics.accuracy(metrics.with_share(right_or_wrong, 0, share)),
            actual[others].max() / rest,
        )
        zero_r = max(share, (1 - share) * rival)
        chart = charts.accuracy_chart("Every recall is held", "share of the chosen class", key, rival)
        chart.curve([0, 1], metrics.recalls(right_or_wrong)[::-1], palette.MODEL)
        chart.cursor(share)
        chart.dot(share, zero_r, palette.BASELINE)
        chart.dot(share, accuracy, palette.MODEL)
        rows = [
            charts.Bar("Accuracy", accuracy, palette.MODEL, zero_r, "ZeroR"),
            charts.Bar("Class's recall", metrics.recalls(moved)[0]),
            charts.Bar(
                "Class's precision", metrics.first_precision(moved), baseline=baselines.precision(share)
            ),
            charts.Bar("Class's F1", metrics.first_f1(moved), baseline=baselines.f1(share)),
        ]
        return Frame(
            [chart, charts.bars("The model at this share", rows)],
            f'If "{confusion.labels[chosen]}" were {wording.share(share)} of the rows, accuracy would be '
            f"{rate(accuracy)} and ZeroR {rate(zero_r)}. "
            "This assumes that each class's recall stays the same.",
        )

    present = np.flatnonzero(actual).tolist()
    rarest = min(present, key=actual.__getitem__)
    return Explorer(
        draw,
        chosen=menu("Class", {index: str(confusion.labels[index]) for index in present}, rarest),
        share=rarity_slider("Its share", actual[rarest] / actual.sum()),
    )
