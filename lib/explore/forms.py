"""Lesson 09: forms that take the learner's own results."""

import ipywidgets as widgets

from lib.confusion import Confusion
from lib.explore.file_form import FileForm
from lib.explore.form import Form, folded, menu
from lib.explore.form_stills import matrix_still
from lib.judge.document import Document
from lib.judge.reading.matrix import read_matrix
from lib.judge.report import report


class MatrixForm(Form):
    def __init__(self) -> None:
        super().__init__(matrix_still())
        self.text = widgets.Textarea(placeholder="Paste a confusion matrix here", rows=6)
        self.rows = menu("Its rows are", [("the actual classes", "actual"), ("the predictions", "predicted")])
        self.button = widgets.Button(description="Judge it")
        row = widgets.Box([self.rows, self.button]).add_class("sources")
        self._arrange(self.text, row, folded({"Costs": self._costs}))
        self.button.on_click(lambda _: self.show())
        self._on_change([self.rows], self.show)
        self._on_change([self.text], lambda: self.clear('Press "Judge it".' if self.text.value else ""))

    def _judge(self) -> tuple[Document, Confusion | None]:
        if not self.text.value.strip():
            raise ValueError("The box is empty. Paste a square of counts into it, one row to a line.")
        confusion = read_matrix(self.text.value, self.rows.value)
        return report(confusion, **self._stakes(confusion.labels)), confusion


def from_file() -> FileForm:
    """A form that judges your own CSV, TSV or xlsx file, which has one row for each case.

    Upload the file or type its path. It needs a column of actual labels, and one of your model's labels or
    scores. You can add costs, or a second model to compare with. End a cell with this call to show the form.
    """
    return FileForm()


def from_matrix() -> MatrixForm:
    """A form that judges a confusion matrix pasted from Python, R, Weka or a spreadsheet.

    Check that it has the rows the right way round. End a cell with this call to show the form.
    """
    return MatrixForm()
