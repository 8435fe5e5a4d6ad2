"""When two answers count as the same. Exercises and homework share the rule."""

import numbers
from typing import Any

# Lets through an answer rounded to three decimals.
TOLERANCE = 0.0006
# Small answers must also be right to within this share of their size, or 0 would pass for 0.0004.
_SHARE = 0.05


def plain(value: Any) -> Any:
    """NumPy's and pandas' values as Python's: numbers, text and lists."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def is_number(value: Any) -> bool:
    """Whether a plain value is one number."""
    return isinstance(value, numbers.Real)


def same(given: Any, expected: Any, tolerance: float | None = None, scale: float = 1) -> bool:
    """Whether a plain value matches. A `scale` of 100 reads it as a percentage."""
    if isinstance(expected, list):
        alike = isinstance(given, list) and len(given) == len(expected)
        return alike and all(same(a, b, tolerance, scale) for a, b in zip(given, expected, strict=True))
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().casefold() == expected.strip().casefold()
    if not (is_number(given) and is_number(expected)):
        return False
    if tolerance is None:
        zero = abs(expected) < 1e-15  # but for the rounding of floats
        tolerance = TOLERANCE if zero else min(TOLERANCE, _SHARE * abs(expected))
    return bool(scale * (expected - tolerance) <= given <= scale * (expected + tolerance))
