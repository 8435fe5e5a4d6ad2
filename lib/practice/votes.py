"""Multiple-choice questions. They are plain HTML, so they also work with no kernel."""

from dataclasses import dataclass
from hashlib import sha256
from string import ascii_uppercase

from lib import pages
from lib.practice import bank


@dataclass
class Option:
    letter: str
    text: str
    why: str
    right: bool


@dataclass(repr=False)
class Vote:
    question: str
    options: list[Option]

    def _repr_html_(self) -> str:
        return pages.render("vote.html", question=self.question, options=self.options)

    def __repr__(self) -> str:
        return "\n".join([self.question, *(f"{option.letter}. {option.text}" for option in self.options)])


def vote(name: str) -> Vote:
    """Ask a lesson's question. Choosing an option shows whether it is right, and why."""
    entry = bank.entry("vote", name)
    # An order that says nothing of the answer, yet is the same on every screen in the room.
    mixed = sorted(
        [entry["right"], *entry["wrong"]], key=lambda pair: sha256((pair[0] + name).encode()).digest()
    )
    lettered = zip(ascii_uppercase, mixed, strict=False)
    return Vote(
        entry["question"],
        [Option(letter, pair[0], pair[1], pair == entry["right"]) for letter, pair in lettered],
    )
