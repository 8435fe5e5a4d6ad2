"""Write a printable worksheet, and a separate answer key, from a seed number."""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lib import baselines, metrics, pages
from lib.confusion import Confusion
from lib.wording import decimal


@dataclass
class Problem:
    story: str
    parts: list[tuple[str, str]]  # a question and its worked answer
    confusion: Confusion | None = None
    rows: str = "actual"


def problems(seed: int) -> list[Problem]:
    rng = random.Random(seed)
    return [_baselines(rng), _three_classes(rng), _turned_round(rng)]


def _between(rng: random.Random, low: int, high: int) -> int:
    # Only random() is promised to repeat on every version of Python.
    return low + int(rng.random() * (high - low + 1))


def _baselines(rng: random.Random) -> Problem:
    first, second = _between(rng, 55, 75), _between(rng, 10, 20)
    counts = np.diag([first, second, 100 - first - second])
    score = (first + _between(rng, 5, 20)) / 100
    zero_r = baselines.zero_r(counts)
    taken = (score - zero_r) / (1 - zero_r)
    squares = " + ".join(f"{share:.2f}²" for share in metrics.class_shares(counts))
    return Problem(
        f"A test set holds {first} apples, {second} pears and {counts[2, 2]} plums.",
        [
            ("ZeroR's accuracy", f"{first}/100 = {decimal(zero_r)}"),
            ("The random-rate accuracy", f"{squares} = {decimal(baselines.random_rate(counts))}"),
            (
                f"The share of the room taken by a model that scores {score:.0%}",
                f"({score:.2f} − {zero_r:.2f}) / (1 − {zero_r:.2f}) = {decimal(taken)}",
            ),
        ],
    )


def _three_classes(rng: random.Random) -> Problem:
    counts = np.array([[_between(rng, 1, 6) for _ in range(3)] for _ in range(3)])
    np.fill_diagonal(counts, [_between(rng, 35, 60), _between(rng, 8, 18), _between(rng, 4, 12)])
    labels = ["cat", "dog", "fox"]
    chosen = _between(rng, 1, 2)
    name, sums = labels[chosen], metrics.outcomes(counts, chosen)
    tp, fn, fp, _ = map(int, sums.values())
    total, rows = counts.sum(), counts.sum(axis=1)
    recalls = " + ".join(f"{right}/{row}" for right, row in zip(counts.diagonal(), rows, strict=True))
    return Problem(
        "A camera names the animals that pass it.",
        [
            (f"TP, FN, FP and TN for {name}", ", ".join(f"{key} {value:.0f}" for key, value in sums.items())),
            (f"The recall and precision of {name}", f"{_ratio(tp, tp + fn)}; {_ratio(tp, tp + fp)}"),
            (f"The F1 of {name}", _ratio(2 * tp, 2 * tp + fp + fn)),
            ("Accuracy, and its baseline", f"{_ratio(counts.trace(), total)}; {_ratio(rows.max(), total)}"),
            (
                "Balanced accuracy, and its baseline",
                f"({recalls}) / 3 = {decimal(metrics.balanced_accuracy(counts))}; {_ratio(1, 3)}",
            ),
        ],
        Confusion(counts, labels),
    )


def _turned_round(rng: random.Random) -> Problem:
    tp, fn, fp = _between(rng, 12, 20), _between(rng, 2, 6), _between(rng, 21, 35)
    sick, tn = tp + fn, 200 - tp - fn - fp
    return Problem(
        "A clinic screens 200 people. Read the headings with care.",
        [
            ("The recall of sick", f"{_ratio(tp, sick)}, reading down the column"),
            ("Accuracy, and its baseline", f"{_ratio(tp + tn, 200)}; {_ratio(200 - sick, 200)}"),
            (
                "The F1 of sick, and its best blind score",
                f"{_ratio(2 * tp, 2 * tp + fp + fn)}; {_ratio(2 * sick, 200 + sick)}",
            ),
            (
                "Is the screening useless? Why?",
                f"No. It is less accurate than ZeroR, but finds {tp} of the {sick} sick; ZeroR finds none.",
            ),
        ],
        Confusion([[tp, fn], [fp, tn]], ["sick", "well"]),
        rows="predicted",
    )


def _ratio(top: int, bottom: int) -> str:
    return f"{top}/{bottom} = {decimal(top / bottom)}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="beat-the-baseline-worksheet", description=__doc__)
    parser.add_argument("seed", type=int, help="the same number always gives the same sheet")
    parser.add_argument("folder", nargs="?", default=".", type=Path, help="default: here")
    options = parser.parse_args(arguments)
    for ending, title, answers in [("", "Worksheet", False), ("-answers", "Answer key", True)]:
        page = pages.render(
            "page.html",
            title=f"Beat the Baseline: {title} {options.seed}",
            body="worksheet.html",
            problems=problems(options.seed),
            answers=answers,
        )
        file = options.folder / f"worksheet-{options.seed}{ending}.html"
        try:
            options.folder.mkdir(parents=True, exist_ok=True)
            if file.exists() and file.read_bytes() != page.encode():
                parser.error(f'"{file}" is there already, and differs. Move it, or choose another folder.')
            file.write_bytes(page.encode())
        except OSError as error:
            parser.error(f'cannot write "{file}": {error.strerror}. Choose another folder.')
        print(file.name)
