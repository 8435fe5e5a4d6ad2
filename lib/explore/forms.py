"""Lesson 09: forms that take the learner's own results."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

from lib import pages
from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.sheet import WIDTH, Sheet
from lib.explore.own_model import another_ratio
from lib.live import Explorer, bundle, menu
from lib.reading.columns import WhichColumns
from lib.reading.matrix import read_oriented
from lib.reading.predictions import PredictionFile, load
from lib.reporting.report import report
from lib.wording import counted

# Jupyter's server drops any websocket message over 10 MiB, and the kernel is never told.
UPLOAD_LIMIT_MB = 10


class _Form:
    """Controls, a sentence beside them, and below it the report on whatever they hold."""

    def __init__(self, still: Explorer, *controls: widgets.Widget) -> None:
        self._still = still
        self.message, self.result, self.ratio = widgets.HTML(), widgets.HTML(), widgets.VBox()
        parts = [*controls, self.message, self.result, self.ratio]
        self.widget = widgets.VBox(parts, layout={"max_width": f"var(--explorer-width, {WIDTH}px)"})

    def show(self, read: Callable[[], tuple[Confusion, str]]) -> None:
        self.result.value, self.ratio.children = "", []
        self.message.value = pages.render("message.html", words="Reading...", failed=False, download="")
        try:
            confusion, note = read()
            judged = report(confusion)
        except ValueError as error:
            words = self.explain(error)
            self.message.value = pages.render("message.html", words=words, failed=True, download="")
            return
        download = b64encode(judged.to_html().encode()).decode()
        self.message.value = pages.render("message.html", words=note, failed=False, download=download)
        self.result.value = judged._repr_html_()
        if np.count_nonzero(confusion.counts.sum(axis=1)) > 1:
            question = widgets.HTML("<b>And at another class ratio?</b>")
            self.ratio.children = [question, another_ratio(confusion).widget]

    def explain(self, error: ValueError) -> str:
        return str(error)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self._still
        png = still.sheet.png(still.backdrop + still.marks, [still.caption])
        return bundle(png, still.caption, self.widget)


class FileForm(_Form):
    def __init__(self) -> None:
        self.upload = widgets.FileUpload(description="Upload a file", accept=".csv,.tsv,.txt,.xlsx", icon="")
        self.path = widgets.Text(placeholder="or type a path and press Enter", layout={"flex": "1"})
        self.path.continuous_update = False
        read_again = widgets.Button(description="Read the path")
        self.actual, self.predicted = menu("Actual column", [], None), menu("Predicted column", [], None)
        limit = widgets.HTML(
            f"Uploads over {UPLOAD_LIMIT_MB} MB never arrive: give a larger file's path instead."
        )
        sources = widgets.HBox([self.upload, self.path, read_again])
        super().__init__(_file_still(), sources, limit, widgets.HBox([self.actual, self.predicted]))
        self._fetch: Callable[[], bytes] = bytes
        self._filling = False
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._typed, "value")
        read_again.on_click(self._typed)
        for column in (self.actual, self.predicted):
            column.observe(self._picked, "value")

    def _uploaded(self, _: object) -> None:
        if self.upload.value:
            data = bytes(self.upload.value[0]["content"])
            self._open(lambda: data)

    def _typed(self, _: object) -> None:
        # Windows puts quotes round a copied path.
        if path := self.path.value.strip().strip('"'):
            self._open(lambda: load(path))

    def _open(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._offer([], None, None)
        self.show(self._read)

    def _picked(self, _: object) -> None:
        if not self._filling and None not in (self.actual.value, self.predicted.value):
            self.show(self._read)

    def _offer(self, columns: list[str], actual: str | None, predicted: str | None) -> None:
        self._filling = True
        for control, value in [(self.actual, actual), (self.predicted, predicted)]:
            control.options = columns
            control.value = value
        self._filling = False

    def _read(self) -> tuple[Confusion, str]:
        file = PredictionFile(self._fetch(), self.actual.value, self.predicted.value)
        # Offered before the rows are read, so that a refused column can be swapped for another.
        self._offer([name for name in file.names if name], file.actual, file.predicted)
        confusion = file.count()
        rows = counted(int(confusion.counts.sum()), "row")
        return confusion, f'Read {rows}, with "{file.actual}" as actual and "{file.predicted}" as predicted.'

    def explain(self, error: ValueError) -> str:
        if not isinstance(error, WhichColumns):
            return str(error)
        if not self.actual.options:
            self._offer(error.columns, None, None)
        return f"{error.cause} Choose them in the two lists above. If those are not names, add a header row."


class MatrixForm(_Form):
    def __init__(self) -> None:
        self.text = widgets.Textarea(
            placeholder="Paste a confusion matrix here", rows=6, layout={"width": "auto"}
        )
        self.rows = menu("Its rows are", [("the actual classes", "actual"), ("the predictions", "predicted")])
        self.button = widgets.Button(description="Judge it")
        super().__init__(_matrix_still(), self.text, widgets.HBox([self.rows, self.button]))
        self.button.on_click(lambda _: self.show(self._read))
        self.rows.observe(lambda _: self.show(self._read) if self.text.value else None, "value")

    def _read(self) -> tuple[Confusion, str]:
        confusion, held = read_oriented(self.text.value, self.rows.value)
        why = "" if held == self.rows.value else ", because the text says so"
        return (
            confusion,
            f"Read {counted(len(confusion.labels), 'class')}, with the {held} classes in the rows{why}.",
        )


def from_file() -> FileForm:
    return FileForm()


def from_matrix() -> MatrixForm:
    return MatrixForm()


def _file_still() -> Explorer:
    cases = [("cat", "cat"), ("cat", "cat"), ("cat", "dog"), ("dog", "dog"), ("dog", "dog"), ("cat", "cat")]
    sheet = Sheet()
    table, grid = sheet.panel((90, 60, 280, 270)), sheet.panel((590, 110, 220, 200))

    def draw() -> str:
        table.title("Your file: one case a row")
        for number, cells in enumerate([("actual", "predicted"), *cases]):
            for column, cell in enumerate(cells):
                table.box(column / 2, (6 - number) / 7, 0.5, 1 / 7, palette.WRONG, palette.PAPER)
                table.text(column / 2 + 0.25, (6.5 - number) / 7, cell, size=17, bold=number == 0)
        table.text(1.25, 0.5, "→", size=40)
        confusion = Confusion.from_labels(*zip(*cases, strict=True))
        grid.title("The matrix that is judged", up=72)
        charts.matrix(grid, confusion.counts, confusion.labels)
        return "Two columns of a file are counted into a matrix. Run the cell to upload yours."

    return Explorer(sheet, draw)


def _matrix_still() -> Explorer:
    sheet = Sheet()
    panel = sheet.panel((0, 40, WIDTH, 300))
    samples = {
        "A printed array": [["[[3", "1]"], ["[0", "2]]"]],
        "Spreadsheet cells": [["", "cat", "dog"], ["cat", "3", "1"], ["dog", "0", "2"]],
        "R's caret: predictions in rows": [
            ["", "Reference"],
            ["Prediction", "cat", "dog"],
            ["cat", "3", "0"],
            ["dog", "1", "2"],
        ],
    }

    def draw() -> str:
        for centre, (title, rows) in zip((0.14, 0.43, 0.79), samples.items(), strict=True):
            panel.text(centre, 0.9, title, size=17, bold=True)
            for number, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    offset = 85 * (column - (len(rows[-1]) - 1) / 2)
                    panel.text(centre, 0.7 - 0.15 * number, cell, right=offset, size=19)
        return "One matrix, written in three of the forms that can be pasted. Run the cell to paste yours."

    return Explorer(sheet, draw)
