"""What is fixed for a game: the board, the venue's poses and the options."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bridge.games.snl.rules.effects import BOX_TABLE, EFFECTS, Effect
from bridge.games.snl.rules.pose_names import confusable

GOAL = 100
PIPE_END = 88
SHORT_DIE_FROM = 90
CLOTHES = 4
MAX_CLOTHES = 9
ADULT_THEME = "classic"
MAX_PLAYERS = 20
GENTLE = ("dance", "cuddle", "gentle")
"""Kinds of pose that are allowed on every space, and accepted until a player says otherwise."""


def row(space: int) -> int:
    return (space - 1) // 10


def above(space: int) -> int:
    return 20 * (row(space) + 1) + 1 - space


def below(space: int) -> int:
    return 20 * row(space) + 1 - space


def carried(effect: Effect, space: int) -> int:
    """Where an effect's move or jump takes one who stands on `space`."""
    if effect.jump:
        return above(space)
    if effect.move > 0 or (effect.move and space):
        return min(max(space + effect.move, 1), GOAL - 1)
    return space


def move_die(space: int) -> int:
    return 6 if space >= SHORT_DIE_FROM else 12


@dataclass(frozen=True, slots=True)
class Board:
    name: str = ""
    kinds: dict[int, str] = field(default_factory=dict)
    """What each space does to one who lands there. Stars are apart, as they can share a space."""
    targets: dict[int, int] = field(default_factory=dict)
    """Where each ladder and slide leads."""
    stars: tuple[int, ...] = ()
    labels: dict[int, str] = field(default_factory=dict)

    # A venue's house rules.
    own: dict[str, Effect] = field(default_factory=dict)
    """Its own effects, by their names as written."""
    prizes: tuple[str, ...] = ()
    """Its own box, if it has one."""
    decks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    clothes: int = CLOTHES
    gentle: bool = False
    """Whether its cards and `say` lines suit every theme."""

    @property
    def effects(self) -> Mapping[str, Effect]:
        """What each name in `kinds` and `box_table` does."""
        return EFFECTS | self.own if self.own else EFFECTS

    @property
    def box_table(self) -> tuple[str, ...]:
        """The prize for each face of the box's die."""
        return self.prizes or BOX_TABLE

    def prize(self, name: str, space: int) -> str:
        """What a box on `space` gives for `name`. A jump needs a space above, short of the goal."""
        return "nothing" if self.effects[name].jump and above(space) >= GOAL else name

    def deals(self, name: str) -> bool:
        return name in self.own and self.own[name].deck in self.decks

    @property
    def has_cards(self) -> bool:
        return bool(self.decks) and any(map(self.deals, self.own_in_play()))

    def themed(self, theme: str) -> "Board":
        """Without the venue's cards and `say` lines, unless they suit this theme."""
        if self.gentle or theme == ADULT_THEME or not (self.own or self.decks):
            return self
        wordless = {name: replace(effect, say="", deck="") for name, effect in self.own.items()}
        return replace(self, own=wordless, decks={})

    def own_in_play(self) -> dict[str, Effect]:
        """Those of the venue's effects that a landing can set off."""
        placed = set(self.kinds.values())
        names = placed.union(self.prizes) if "box" in placed else placed
        return {name: effect for name, effect in self.own.items() if name in names}

    def things(self) -> list[tuple[int, str]]:
        """Each space that has a kind, with that kind, and then the stars."""
        return [*self.kinds.items(), *((space, "star") for space in self.stars)]


@dataclass(frozen=True, slots=True)
class ListedPose:
    name: str
    kind: str
    spaces: tuple[int, ...] = ()
    """Empty for any space."""
    in_doubt: bool = False
    """Whether the notecard that it came from might play something else under its name."""
    animations: tuple[str, ...] = ()
    """If a host dropped it into the board: one for all, or the asker's and the others'."""

    def fits(self, space: int) -> bool:
        return self.kind in GENTLE or not self.spaces or space in self.spaces


@dataclass(frozen=True, slots=True)
class Options:
    """The defaults are those of a scenario, and of a match stored before the option existed."""

    turn_seconds: int = 15
    answer_seconds: int = 30
    quick_start: bool = False
    roll_slides: bool = False
    double_skip: bool = False
    refusal_penalty: bool = True
    box_die: int = 12
    box_four_rolls_again: bool = False
    rotate_by: str = "space"
    pose_seconds: int = 0
    step_seconds: int = 0
    stay_in_pose: bool = False
    own_rolls: bool = False


@dataclass(frozen=True, slots=True)
class Setup:
    board: Board
    options: Options = Options()
    poses: tuple[ListedPose, ...] = ()
    any_pose: bool = False
    """Whether a pose that is not listed may be named. Only scenarios allow it."""

    @property
    def box_die(self) -> int:
        return len(self.board.prizes) or self.options.box_die

    def offered(self) -> list[ListedPose]:
        confused = confusable(pose.name for pose in self.poses)
        return [pose for pose in self.poses if not (pose.in_doubt or pose.name in confused)]

    def pose_kinds(self) -> list[str]:
        return list(dict.fromkeys(pose.kind for pose in self.poses)) or list(GENTLE)
