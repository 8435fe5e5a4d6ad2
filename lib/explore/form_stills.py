"""Lesson 09: the pictures that stand in for the two forms where there is no kernel."""

from lib.confusion import Confusion
from lib.drawing import charts, palette
from lib.drawing.sheet import WIDTH, Sheet
from lib.live import Explorer


def file_still() -> Explorer:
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


def matrix_still() -> Explorer:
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
