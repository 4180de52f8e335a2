"""What a table asks of a game's rules.

Rules do no I/O, read no clock and word nothing. They know people only as seats: "1", "2", ...
for people and "b1", "b2", ... for bots. Names never enter a state, a command or an event, so a
name can be removed from a stored game without touching its log.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, NewType, Protocol, TypeVar

Setup = TypeVar("Setup")
"""What is fixed for a whole game: its board, decks and starting options. Stored once."""

State = TypeVar("State")
"""All that changes. Plain dataclasses that pydantic can save between any two commands."""

Seat = NewType("Seat", str)
"""A place in a match. It has no name."""

NO_SEAT = Seat("")
"""The table, a gamerunner or the public."""

UNSUPPORTED = "unsupported"
"""The reason to refuse a common verb that a game has no use for."""

EVERY_KIND = "*"
"""In `Entrant.accepts`: every kind of pose."""

CARDS = "dealt cards"
"""Among the kinds that someone accepts: a venue's cards. No kind of pose has a space in it."""


def is_bot(seat: Seat) -> bool:
    return seat.startswith("b")


class Refused(Exception):
    """A command was turned down and changed nothing. `reason` is a key into a table of phrases."""

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`. The only chance in a game, shuffles included."""


class Command(NamedTuple):
    """One act. `seat` is empty when the table or a gamerunner acts.

    Beside its own verbs, a game is sent these, and refuses with UNSUPPORTED any that it lacks:

    join     `seat` joins or returns. args: tokens held, then the kinds accepted, if they have said.
             Refused("full") leaves them waiting for the next game.
    leave    `seat` leaves.
    remove   args: a seat that leaves and is refused `join` until `allow`.
    allow    args: a removed seat that may come back.
    away     `seat` is away; `back` ends that.
    timeout  The open question's time is up.
    resume   The table resumes a game that had halted itself. Refused if it can't go on yet.

    And these, if it has the thing that they act on:

    set      args: an option that may change mid-game, and "on" or "off".
    grant    args: a seat that gets a Winner's Token.
    accepts  `seat` accepts the kinds of pose in args.
    gone     `seat` has crashed or left the region. A game without it is sent `away`.
    outfit   args: a seat, and its own starting count of clothing, or 0 for the usual one.
             Refused if it has that already.
    go_on    A hold's time is up. Undo passes over it, as over a bot's move.
    """

    seat: Seat
    verb: str
    args: tuple[str, ...] = ()


@dataclass(slots=True)
class Event:
    """Something that happened. With `to` set it is a secret that only that seat may learn."""

    kind: str
    seat: Seat = NO_SEAT
    facts: dict[str, Any] = field(default_factory=dict)
    to: Seat = NO_SEAT


@dataclass(slots=True)
class Playing(Generic[Setup, State]):
    """One command being played through. A game adds the acts that its rules are made of."""

    setup: Setup
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, seat: Seat = NO_SEAT, /, **facts: Any) -> None:
        self.events.append(Event(kind, seat, facts))

    def whisper(self, kind: str, seat: Seat, /, **facts: Any) -> None:
        self.events.append(Event(kind, seat, facts, to=seat))


class Question(NamedTuple):
    """What the game waits for. A new `number` is a new question, with a fresh clock.

    One with no seats is a *hold*: the game lets its seconds pass, so that people can keep up.
    """

    number: int
    kind: str
    seats: tuple[Seat, ...]
    seconds: int


class Entrant(NamedTuple):
    seat: Seat
    tokens: int = 0
    accepts: tuple[str, ...] | None = None
    """None for one who has not said."""


class Rules(ABC, Generic[Setup, State]):
    """A game's rules. Only `apply` changes a state. The methods that are not abstract suit a game
    with no secrets, absences or options."""

    setup_type: type[Setup]
    state_type: type[State]
    outfits = range(0)
    """The starting counts that `outfit` takes."""

    @abstractmethod
    def start(
        self, setup: Setup, entrants: Sequence[Entrant], dice: Dice
    ) -> tuple[State, list[Event]]:
        """Draw the order and open the first question."""

    @abstractmethod
    def apply(self, setup: Setup, state: State, command: Command, dice: Dice) -> list[Event]:
        """Play a command through to the next question, changing `state` in place.

        Raises Refused, for any malformed command too, before it changes anything or rolls.
        """

    @abstractmethod
    def question(self, setup: Setup, state: State) -> Question | None:
        """The open question; None only when the game is over or can't go on."""

    @abstractmethod
    def seats(self, state: State) -> Sequence[Seat]:
        """Who plays now, in turn order."""

    @abstractmethod
    def winners(self, state: State) -> Sequence[Seat]:
        """Empty until the game is over."""

    def themed(self, setup: Setup, theme: str) -> Setup:
        """The setup as it is played in a theme, without what does not suit that."""
        return setup

    def away(self, state: State) -> Sequence[Seat]:
        return ()

    def halted(self, state: State) -> str:
        """Why the game has paused itself (a phrase key), or "". Holds until `resume`."""
        return ""

    def options(self, setup: Setup, state: State) -> Mapping[str, bool | int | str]:
        """The present value of each option that `set` can change."""
        return {}

    def view(self, state: State, seat: Seat) -> State:
        """The state without what `seat` may not know; NO_SEAT is the public. Only to be read."""
        return state

    def after_undo(self, events: Sequence[Event], dice: int) -> Command | None:
        """The command `seen`, if it must make up for what these undone events gave away.

        The next `dice` dice have been rolled before. A later undo doesn't repeat the command,
        but has its events among those that it hands in here.
        """
        return None

    def die(self, setup: Setup, state: State) -> int:
        """The sides of the die that the open question asks its player to `roll`, or 0."""
        return 0

    def bot(self, setup: Setup, view: State, seat: Seat, chance: Random) -> Command:
        """A legal answer to the open question, from that seat's view.

        By default, the question's kind as a verb.
        """
        question = self.question(setup, view)
        return Command(seat, question.kind if question else "")
