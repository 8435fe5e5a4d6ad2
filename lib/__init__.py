"""What the lessons import. Everything in `__all__` is a promise to keep."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lib.confusion import Confusion
from lib.judge.reading.matrix import read_matrix
from lib.judge.reading.predictions import read_predictions
from lib.judge.report import report
from lib.practice.votes import vote

if TYPE_CHECKING:
    from lib import explore

__all__ = ["Confusion", "explore", "read_matrix", "read_predictions", "report", "vote"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that the arithmetic needs neither matplotlib nor ipywidgets.
    if name == "explore":
        return import_module("lib.explore")
    raise AttributeError(f"module 'lib' has no attribute {name!r}")


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext lib` switches on the `%%check` cells that mark the exercises."""
    from lib.practice.exercises import register_magic

    register_magic(shell)
