"""The lessons as the tests and the benchmark see them."""

import ast
import contextlib
import io
from functools import cache
from pathlib import Path

import nbformat
import numpy as np

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = NOTEBOOKS[1:]
INPUTS = ROOT / "tests" / "inputs"


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def printed(cell):
    return "\n".join(output.get("text") or output.data["text/plain"] for output in cell.get("outputs", []))


@cache
def run(path):
    """Run a lesson in this process. Gives its names, and a way to build each of its pictures afresh."""
    names, builders = {}, {}
    for cell in code_cells(path):
        if cell.source.startswith("%%"):
            continue
        tree = ast.parse(cell.source.replace("%load_ext lib", ""))
        last = ast.unparse(tree.body[-1])
        if last.startswith("explore."):
            tree.body.pop()
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(tree, path.name, "exec"), names)
        if last.startswith("explore."):
            builders[last] = lambda call=last, seen=dict(names): eval(call, seen)
    return names, builders


def picture_calls(path):
    lasts = [cell.source.splitlines()[-1] for cell in code_cells(path)]
    return [ast.unparse(ast.parse(line)) for line in lasts if line.startswith("explore.")]


def positions(control):
    """Every value that a control can take; for a box of counts, a spread of them."""
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    if isinstance(control.value, bool):
        return [False, True]
    if isinstance(control.value, int):
        return [control.min, 1, 50, control.max]
    steps = round((control.max - control.min) / control.step)
    return np.linspace(control.min, control.max, steps + 1).round(6).tolist()


def labels_of(counts):
    """One pair of labels for each case in a matrix, for scikit-learn."""
    counts = np.asarray(counts)
    return [np.repeat(index.ravel(), counts.ravel()) for index in np.indices(counts.shape)]
