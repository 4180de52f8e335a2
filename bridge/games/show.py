"""What a game tells and shows people, on any platform: words, prompts, pieces and pictures.

A show is handed a view, never the state, so it can't give away what its viewer may not know.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol

from board_art.scenes import Figure, Name, Scene
from bridge.games.rules import Command, Event, Setup, State

Point = tuple[float, float, float]
"""On a board of side 1: x to the right, y up the picture, z above the surface."""


class Cast(Protocol):
    """The people of one game, named for one audience."""

    def name(self, seat: str) -> str:
        """One clean line that no other seat shares. Works for bots and for those who left."""

    def art_name(self, seat: str) -> Name: ...

    def find(self, text: str) -> str:
        """The seat that typed text means: "#3", a name or its start. Raises Refused."""


@dataclass(slots=True)
class Stage(Generic[Setup, State]):
    """One viewer's sight of a game."""

    setup: Setup
    view: State
    cast: Cast
    theme: str
    referee: bool = False
    """There are no pieces: tell each player where to stand."""


class Word(NamedTuple):
    """A chat command of the game's own."""

    takes_text: bool = False
    """Whether the rest of the line is sent with it. If not, it never leaves the region."""
    answers: bool = False
    """Whether it answers the open question, and so counts only if that had been shown."""
    in_pause: bool = False
    lasting: bool = False
    """Undo never takes it back."""


class RunnerWord(NamedTuple):
    """A `/gr` command of the game's own, and its button."""

    label: str
    ask: str = ""
    """What a text box asks for when the command comes without text."""
    confirm: str = ""
    """What a button asks before it acts."""
    poll: str = ""
    """What the players are asked when the gamerunner polls them first."""


class Line(NamedTuple):
    text: str
    to: str = ""
    """A seat, RUNNERS, or "" for everyone."""


RUNNERS = "runners"


class Choice(NamedTuple):
    """A button. `action` is a command as typed, without its slash: "pick #3, Waltz".

    The action "ask PATH" opens `Show.prompt` with that path. Labels are cut and paged elsewhere.
    """

    label: str
    action: str


class Prompt(NamedTuple):
    text: str
    choices: Sequence[Choice]


class Piece(NamedTuple):
    """A solid thing on the board. `at` is its centre."""

    key: str
    at: Point
    size: Point
    shape: Literal["box", "cylinder", "sphere"]
    colour: tuple[int, int, int]
    label: str = ""


class Trail(NamedTuple):
    """The way that a piece travels to where `Show.pieces` has it."""

    key: str
    points: Sequence[Point]
    pace: float
    """Seconds from one point to the next."""


class Pose(NamedTuple):
    """A pose in progress, for a venue's furniture."""

    seats: tuple[str, ...]
    space: int
    name: str
    kind: str


class Row(NamedTuple):
    """One player's standing: a short figure ("34"), and the rest in words ("3 hearts, egg")."""

    seat: str
    figure: str
    notes: str
    colour: tuple[int, int, int]


class Show(Protocol[Setup, State]):
    words: Mapping[str, Word]
    runner_words: Mapping[str, RunnerWord]

    def intro(self, theme: str) -> str:
        """The game in three short lines, 260 bytes in all, for one who has read no manual."""

    def help(self, theme: str) -> str: ...

    def phrase(self, reason: str, facts: Mapping[str, object], stage: Stage[Setup, State]) -> str:
        """Word a Refused from this game's rules or `read`, or what `halted` gave."""

    def read(self, stage: Stage[Setup, State], seat: str, word: str, text: str) -> Command:
        """Turn one of `words` (or, with seat "", of `runner_words`) into a command."""

    def spell(self, stage: Stage[Setup, State], command: Command) -> str:
        """The reverse of `read`: "pick Bob, Waltz", or "gr move Bob 12"."""

    def narrate(self, stage: Stage[Setup, State], events: Sequence[Event]) -> list[Line]:
        """Tell of one command's events, given the public view after them.

        About one public line, which ends by saying who is waited for. A secret event makes
        lines for its seat alone.
        """

    def prompt(self, stage: Stage[Setup, State], seat: str, path: str = "") -> Prompt | None:
        """With no path, the open question as put to `seat`; with one, a further menu."""

    def menu(self, stage: Stage[Setup, State], seat: str) -> list[Choice]:
        """This game's entries in a player's own menu, five at most."""

    def touch(self, stage: Stage[Setup, State], seat: str, piece: str) -> str:
        """The action that a touch on a piece ("" for the board) plainly means, or ""."""

    def headline(self, stage: Stage[Setup, State]) -> str:
        """What the game waits for, or who won."""

    def whereabouts(self, stage: Stage[Setup, State], seat: str) -> str:
        """All that a player may ask about themselves, secrets included."""

    def effects(self, stage: Stage[Setup, State]) -> str:
        """What is in effect: options, and whatever hangs over anyone."""

    def undo_warning(self, events: Sequence[Event]) -> str:
        """What these events showed that an undo can't hide again, or ""."""

    def standings(self, stage: Stage[Setup, State]) -> list[Row]:
        """In turn order."""

    def pose_kinds(self, setup: Setup) -> Mapping[str, bool]:
        """The kinds of pose, and whether one who has not said accepts each. May be empty."""

    def poses(self, stage: Stage[Setup, State]) -> list[Pose]: ...

    def pieces(self, stage: Stage[Setup, State]) -> list[Piece]:
        """25 at most, the most needed first."""

    def trails(self, stage: Stage[Setup, State], events: Sequence[Event]) -> list[Trail]: ...

    def backdrop(self, setup: Setup, theme: str) -> Scene:
        """The empty board, for previews. A track is also the in-world texture."""

    def scene(self, stage: Stage[Setup, State], events: Sequence[Event]) -> Scene:
        """The game as a picture; `events` are the last command's public ones."""

    def sheet(self, stage: Stage[Setup, State]) -> Scene | None:
        """A score sheet, in a game that keeps one."""

    def story(self, stage: Stage[Setup, State], seat: str) -> Sequence[Figure]:
        """A winner's game in three figures."""
