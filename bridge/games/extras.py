"""What a game may have beside its rules: poses, and Winner's Tokens."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from bridge.games.rules import Seat

Setup = TypeVar("Setup", contravariant=True)
State = TypeVar("State", contravariant=True)


class Pose(NamedTuple):
    """A pose in progress, for a venue's furniture."""

    seats: tuple[Seat, ...]
    space: int
    name: str
    kind: str


class Poses(Protocol[Setup, State]):
    """A game with poses also takes the verbs `accepts` and `stop`."""

    def kinds(self, setup: Setup) -> Mapping[str, bool]:
        """The kinds of pose, and whether one who has not said accepts each."""

    def accepted(self, setup: Setup, state: State, seat: Seat) -> Sequence[str] | None:
        """The kinds that the match has down for a seat; None if the game does not say."""

    def current(self, setup: Setup, view: State) -> Sequence[Pose]: ...


class Tokens(Protocol[State]):
    """A game with Winner's Tokens also takes the verb `grant`."""

    def held(self, state: State) -> Mapping[Seat, int]:
        """By seat, those who left included."""
