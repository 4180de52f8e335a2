"""All that changes in a game, as plain data that can be saved between any two commands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.games.rules import NO_SEAT, Seat


@dataclass(slots=True)
class Player:
    number: int
    """Their token's, from 0."""
    clothes: int
    space: int = 0
    skips: int = 0
    egg: bool = False
    tokens: int = 0
    accepts: tuple[str, ...] | None = None
    away: bool = False
    missed: int = 0
    """Turns lost in a row."""
    may_pass: bool = False
    rolls: int = 0
    climbs: int = 0
    setbacks: int = 0
    ladders: int = 0
    longest_slide: int = 0
    gone: bool = False
    """Away by a crash, or by leaving the region."""
    staying: bool = False
    """Their turns pass until they leave their pose."""


@dataclass(slots=True)
class Posing:
    seats: list[Seat]
    """The one who asked comes first."""
    space: int
    name: str
    kind: str


class Step(NamedTuple):
    """Something still to be resolved. `do` is a key into `engine.STEPS`."""

    do: str
    seat: Seat = NO_SEAT
    about: str = ""
    n: int = 0


class Ask(NamedTuple):
    """The open question. `about` is the die, the reason for a pick or a pose, or the hazard.

    The kind "hold" asks nobody. It is about a "pose", a "step", or everyone "staying".
    """

    kind: str
    seat: Seat
    about: str
    other: Seat = NO_SEAT
    """Who asks for the pose, or did; in a victory pick, who rolled highest."""
    pose: str = ""
    pose_kind: str = ""
    came_from: int | None = None
    """Where one who was pulled stood."""


@dataclass(slots=True)
class Contest:
    """A d100 each: for Sudden Death, or to be the winner's partner."""

    reason: str
    waiting: list[Seat]
    """Those still to roll. One who is away is passed over, and can come back before the end."""
    totals: dict[Seat, int] = field(default_factory=dict)


@dataclass(slots=True)
class State:
    roll_slides: bool
    double_skip: bool
    players: dict[Seat, Player] = field(default_factory=dict)
    """Those who left too, since they return as they left."""
    order: list[Seat] = field(default_factory=list)
    turn: int = 0
    """An index into `order`."""
    ask: Ask | None = None
    asked: int = 0
    todo: list[Step] = field(default_factory=list)
    """The next step is last."""
    poses: list[Posing] = field(default_factory=list)
    offer: list[Seat] = field(default_factory=list)
    """Those whom the lander may still ask to pose."""
    gathering: bool = False
    """Whether the lander's pose came from this landing's offer, so that others may join it."""
    circle: list[Seat] = field(default_factory=list)
    """Those known so far to be in the coming rotation."""
    removed: list[Seat] = field(default_factory=list)
    halted: str = ""
    winner: Seat = NO_SEAT
    victory_asked: bool = False
    stay_in_pose: bool = False
    contest: Contest | None = None
    finals: list[dict[Seat, int]] = field(default_factory=list)
    """Sudden Death's totals, and then those of each tie that was rolled again."""
    turns_since_order: int = 0
    """Since the order was last announced."""

    owed: list[Seat] = field(default_factory=list)
    """Who has been given a turn back, and has yet to take it."""
    retaking: Seat = NO_SEAT
    """Who takes such a turn now, before the one at `turn`."""

    @property
    def mover(self) -> Seat:
        return self.retaking or (self.order[self.turn] if self.order else NO_SEAT)

    def pose_of(self, seat: Seat) -> Posing | None:
        for pose in self.poses:
            if seat in pose.seats:
                return pose
        return None
