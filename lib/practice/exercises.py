"""Mark a learner's code by comparing what it gives with what the solution and the known mistakes give."""

import copy
import numbers
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from lib import pages
from lib.practice import bank

State = Literal["Not attempted", "Right", "Not yet"]

_LEARNER = "<your code>"
_GENERAL = "Try again, or open the hint."


@dataclass
class Exercise:
    """`solution` and each of `mistakes` is code that sets `answer`, or defines `function` for the `cases`."""

    hint: str
    solution: str
    why: str
    mistakes: list[list[str]]
    function: str = ""
    cases: list[list[Any]] = field(default_factory=list)
    tolerance: float = 0.0006  # allows an answer rounded to three decimals

    @property
    def target(self) -> str:
        return self.function or "answer"

    def mark(self, code: str, namespace: dict[str, Any]) -> "Feedback":
        namespace.pop(self.target, None)
        try:
            exec(compile(code, _LEARNER, "exec"), namespace)
        except (Exception, SystemExit) as error:
            return Feedback("Not yet", f"Your code stopped{_describe(error)}", self)
        if self.target not in namespace:
            written = any(line.strip() and not line.strip().startswith("#") for line in code.splitlines())
            return Feedback("Not yet" if written else "Not attempted", f"Keep the name {self.target}.", self)
        given = namespace[self.target]
        if given is ...:
            return Feedback("Not attempted", "Replace the three dots and run the cell again.", self)
        return Feedback(*(self._try_function(given) if self.function else self._judge(given)), self)

    def _results(self, code: str) -> list[Any]:
        namespace: dict[str, Any] = {"np": np}
        exec(code, namespace)
        value = namespace[self.target]
        return [value(*copy.deepcopy(case)) for case in self.cases] if self.function else [value]

    def _judge(self, given: Any) -> tuple[State, str]:
        (expected,) = self._results(self.solution)
        if self._same(given, expected):
            return "Right", self.why
        return "Not yet", self._diagnose([given], [expected])

    def _try_function(self, function: Any) -> tuple[State, str]:
        if not callable(function):
            return "Not yet", f"{self.function} must be a function: start it with def {self.function}(...):"
        calls = [f"{self.function}({', '.join(map(repr, case))})" for case in self.cases]
        given, expected = [], self._results(self.solution)
        for call, case in zip(calls, self.cases, strict=True):
            try:
                given.append(_call(function, case))
            except (Exception, SystemExit) as error:
                return "Not yet", f"{call} stopped{_describe(error)}"
        if all(value is ... for value in given):
            return "Not attempted", "Replace the three dots and run the cell again."
        for call, value, wanted in zip(calls, given, expected, strict=True):
            if not self._same(value, wanted):
                shown = f"{call} gave {_show(value)}, but should give {_show(wanted)}."
                return "Not yet", f"{shown} {self._diagnose(given, expected)}"
        return "Right", f"It passed all {len(calls)} trials. {self.why}"

    def _diagnose(self, given: list[Any], expected: list[Any]) -> str:
        for code, message in self.mistakes:
            if self._same(given, self._results(code)):
                return message
        if self.function and any(value is None for value in given):
            return "A function hands its result back with return; printing it is not enough."
        if isinstance(expected[0], str):
            return 'Answer with one of the letters, in quotes, like "A".'
        if not all(_is_number(value) for value in given):
            return f"The answer should be one plain number, but this is of type {type(given[0]).__name__}."
        if all(isinstance(value, float) for value in expected):
            if self._same(given, [100 * value for value in expected], 100):
                return "You gave a percentage. Give a share instead: 0.25, not 25."
            if self._same(given, expected, 9):
                return "Close. If you rounded, keep three decimals, or type the calculation itself."
        return _GENERAL

    def _same(self, given: Any, expected: Any, slack: float = 1) -> bool:
        if isinstance(expected, list):
            return all(self._same(a, b, slack) for a, b in zip(given, expected, strict=True))
        if isinstance(expected, str):
            return isinstance(given, str) and given.strip().casefold() == expected.casefold()
        low, high = (float(expected) + side * slack * self.tolerance for side in (-1, 1))
        return _is_number(given) and bool(low <= given <= high)


@dataclass(repr=False)
class Feedback:
    state: State
    message: str
    exercise: Exercise

    def _repr_html_(self) -> str:
        return pages.render("feedback.html", state=self.state, message=self.message, exercise=self.exercise)

    def __repr__(self) -> str:
        return f"{self.state}. {self.message}"


def exercise(name: str) -> Exercise:
    return Exercise(**bank.entry("exercise", name))


def register_magic(shell: Any) -> None:
    # A cell magic, unlike a call, also gets to see a syntax error, so no slip can stop Run All.
    def check(line: str, cell: str) -> Feedback:
        """Run this cell and mark it against the named exercise."""
        return exercise(line.strip()).mark(cell, shell.user_ns)

    shell.register_magic_function(check, "cell")


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real)


def _call(function: Any, case: list[Any]) -> Any:
    """Learners may write for lists or, as the lessons do, for arrays. Either is accepted."""
    try:
        return function(*copy.deepcopy(case))
    except (TypeError, AttributeError):
        with suppress(Exception):
            return function(*(np.array(value) if isinstance(value, list) else value for value in case))
        raise


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == _LEARNER), None)
    words = str(error)
    if isinstance(error, SyntaxError):
        line, words = error.lineno, error.msg
    elif isinstance(error, NameError):
        words += ". Check its spelling and that it was given a value; if it is meant as text, add quotes"
    elif "for ^" in words:
        words += ". Python writes powers with **, not ^"
    # The learner's line 1 is the cell's line 2, under %%check.
    place = f" at line {line + 1}" if line else ""
    return f"{place} with {type(error).__name__}: {words}. No harm done: fix it and run the cell again."


def _show(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    return repr(value) if isinstance(value, str) else str(value)[:80]
