"""Lesson 05: the harmonic mean, and four ways to average F1."""

from lib import baselines, metrics
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.panel import Axis, score_axis
from lib.drawing.sheet import Sheet
from lib.explore.multiclass import MODELS
from lib.live import Explorer, share_slider, slider
from lib.wording import decimal


def poles() -> Explorer:
    sheet = Sheet()
    scene = sheet.panel(
        (78, 38, 400, 262), "Two poles, two ropes", Axis("", -0.08, 1.08, {}), score_axis("height")
    )
    means = charts.bar_panel(sheet, "Three means of a and b", (545, 38, 330, 262))

    def draw(a: float, b: float, distance: float) -> str:
        left, right = 0.5 - distance / 2, 0.5 + distance / 2
        harmonic = metrics.harmonic_mean(a, b)
        scene.line([left, right], [a, 0], palette.NEUTRAL, width=2)
        scene.line([left, right], [0, b], palette.NEUTRAL, width=2)
        for x, name, height in [(left, "a", a), (right, "b", b)]:
            scene.line([x, x], [0, height], palette.INK, width=6)
            scene.text(x, 0, f"{name} = {height:.2f}", up=-16)
        crossing = left + distance * (a / (a + b) if a + b else 0.5)
        scene.line([crossing, crossing], [0, harmonic / 2], palette.MODEL, width=4)
        scene.line([crossing, crossing], [harmonic / 2, harmonic], palette.MODEL, "dotted", width=4)
        scene.line([left, right], [harmonic, harmonic], palette.MODEL, width=1)
        scene.dot(crossing, harmonic / 2, palette.INK, radius=5)
        scene.dot(crossing, harmonic, palette.MODEL)
        scene.text(
            crossing,
            harmonic,
            "H",
            palette.MODEL,
            right=15 if a < b else -15,
            up=10 if harmonic < 0.95 else -12,
            bold=True,
        )
        scene.text(
            0.5, 0, f"ropes cross at {decimal(harmonic / 2)}; doubled, H = {decimal(harmonic)}", up=-42
        )
        rows = [
            charts.Bar("Arithmetic", (a + b) / 2, palette.INK),
            charts.Bar("Geometric", (a * b) ** 0.5, palette.INK),
            charts.Bar("Harmonic, H", harmonic),
        ]
        charts.bars(means, rows)
        if a + b == 0:
            return (
                "With both heights at 0 the formula is 0/0, which is undefined. By convention H counts as 0."
            )
        return (
            f"Poles of {a:.2f} and {b:.2f}: the ropes cross at height {decimal(harmonic / 2)}. "
            f"Twice that is the harmonic mean, {decimal(harmonic)}."
        )

    return Explorer(
        sheet,
        draw,
        columns=3,
        a=slider("a", 0.9, 0, 1, 0.01, ".2f"),
        b=slider("b", 0.3, 0, 1, 0.01, ".2f"),
        distance=slider("Distance", 0.9, 0.35, 1, 0.01, ".2f"),
    )


def averages(first: Confusion, second: Confusion) -> Explorer:
    kinds = {
        "Macro F1 (mean of the F1s)": metrics.macro_f1,
        "F1 of macro averages": metrics.f1_of_macro_averages,
        "Weighted F1": metrics.weighted_f1,
        "Micro F1 (= accuracy)": metrics.accuracy,
    }
    sheet = Sheet()
    panels = [
        charts.bar_panel(sheet, name, (left, top, 390, 84))
        for name, (left, top) in zip(kinds, [(30, 32), (485, 32), (30, 212), (485, 212)], strict=True)
    ]

    def draw(share: float) -> str:
        moved = [metrics.with_share(model.counts, 0, share) for model in (first, second)]
        shares = metrics.class_shares(moved[0])
        zero_r = baselines.expected_matrix(shares, [index == shares.argmax() for index in range(len(shares))])
        picks = []
        for panel, (kind, metric) in zip(panels, kinds.items(), strict=True):
            rows = [
                charts.Bar(name, metric(matrix), colour, metric(zero_r), "ZeroR")
                for matrix, (name, colour) in zip(moved, MODELS, strict=True)
            ]
            charts.bars(panel, rows)
            picks.append(f"{kind.split(' (')[0]} picks {max(rows, key=lambda row: row.value).name}")
        return f"When {first.labels[0]} is {share:.0%} of the rows: {'; '.join(picks)}."

    start = round(metrics.class_shares(first.counts)[0], 2)
    return Explorer(sheet, draw, share=share_slider(f"Share of {first.labels[0]}", start))
