"""The report, as a dictionary, as text and as HTML."""

import os
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lib import pages
from lib.confusion import Confusion
from lib.judge import summary, verdict
from lib.wording import decimal, percent

# Beyond these sizes a matrix is past reading, so its largest mistakes stand in for it.
MATRIX_IN_TEXT = 20
MATRIX_IN_HTML = 100


def report(confusion: Confusion) -> "Report":
    """Judge a model against its blind baselines."""
    if not isinstance(confusion, Confusion):
        raise ValueError("report takes a Confusion: use Confusion(counts) or Confusion.from_labels(...).")
    if not confusion.counts.any():
        raise ValueError("Every count is zero, so there are no rows to judge. Give at least one case.")
    return Report(confusion)


class Report:
    def __init__(self, confusion: Confusion) -> None:
        self._confusion = confusion
        self._figures = summary.summary(confusion)
        self._classes = summary.class_rows(confusion)

    @property
    def verdict(self) -> str:
        return verdict.verdict(self._figures, self._classes)

    def to_dict(self) -> dict[str, Any]:
        return dict(self._figures)

    def to_html(self) -> str:
        """A whole page that needs no other file."""
        return pages.render("page.html", title="Classifier report", body="report.html", **self._parts)

    def save(self, path: str | os.PathLike[str]) -> None:
        file = Path(path)
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f'The report is a web page: give it a name ending in .html, not "{file.name}".')
        file.write_text(self.to_html(), encoding="utf-8")

    def _repr_html_(self) -> str:
        return pages.render("report.html", **self._parts)

    def __repr__(self) -> str:
        parts = self._parts
        prose = [parts["verdict"], *(f"{q} {answer}. {why}" for q, answer, why in parts["questions"])]
        blocks = [textwrap.fill(text, 90) for text in prose + [f"Note: {note}" for note in parts["notes"]]]
        blocks += [_aligned(parts["metrics"]), parts["random_rate"], _aligned(parts["classes"])]
        if len(self._confusion.labels) <= MATRIX_IN_TEXT:
            blocks.append(_aligned(parts["matrix"]))
        elif len(parts["mix_ups"]) > 1:
            blocks.append("Commonest mistakes\n" + _aligned(parts["mix_ups"]))
        return "\n\n".join(blocks)

    @cached_property
    def _parts(self) -> dict[str, Any]:
        """Everything to show. Each table is a list of rows of text, the header first."""
        confusion = self._confusion
        names = [str(label) for label in confusion.labels]
        metrics = [
            [row.name, decimal(row.score), decimal(row.blind), row.guesser]
            for row in summary.metric_rows(confusion)
        ]
        if len(self._classes) == 2:
            metrics[2:2] = [
                [f'F1 of "{row.label}"', decimal(row.f1), decimal(row.blind_f1), f'always "{row.label}"']
                for row in self._classes
            ]
        classes = [
            [str(row.label), f"{row.actual:,}", f"{row.predicted:,}"]
            + [
                decimal(value)
                for value in (row.recall, row.precision, row.blind_precision, row.f1, row.blind_f1)
            ]
            for row in self._classes
        ]
        matrix = []
        if len(names) <= MATRIX_IN_HTML:
            matrix = [["actual \\ predicted", *names]] + [
                [name, *(f"{count:,}" for count in row)]
                for name, row in zip(names, confusion.counts, strict=True)
            ]
        mix_ups = [[str(a), str(b), f"{count:,}"] for a, b, count in summary.mix_ups(confusion)]
        return {
            "verdict": self.verdict,
            "questions": verdict.questions(self._figures),
            "notes": verdict.notes(self._figures, self._classes),
            "metrics": [["Metric", "Model", "Best blind", "Reached by"], *metrics],
            "random_rate": f"The random-rate guesser's accuracy is {percent(self._figures['random_rate'])}.",
            "classes": [
                ["Class", "Actual", "Predicted", "Recall", "Precision", "Blind precision", "F1", "Blind F1"],
                *classes,
            ],
            "matrix": matrix,
            "mix_ups": [["Actual", "Predicted", "Cases"], *mix_ups],
            "large": len(names) > MATRIX_IN_TEXT,
        }


def _aligned(table: Sequence[Sequence[str]]) -> str:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *(g + c for g, c in zip(gaps[1:], row[1:], strict=True))]))
    return "\n".join(lines)
