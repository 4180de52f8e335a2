"""What a game may have beside its rules: poses, Winner's Tokens, and things kept off the web."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from bridge.games.rules import Event, Seat

Setup = TypeVar("Setup")
State = TypeVar("State", contravariant=True)
View = TypeVar("View")


class Part(NamedTuple):
    """What the board plays for one avatar in a pose."""

    animation: str
    again: float = 0
    """For one of the grid's own, which don't loop: seconds until it is started again."""


class Pose(NamedTuple):
    """A pose in progress, for the board and a venue's furniture."""

    seats: tuple[Seat, ...]
    space: int
    name: str
    kind: str
    parts: tuple[Part, ...] = ()
    """One for each seat, or none if only furniture can play it."""
    at: tuple[float, float] | None = None
    """The middle of where they stand, as for a piece; None if they go to furniture instead."""
    awaited: bool = False
    """Whether the game holds only for them to take their places."""

    def part(self, seat: Seat) -> Part:
        return self.parts[self.seats.index(seat)] if self.parts else Part("")


class Dropped(NamedTuple):
    """A pose that a host has dropped into a board."""

    name: str
    animations: tuple[str, ...]
    """One, or a pair."""
    kinds: Mapping[str, bool]
    """Those that it may be given, each with its default. It has none if it must be renamed."""


class Poses(Protocol[Setup, State]):
    """A game with poses also takes the verbs `accepts` and `stop`."""

    def kinds(self, setup: Setup) -> Mapping[str, bool]:
        """The kinds of pose, and whether one who has not said accepts each."""

    def accepted(self, setup: Setup, state: State, seat: Seat) -> Sequence[str] | None:
        """The kinds that the match has down for a seat; None if the game does not say."""

    def current(self, setup: Setup, view: State) -> Sequence[Pose]: ...

    def add(self, setup: Setup, kinds: Mapping[str, str]) -> Setup:
        """With poses for these animations of the board's, each of which a host has given a kind."""

    def sort(self, setup: Setup, animations: Iterable[str]) -> Sequence[Dropped]:
        """The poses that these animations would add."""


class Public(Protocol[View]):
    """For a game in which the room sees more than pages, pictures and posts may show."""

    def events(self, events: Sequence[Event]) -> list[Event]:
        """What may be told of one move. If nothing, the move itself is not shown."""

    def view(self, view: View) -> View:
        """With no question, if the open one is private."""


class Tokens(Protocol[State]):
    """A game with Winner's Tokens also takes the verb `grant`."""

    def held(self, state: State) -> Mapping[Seat, int]:
        """By seat, those who left included."""
