"""A report's words: the verdict, the two questions behind it, and things to watch."""

from typing import Any

from lib import significance
from lib.labels import listing, look_alikes
from lib.reporting.figures import ClassRow
from lib.wording import counted, p_value, percent

FEW_CASES = 10


def verdict(figures: dict[str, Any], classes: list[ClassRow]) -> str:
    """Two or three sentences that stand alone in an email."""
    accuracy, zero_r = _told_apart(figures["accuracy"], figures["zero_r"])
    right = f"is right on {accuracy} of {counted(figures['n'], 'test row')}"
    present = [row for row in classes if row.actual]
    commonest = listing([max(classes, key=lambda row: row.actual).label])
    if len(present) == 1:
        return (
            f"This test cannot show whether the model is any good, because every case in it is {commonest}. "
            f"The model {right}, and always answering {commonest} would score 100%. "
            "Test it again on rows from every class."
        )
    scores = f"It {right}, against a baseline of {zero_r} for always answering {commonest}"
    named = [row.label for row in classes if row.predicted]
    if len(named) == 1:
        return f"The model answers {listing(named)} every time, so it tells no classes apart. {scores}."

    balanced, chance = _told_apart(figures["balanced_accuracy"], 1 / len(present))
    finds = f"finds {balanced} of each class on average, where blind guessing finds {chance}"
    if ignored := [row.label for row in present if not row.predicted]:
        finds += f", and it never predicts {listing(ignored, 3)}"
    learned, above = figures["beats_blind"], figures["accuracy"] > figures["zero_r"]
    if figures["beats_zero_r"] and learned:
        return f"The model beats the baseline by more than luck would explain. {scores}. It {finds}."
    if figures["beats_zero_r"]:
        return (
            "The evidence on this model is mixed: its accuracy is above the baseline, but counting every "
            f"class equally does not rule out guessing. {scores}. "
            f"It {finds}, so test it on more rows of the rare classes."
        )
    if _too_few_rows(figures):
        but = "It does tell the classes apart better than chance, but" if learned else "Collect more rows:"
        return (
            f"There are too few rows to tell whether the model beats the baseline. {scores}. "
            f"{but} even a perfect accuracy on this test could be luck."
        )
    scores += ", a lead that could be luck" if above else ""
    if learned:
        standing = "is not shown to beat" if above else "does not beat"
        return (
            f"The model has learned something, but its accuracy {standing} the baseline. {scores}. "
            f"It {finds}."
        )
    return f"This test gives no good evidence that the model is better than guessing. {scores}. It {finds}."


def questions(figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each of the two questions, with its answer and the evidence."""
    answer = {True: "Yes", False: "Not shown"}
    interval = f"{percent(figures['ci_low'])} to {percent(figures['ci_high'])}"
    return [
        (
            "Is accuracy above ZeroR?",
            answer[figures["beats_zero_r"]] if figures["accuracy"] > figures["zero_r"] else "No",
            f"One-sided exact binomial test, {p_value(figures['p_value'])}. "
            f"95% interval for accuracy: {interval}.",
        ),
        (
            "Has the model learned anything?",
            answer[figures["beats_blind"]],
            f"Shuffle test on balanced accuracy, {p_value(figures['p_value_blind'])}.",
        ),
    ]


def notes(figures: dict[str, Any], classes: list[ClassRow]) -> list[str]:
    found = [
        f"The labels {listing(group)} differ only in case or leading zeros, and count as separate classes. "
        "If they are one class, spell them alike."
        for group in look_alikes(row.label for row in classes)[:5]
    ]
    if labels := [row.label for row in classes if not row.predicted]:
        found.append(
            f"Never predicted: {listing(labels)}. Precision is undefined, and counts as 0 in averages."
        )
    if labels := [row.label for row in classes if not row.actual]:
        found.append(
            f"Predicted, but never the actual class: {listing(labels)}. Recall is undefined. "
            "It counts as 0 in macro averages, the blind ones too; balanced accuracy leaves it out."
        )
    if labels := [row.label for row in classes if 0 < row.actual < FEW_CASES]:
        found.append(f"Fewer than {FEW_CASES} cases, so their own scores are rough: {listing(labels)}.")
    if len(classes) == 2 and figures["n"] >= 30 and figures["mcc"] < -0.5:
        found.append("The model is wrong far more often than a guesser. Are the two labels swapped?")
    return found


def _too_few_rows(figures: dict[str, Any]) -> bool:
    return significance.binomial_p(figures["n"], figures["n"], figures["zero_r"]) >= significance.LEVEL


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two percentages, with enough digits to show that they differ."""
    places = next((n for n in range(1, 8) if percent(first, n) != percent(second, n)), 1)
    return percent(first, places), percent(second, places)
