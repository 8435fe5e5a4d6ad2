"""Numbers as the reader sees them."""

import math

# Rounds an exact half upwards, as taught at school, whichever side of it the float fell.
_NUDGE = 1e-12


def decimal(value: float, places: int = 3) -> str:
    return "undefined" if math.isnan(value) else f"{value + _NUDGE:z.{places}f}"


def percent(value: float, places: int = 1) -> str:
    return "undefined" if math.isnan(value) else f"{value + _NUDGE:z.{places}%}"


def p_value(value: float) -> str:
    if value < 0.001:
        return "p < 0.001"
    # A value that would print as the 5% level itself needs more digits to show its side.
    return f"p = {value:.{5 if round(value, 3) == 0.05 else 3}f}"


def counted(number: int, noun: str) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural}"
