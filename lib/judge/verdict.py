"""A report's words: the verdict, the two questions behind it, and things to watch."""

from typing import Any

from lib import significance
from lib.judge.summary import ClassRow
from lib.labels import listing, look_alikes
from lib.wording import counted, p_value, percent

FEW_CASES = 10
FEW_ROWS = 100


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

    # One in K, less for any predictions that were spent on classes that never occur.
    shuffled = sum(row.predicted for row in present) / figures["n"] / len(present)
    balanced, chance = _told_apart(figures["balanced_accuracy"], shuffled)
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
    if _worse_than_guessing(figures, classes):
        return f"On this test the model does worse than guessing. {scores}. It {finds}."
    if _too_few_rows(figures):
        which = "rows" if figures["n"] < FEW_ROWS else "rows of the rarer classes"
        but = "It does tell the classes apart better than chance, but" if learned else "Collect more rows:"
        return (
            f"There are too few {which} to tell whether the model beats the baseline. {scores}. "
            f"{but} even a perfect accuracy on this test could be luck."
        )
    scores += ", a lead that could be luck" if above else ""
    if learned:
        standing = "is not shown to beat" if above else "does not beat"
        return (
            f"The model has learned something, but its accuracy {standing} the baseline. {scores}. "
            f"It {finds}."
        )
    small = ", though so few rows could easily miss a real advantage" if figures["n"] < FEW_ROWS else ""
    opening = f"This test gives no good evidence that the model is better than guessing{small}"
    return f"{opening}. {scores}. It {finds}."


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
        f"The labels {listing(group)} differ only in case or a small detail, and count as separate classes. "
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
            "It counts as 0 in the model's macro averages. Balanced accuracy and the baselines leave it out."
        )
    if labels := [row.label for row in classes if 0 < row.actual < FEW_CASES]:
        found.append(f"Fewer than {FEW_CASES} cases, so their own scores are rough: {listing(labels)}.")
    if len(classes) == 2 and _worse_than_guessing(figures, classes):
        found.append("The model is wrong far more often than a guesser. Are the two labels swapped?")
    return found


def _worse_than_guessing(figures: dict[str, Any], classes: list[ClassRow]) -> bool:
    chance = sum(row.actual * row.predicted for row in classes) / figures["n"] ** 2
    return bool(figures["ci_high"] < chance and not figures["beats_blind"])


def _too_few_rows(figures: dict[str, Any]) -> bool:
    """Even a perfect model would not pass, and this one is not plainly below the baseline."""
    perfect = significance.binomial_p(figures["n"], figures["n"], figures["zero_r"])
    return bool(perfect >= significance.LEVEL and figures["ci_high"] >= figures["zero_r"])


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two percentages, with enough digits to differ from each other and from a perfect score."""
    values = {round(value, 12) for value in (first, second, 1)}
    places = next((n for n in range(1, 8) if len({percent(v, n) for v in values}) == len(values)), 8)
    return percent(first, places), percent(second, places)
