"""Lesson 09: forms that take the learner's own results."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from lib import pages
from lib.confusion import Confusion
from lib.drawing.sheet import WIDTH
from lib.explore.form_stills import file_still, matrix_still
from lib.explore.own_model import another_ratio
from lib.judge.reading.columns import WhichColumns
from lib.judge.reading.matrix import read_oriented
from lib.judge.reading.predictions import PredictionFile, load
from lib.judge.report import report
from lib.live import Explorer, bundle, menu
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

    def clear(self) -> None:
        self.message.value, self.result.value, self.ratio.children = "", "", []

    def show(self, read: Callable[[], tuple[Confusion, str]]) -> None:
        self.clear()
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
        self.path = widgets.Text(placeholder="or type a path and press Enter", layout={"flex": "1"})
        self.path.continuous_update = False
        self.again = widgets.Button(description="Start again")
        self.actual, self.predicted = menu("Actual column", [], None), menu("Predicted column", [], None)
        limit = widgets.HTML(
            f"An upload over {UPLOAD_LIMIT_MB} MB never arrives, and jams the button. "
            "Press Start again, and type that file's path instead."
        )
        self._sources = widgets.HBox()
        super().__init__(file_still(), self._sources, limit, widgets.HBox([self.actual, self.predicted]))
        self._name, self._filling = "", False
        self._fetch: Callable[[], bytes] = bytes
        self._start_again(None)
        self.path.observe(self._typed, "value")
        self.again.on_click(self._start_again)
        for column in (self.actual, self.predicted):
            column.layout.flex = "1"
            column.observe(self._picked, "value")

    def _start_again(self, _: object) -> None:
        # A new button, because one whose upload was dropped waits for ever and sends nothing more.
        self.upload = widgets.FileUpload(description="Upload a file", accept=".csv,.tsv,.txt,.xlsx", icon="")
        self.upload.observe(self._uploaded, "value")
        self._sources.children = [self.upload, self.path, self.again]
        self.path.value = ""
        self._offer([], None, None)
        self.clear()

    def _uploaded(self, _: object) -> None:
        for file in self.upload.value:
            self.path.value = ""
            self._open(file["name"], file["content"].tobytes)

    def _typed(self, _: object) -> None:
        # Windows puts quotes round a copied path.
        if path := self.path.value.strip().strip('"'):
            self._open(Path(path).name, lambda: load(path))

    def _open(self, name: str, fetch: Callable[[], bytes]) -> None:
        self._name, self._fetch = name, fetch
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
        columns = f'"{file.actual}" as actual and "{file.predicted}" as predicted'
        return confusion, f"Read {rows} of {self._name}, with {columns}."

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
        super().__init__(matrix_still(), self.text, widgets.HBox([self.rows, self.button]))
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
