"""What the lessons import. Everything in `__all__` is a promise to keep."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lib.confusion import Confusion
from lib.judge.reading.matrix import read_matrix
from lib.judge.reading.predictions import read_predictions
from lib.judge.report import report
from lib.judge.scored import report_scores

if TYPE_CHECKING:
    from lib import explore
    from lib.judge.compare import compare
    from lib.practice.votes import vote

__all__ = [
    "Confusion",
    "compare",
    "explore",
    "read_matrix",
    "read_predictions",
    "report",
    "report_scores",
    "vote",
]

_HOMES = {"compare": "lib.judge.compare", "vote": "lib.practice.votes"}


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that the shell command starts fast, with neither matplotlib nor ipywidgets.
    if name == "explore":
        return import_module("lib.explore")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'lib' has no attribute {name!r}")


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext lib` switches on the `%%check` cells that mark the exercises."""
    from lib.practice.exercises import register_magic

    register_magic(shell)
