"""Look up a vote or an exercise by its name, such as "03 mirror": the lesson, then the entry."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "questions"


def entries(kind: str) -> dict[str, dict[str, Any]]:
    """Every "vote" or every "exercise", by name."""
    return {
        name: found for file in sorted(FOLDER.glob("*.toml")) for name, found in _read(file, kind).items()
    }


def entry(kind: str, name: str) -> dict[str, Any]:
    file = FOLDER / f"{name.partition(' ')[0]}.toml"
    known = _read(file, kind) if file.is_file() else {}
    if name not in known:
        raise ValueError(
            f'There is no {kind} called "{name}". That lesson has: {", ".join(known) or "none"}.'
        )
    return known[name]


def _read(file: Path, kind: str) -> dict[str, dict[str, Any]]:
    found = tomllib.loads(file.read_text(encoding="utf-8")).get(kind, {})
    return {f"{file.stem} {key}": value for key, value in found.items()}
