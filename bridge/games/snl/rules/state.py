"""All that changes in a game, as plain data, and the few acts that every rule is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.games.rules import NO_SEAT, Playing, Seat
from bridge.games.snl.rules.setup import GOAL, Setup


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
    outfit: int = 0
    """A starting count of their own, or 0."""


@dataclass(slots=True)
class Posing:
    seats: list[Seat]
    """The one who asked comes first."""
    space: int
    name: str
    kind: str
    lead: Seat = NO_SEAT
    """The one who asked. Nobody else gets their part, even when they have left."""


class Step(NamedTuple):
    """Something still to be resolved. `do` is a key into `engine.STEPS`."""

    do: str
    seat: Seat = NO_SEAT
    about: str = ""
    n: int = 0


class Ask(NamedTuple):
    """The open question. `about` is the die, the reason for a pick or a pose, or the hazard.

    The kind "hold" asks nobody. It is about a "pose", a "step", or everyone "staying".
    The kind "card" asks all who are in `hands`, about the effect that dealt them.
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
    private: bool = False
    """Whether a pick is for a card, and so depends on who takes cards."""
    hands: tuple[tuple[Seat, int], ...] = ()
    """Who has yet to answer, each with their card's place in its deck."""
    done: tuple[Seat, ...] = ()
    """Who has done their card."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (self.seat,) if self.seat else tuple(seat for seat, _ in self.hands)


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
    dealt: dict[str, list[int]] = field(default_factory=dict)
    """By deck: the cards that have been dealt since it last ran out."""

    @property
    def mover(self) -> Seat:
        return self.retaking or (self.order[self.turn] if self.order else NO_SEAT)

    def pose_of(self, seat: Seat) -> Posing | None:
        for pose in self.poses:
            if seat in pose.seats:
                return pose
        return None


class Play(Playing[Setup, State]):
    """One command being played out."""

    __slots__ = ()

    def then(self, *steps: Step) -> None:
        """Do these in order, before whatever was already waiting."""
        self.state.todo += steps[::-1]

    def ask(self, ask: Ask) -> None:
        self.state.ask = ask
        self.state.asked += 1

    def hold(self, about: str, other: Seat = NO_SEAT) -> None:
        self.ask(Ask("hold", NO_SEAT, about, other))

    def let_it_be_read(self) -> None:
        if self.setup.options.step_seconds:
            self.hold("step")

    def threaten(self, hazard: str, seats: list[Seat]) -> None:
        self.then(*[Step("hazard", seat, hazard) for seat in seats])

    def exposed(self) -> list[Seat]:
        """Everyone who is not on a star, in turn order."""
        players, stars = self.state.players, self.setup.board.stars
        return [seat for seat in self.state.order if players[seat].space not in stars]

    def move(self, seat: Seat, space: int, by: str) -> None:
        state = self.state
        player = state.players[seat]
        start, player.space = player.space, space
        self.tell("moved", seat, by=by, start=start, end=space)
        if space == start:
            return
        player.setbacks += space < start and by not in ("correction", "return")
        player.ladders += by == "ladder"
        if by == "slide":
            player.longest_slide = max(player.longest_slide, start - space)
        if state.poses:
            self.leave_pose(seat)
        if seat in state.offer:
            state.offer.remove(seat)
        elif state.offer and seat == state.mover:
            state.offer.clear()

    def climb(self, seat: Seat, top: int, by: str) -> None:
        self.state.players[seat].climbs += 1
        self.move(seat, top, by)
        if top == GOAL:  # `board check` forbids it, but a scenario's board is not checked
            self.win(seat)

    def win(self, seat: Seat) -> None:
        state = self.state
        state.winner, state.ask, state.halted = seat, None, ""
        state.todo, state.offer, state.circle = [], [], []
        state.players[seat].tokens += 1
        self.tell("won", seat)

    def leave_pose(self, seat: Seat) -> None:
        if pose := self.state.pose_of(seat):
            pose.seats.remove(seat)
            over = len(pose.seats) < 2
            if over:
                self.state.poses.remove(pose)
            for freed in (seat, *pose.seats) if over else (seat,):
                self.state.players[freed].staying = False
            self.tell("unposed", seat, others=list(pose.seats), over=over)
