"""Lesson 01: ZeroR, and the room above it."""

from collections.abc import Mapping

from lib import metrics
from lib.drawing import charts, palette
from lib.drawing.panel import RIGHT, WIDE, share_axis
from lib.drawing.sheet import Sheet
from lib.live import Explorer, share_slider
from lib.wording import percent


def zero_r() -> Explorer:
    sheet = Sheet()
    crowd = sheet.panel((60, 38, 340, 270))
    crowd.box(0, -0.13, 0.06, 0.07, palette.RIGHT, palette.GUESSER)
    crowd.text(0.08, -0.095, "right", align="left")
    crowd.box(0.25, -0.13, 0.06, 0.07, palette.WRONG, palette.GUESSER)
    crowd.text(0.33, -0.095, "wrong", align="left")
    crowd.text(0.53, -0.095, "B benign, M malignant", align="left")
    chart = sheet.panel(
        (RIGHT[0] + 20, RIGHT[1], 335, RIGHT[3]),
        "ZeroR's accuracy",
        share_axis("share of benign"),
        share_axis("accuracy"),
    )
    charts.zero_r_curve(chart)
    chart.text(0.5, 0.38, "ZeroR", palette.BASELINE)

    def draw(share: float) -> str:
        benign = round(100 * share)
        answer, right = ("benign", benign) if benign >= 50 else ("malignant", 100 - benign)
        crowd.title(f'100 tumours; ZeroR says "{answer}"')
        for number in range(100):
            x, y = number % 10 / 10, 0.9 - number // 10 / 10
            hit = (number < benign) == (answer == "benign")
            crowd.box(x, y, 0.1, 0.1, palette.RIGHT if hit else palette.WRONG, palette.PAPER)
            crowd.text(x + 0.05, y + 0.05, "B" if number < benign else "M", bold=hit)
        chart.cursor(share)
        chart.dot(share, right / 100, palette.BASELINE)
        return (
            f'With {benign} benign and {100 - benign} malignant tumours, ZeroR always says "{answer}" '
            f"and scores {right}%."
        )

    return Explorer(sheet, draw, share=share_slider("Share of benign", 0.63))


def scoreboard(accuracies: Mapping[str, float], baseline: float) -> Explorer:
    sheet = Sheet()
    panel = charts.bar_panel(sheet, "Accuracy on the test rows", WIDE, "accuracy")

    def draw() -> str:
        rows = [
            charts.Bar(name, score, palette.MODEL, baseline, "ZeroR") for name, score in accuracies.items()
        ]
        charts.bars(panel, rows, percentages=True)
        scores = ", ".join(f"{name} {percent(score)}" for name, score in accuracies.items())
        return f"Bars of accuracy: {scores}. A tick on each marks ZeroR, {percent(baseline)}."

    return Explorer(sheet, draw)


def room() -> Explorer:
    sheet = Sheet()
    panel = sheet.panel((55, 38, 775, 262), "The room above the baseline", x=share_axis("accuracy", step=0.1))

    def draw(share: float, accuracy: float) -> str:
        taken = float(metrics.divide(accuracy - share, 1 - share))
        lead = round(100 * (accuracy - share))
        panel.box(0, 0.32, share, 0.3, palette.NEUTRAL)
        panel.box(share, 0.32, 1 - share, 0.3, palette.PAPER, palette.GUESSER)
        panel.box(share, 0.32, accuracy - share, 0.3, palette.MODEL)
        panel.text(0.02, 0.47, "ZeroR gets this much for free", align="left", size=17)
        panel.line([share, share], [0.32, 0.78], palette.BASELINE, "dashed")
        panel.text(share, 0.84, f"ZeroR {share:.0%}", palette.BASELINE, size=17, bold=True)
        panel.line([accuracy, accuracy], [0.18, 0.62], palette.MODEL)
        panel.text(accuracy, 0.12, f"model {accuracy:.0%}", palette.MODEL, size=17, bold=True)
        panel.text(0, 0.84, f"share of the room taken: {percent(taken, 0)}", align="left", size=17)
        if share == 1:
            return "With one class only, ZeroR is perfect. There is no room, so the share taken is undefined."
        verdict = "is below the baseline" if lead < 0 else f"takes {lead} of them"
        return (
            f"ZeroR scores {share:.0%}, which leaves {round(100 * (1 - share))} points of room. "
            f"A model at {accuracy:.0%} {verdict}: share of the room {percent(taken, 0)}."
        )

    return Explorer(
        sheet,
        draw,
        share=share_slider("Commonest class", 0.8, low=0.5),
        accuracy=share_slider("Model's accuracy", 0.9, low=0.5),
    )
