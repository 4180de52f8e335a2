"""A match as it is stored, and the way to and from stored JSON."""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter

from bridge.games.look import PLAIN, Look
from bridge.games.rules import Command, Event, Seat
from bridge.tables.agreed import Agreed
from bridge.tables.dice import Unchecked
from bridge.tables.people import USUAL, AvatarKey, Billing, Person

T = TypeVar("T")
Unstored = Annotated[T, Field(exclude=True)]
"""A field of a stored record that is itself left out, and so has its default after a restart."""

_CODECS: dict[type[Any], TypeAdapter[Any]] = {}


def codec(kind: type[Any]) -> TypeAdapter[Any]:
    return _CODECS.get(kind) or _CODECS.setdefault(kind, TypeAdapter(kind))


def dump(value: object) -> str:
    return codec(type(value)).serializer.to_json(value).decode()


class GameRecord(BaseModel):
    """What is fixed when a game starts, beside its setup."""

    theme: str
    seed: str
    salt: str
    seal: str
    board_dice: bool = False
    venue_dice: bool = False
    """Whether players roll the venue's own die. The seed gives only the dice that nobody rolls."""
    restored: bool = False
    """Whether the match was running when a backup was restored, and so has had two seeds."""
    night: Billing = USUAL
    look: Look = PLAIN

    @property
    def unchecked(self) -> Unchecked:
        """Why the dice can't be checked; "" if they are sealed."""
        if self.board_dice or self.venue_dice:
            return "board" if self.board_dice else "venue"
        return "restored" if self.restored else ""


@dataclass(slots=True)
class Move:
    """One command with its outcome, so that a game reads the same after a rule is corrected."""

    at: float
    command: Command
    dice: list[tuple[int, int]]
    """Sides and face."""
    rolled: int
    """Dice used in the game so far, these included."""
    events: list[Event]
    lasting: bool = False
    """Undo never takes it back."""


@dataclass(slots=True)
class MatchState:
    """What a table keeps of its match, beside the moves."""

    id: str
    seats: dict[Seat, Person]
    moves: int = 0
    """Moves ever logged, undone or not."""
    tape: list[int] = field(default_factory=list)
    """The draws so far, where the board rolls."""
    removed: list[AvatarKey] = field(default_factory=list)
    """Avatars who would still be in the party but for a removal."""
    forgotten: list[str] = field(default_factory=list)
    """Hashes of those who had their name removed. A new seat would be a fresh start for them."""
    standing: dict[str, tuple[int, Command]] = field(default_factory=dict)
    """Lasting commands that were refused, each with its move number. An undo tries them again."""
    most_rolled: int = 0
    """The most dice that had been used before any undo."""
    revealed: bool = False
    """Whether the seed has been shown."""
    scripted: bool = False
    """Whether a scenario speaks for the bots."""
    agreed: Agreed = field(default_factory=Agreed)
    unseated: list[AvatarKey] = field(default_factory=list)
    """Who was ready at the start and found no seat. They get the average points."""
    left_at: dict[Seat, dict[str, int]] = field(default_factory=dict)
    """The figures of each absent player, as they were when they went."""
