"""A command as a terminal hands it in."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bridge.tables.people import Person

Source = Literal["chat", "bare", "click", "touch", "hud", "page", "again"]
"""`bare` is a yes or no with no slash. `hud` is anything that an attachment or a stand passed on.
`again` is a request that was put off until the terminal had looked around."""

ROLLS = ("roll", "roll1", "roll2")

NEAR_MISSES = {
    "commands": "help",
    "rol*": "roll",
    "status": "where",
    "score": "order",
    "scores": "order",
    "play": "join",
    "quit": "leave",
    "exit": "leave",
    "away": "afk",
    "brb": "afk",
    "language": "lang",
    "vote": "poll",
    "unpause": "resume",
    "skip": "gr skip",
    "undo": "gr undo",
}
"""Words that people try, each with the command that they most likely mean. "*" ends a stem."""


class Said(NamedTuple):
    word: str
    text: str = ""


def split(line: str) -> Said:
    """A command, without its slash, as its first word and the rest."""
    word, _, text = " ".join(line.split()).partition(" ")
    return Said(word.lower(), text)


@dataclass(slots=True)
class Request:
    who: Person
    word: str
    text: str = ""
    source: Source = "chat"
    question: int = 0
    """The number of the question whose menu it came from; 0 if it came from none."""
    early: bool = False
    """Whether the terminal took it before it had shown the open question."""
    overtaken: bool = False
    """Whether the terminal took it before it had shown the latest PAUSE."""
    page: int = 0
    near: tuple[Person, ...] = ()
    """Whom the terminal saw beside the party, if the source is `again`."""
    present: bool = True
    """False if it came from a page, and the board does not vouch for its avatar."""
    aloud: bool = False
    """Whether it was typed in open chat."""

    @property
    def line(self) -> str:
        return f"{self.word} {self.text}".strip()
