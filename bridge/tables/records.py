"""A table and its games as they are stored. A released field keeps its name and meaning."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter, model_validator

from bridge.games.game import Value
from bridge.games.registry import GAMES
from bridge.games.rules import Command, Event, Seat
from bridge.tables.agreed import Agreed
from bridge.tables.dice import Unchecked, new_seed
from bridge.tables.evening import Evening
from bridge.tables.pause import Pause
from bridge.tables.people import AvatarKey, Person
from bridge.tables.poll import Poll
from bridge.tables.terms import Terms

_CODECS: dict[type[Any], TypeAdapter[Any]] = {}


def codec(kind: type[Any]) -> TypeAdapter[Any]:
    return _CODECS.get(kind) or _CODECS.setdefault(kind, TypeAdapter(kind))


def dump(value: object) -> str:
    return codec(type(value)).serializer.to_json(value).decode()


class GameRecord(BaseModel):
    """What is fixed when a game starts."""

    setup: Any
    theme: str
    seed: str
    salt: str
    seal: str
    board_dice: bool = False
    venue_dice: bool = False
    """Whether players roll the venue's own die. The seed gives only the dice that nobody rolls."""
    restored: bool = False
    """Whether the match was running when a backup was restored, and so has had two seeds."""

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


PageKind = Literal["seat", "console"]


@dataclass(frozen=True, slots=True)
class PrivatePage:
    kind: PageKind
    who: Person
    expires: float
    """When its link ends, unless it has been opened."""
    browser: str = ""
    """The hash of the cookie of the browser that opened it."""


class NamedDie(NamedTuple):
    """The object that a gamerunner has confirmed as the venue's die."""

    key: str
    name: str


@dataclass(slots=True)
class Snapshot:
    owner: AvatarKey
    founder: bool = False
    """Whether this is the giveaway board that made its venue."""
    runners: list[AvatarKey] = field(default_factory=list)
    """Who has been handed the table."""
    party: dict[AvatarKey, Person] = field(default_factory=dict)
    """By avatar: all who have joined and not left, from round to round."""
    departures: dict[str, tuple[Value, Value]] = field(default_factory=dict)
    """By what was chosen: the host's word on it then, and what a gamerunner chose instead."""
    told: Terms | None = None
    """The next match's terms, as the party last heard them."""
    quiet_since: float | None = None
    """The last move or gamerunner's choice. A choice leaves None, for `closing` to fill in."""
    waiting: list[AvatarKey] = field(default_factory=list)
    """Who found no seat in the latest match."""
    missed: dict[AvatarKey, int] = field(default_factory=dict)
    """How many of the evening's matches each has had to wait out."""
    clocks: dict[AvatarKey, int] = field(default_factory=dict)
    """The seconds of players who have a clock of their own."""
    die: NamedDie | None = None
    die_forms: list[str] = field(default_factory=list)
    """How that die words a roll, as hashes."""
    next_seed: str = field(default_factory=new_seed)
    sitting: MatchState | None = None
    pages: dict[str, PrivatePage] = field(default_factory=dict)
    """By the hash of each link's secret."""
    pause: Pause = field(default_factory=Pause)
    asked: int = 0
    """Counts the table's questions. Unlike a game's own number, an undo never repeats it."""
    absent: dict[AvatarKey, bool] = field(default_factory=dict)
    """Players who are not here, and whether that is why they are away."""
    kept: dict[AvatarKey, float] = field(default_factory=dict)
    """Until when the absent who are in no running match keep their place in the party."""
    idle: list[AvatarKey] = field(default_factory=list)
    """Who let a ready check go by or dropped out of a match, and has not been heard since."""
    poll: Poll | None = None
    polls: int = 0
    """How many there have been."""
    next_vote: float = 0.0
    """When the players may next call a vote."""
    runner_asked: float | None = None
    """When the players first asked a gamerunner for something, if none has acted since."""
    evening: Evening = field(default_factory=Evening)
    evening_before: Evening | None = None
    """As it was before the win that is on the table, for an undo."""

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, saved: Any) -> Any:
        """Releases 1 and 2 kept the game, its options and the bots apart from `departures`."""
        if "edition" not in saved:
            return saved
        edition, departures = saved["edition"], dict(saved.get("departures", {}))
        if saved["game"]:
            departures["game"] = edition, saved["game"]
        for game, options in saved["options"].items():
            departures |= {f"option.{game}.{name}": (edition, v) for name, v in options.items()}
        if saved["bots"]:
            games = [saved["bots_for"]] if saved.get("bots_for") else GAMES
            departures |= {f"bots.{game}": ("", saved["bots"]) for game in games}
        last_win = saved.get("evening", {}).get("last_win") or None
        return saved | {"departures": departures, "quiet_since": last_win}
