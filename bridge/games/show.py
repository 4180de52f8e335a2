"""What a game tells and shows people, on any platform: words, prompts, pieces and pictures.

A show is handed a view, never the state, so it can't give away what its viewer may not know.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Generic, Literal, NamedTuple, Protocol

from board_art.atlas.cells import Cell
from board_art.scenes import Figure, Name, Scene
from bridge.games.extras import Pose as Pose
from bridge.games.look import PLAIN, Look
from bridge.games.rules import NO_SEAT, Command, Event, Seat, Setup, State
from bridge.text.wording import ENGLISH, PRACTICE, Wording, wording

Point = tuple[float, float, float]
"""On a board of side 1: x to the right, y up the picture, z above the surface."""

MANY_PLAYERS = 16_384
"""The size of a cache that needs an entry for each player at every table."""


class Cast(Protocol):
    """The people of one game, named for one audience."""

    def name(self, seat: Seat) -> str:
        """One clean line that no other seat shares. Works for bots and for those who left."""

    def art_name(self, seat: Seat) -> Name: ...

    def find(self, text: str) -> Seat:
        """The seat that typed text means: "#3", a name or its start. Raises Refused."""


@dataclass(slots=True)
class Stage(Generic[Setup, State]):
    """A match as one viewer may see it."""

    setup: Setup
    view: State
    cast: Cast
    theme: str
    referee: bool = False
    """There are no pieces: tell each player where to stand."""
    language: str = ENGLISH
    paused: bool = False
    """Set for narration and for a gamerunner's command, while the table is paused."""
    seconds: int = 0
    """For narration: how long the table keeps the open question open, or 0 if that is unknown."""
    practice: bool = False
    look: Look = PLAIN

    @property
    def say(self) -> Wording:
        return wording(self.language, PRACTICE if self.practice else self.theme, self.look.neutral)


class Word(NamedTuple):
    """A chat command of the game's own."""

    takes_text: bool = False
    """Whether the rest of the line is sent with it. If not, it never leaves the region."""
    answers: bool = False
    """Whether it answers the open question, and so counts only if that had been shown."""
    in_pause: bool = False
    lasting: bool = False
    """Undo never takes it back."""
    rolls: bool = False
    """Whether it rolls a die, and so does nothing where the venue's own die is used."""
    secret: bool = False
    """Whether one who types it in open chat is told that others heard."""


class RunnerWord(NamedTuple):
    """A `/gr` command of the game's own, and its button. Each text is a phrase key or English."""

    label: str
    ask: str = ""
    """What a text box asks for when the command comes without text."""
    confirm: str = ""
    """What a button asks before it acts."""
    poll: str = ""
    """What the players are asked when the gamerunner polls them first."""
    about_player: bool = False
    """Whether it corrects a player, whose name comes first. `Show.correction` has its menus."""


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


class Art(NamedTuple):
    """Cells of the sheet (`board_art.atlas.CELLS`) for a piece's faces, on a board that has it."""

    top: str = ""
    sides: str = ""
    tint: tuple[int, int, int] = (255, 255, 255)
    label: str | None = None
    """In place of the piece's label, where the cells say most of that."""
    faces: tuple[str, ...] = ()
    """A cell for each face, by its number."""
    cut: tuple[str, Cell] | None = None
    """For all faces: a part of another of the board's pictures, which is named."""


class Piece(NamedTuple):
    """A thing on the board. `at` is its centre."""

    key: str
    at: Point
    size: Point
    shape: Literal["box", "cylinder", "sphere", "ring", "cone", "bowl", "bench", "text", "cover"]
    """The last two are not seen: one only bears a label, and one only takes touches."""
    colour: tuple[int, int, int]
    label: str = ""
    art: Art | None = None
    glows: bool = False
    solid: bool = False
    """Whether avatars can walk on it. Such a piece must never move."""
    ridden: bool = False
    """Whether the player whose seat is `key` may sit on it and be carried."""
    held: bool = False
    """Its rider stays where they are. Unless the cue "agreed" follows, they then get off."""
    lean: float = 0
    """Degrees by which its top leans away from the board's front."""
    turn: tuple[float, ...] = ()
    """Any other rotation, as a quaternion."""


DIE = "die"
"""The key of the marker that tumbles at the cue "die", and then shows the cue's value."""


def caption(key: str, at: Point, text: str) -> Piece:
    """Floating text that can be read from wherever the whole board is in view."""
    return Piece(key, at, (1.4, 0, 0), "text", (255, 255, 255), text)


class Trail(NamedTuple):
    """The way that a piece travels to where `Show.pieces` has it."""

    key: str
    points: Sequence[Point]
    pace: float
    """Seconds from one point to the next."""


class Way(NamedTuple):
    """A legal move: the things that are clicked in turn, and the command that they make.

    A thing is "character" or "step" with its number, "card" with its key, or "seat" with a seat.
    """

    clicks: Sequence[str]
    action: str


class Held(NamedTuple):
    """The cards of one kind in a hand."""

    key: str
    title: str
    copies: int


class Ballot(NamedTuple):
    seat: Seat
    name: str
    face: str
    """One of "awaited", "down", "yes", "no", "thwomp" and "cancelled"."""
    label: str


class Tabletop(NamedTuple):
    """What one viewer has before them. One with no seat has only the ballots."""

    ballots: Sequence[Ballot]
    lineup: Sequence[int] = ()
    worth: str = ""
    hand: Sequence[Held] = ()
    ways: Sequence[Way] = ()
    guides: Mapping[str, str] = MappingProxyType({})
    """By the things clicked so far, with spaces between them: what to do next."""
    question: Prompt | None = None
    """In place of their prompt. It has buttons only for what is no way."""


class Row(NamedTuple):
    """One player's standing: a short figure ("34"), and the rest in words ("3 hearts, egg")."""

    seat: Seat
    figure: str
    notes: str
    colour: tuple[int, int, int]
    number: int = 0
    """The number on their badge in the game's pictures; 0 for their place in this list."""
    score: float = 0
    """Higher is nearer to winning."""
    worded: str = ""
    """The figure as it reads in a line of text: "space 34"."""
    spare: str = ""
    """A second short figure, for the scoreboard: "♥3"."""
    doing: str = ""
    """A word after their name on the scoreboard: "dancing"."""


class Key(NamedTuple):
    """A line of the legend, and the square of the floor's picture that shows its icon."""

    text: str
    x: float
    y: float
    """The square's middle, as shares of the picture from its top left."""
    size: float


class Feat(NamedTuple):
    """A figure that can earn one of the evening's awards, for whoever has the highest."""

    key: str
    """The catalogue has KEY.title, and KEY.reason with a `count`."""
    value: int
    adds_up: bool = False
    """Over the evening's matches. If not, the best counts."""


class Cue(NamedTuple):
    """A moment that a terminal may mark with a sound or an effect, at a piece if it has a key."""

    kind: str
    key: str = ""
    value: int = 0
    prop: Piece | None = None
    """Appears now, and stays until the next move or to the end of a trail of its own."""
    sides: int = 0
    """Of the die that was thrown."""
    facts: object = None
    """What a page's template for this kind shows. Everyone may see it."""


class Floor(NamedTuple):
    """The picture on the board's top, and what to call its file."""

    name: str
    scene: Scene
    edition: str = ""
    """Four hex digits that change whenever a venue's own picture does; "" for a shipped one."""
    look: str = ""
    """`Look.tag`. Floors that differ only in this have the same layout."""


class Show(ABC, Generic[Setup, State]):
    """A game must narrate, prompt, list its standings and draw itself. The rest is optional."""

    words: Mapping[str, Word] = MappingProxyType({})
    runner_words: Mapping[str, RunnerWord] = MappingProxyType({})

    @abstractmethod
    def narrate(self, stage: Stage[Setup, State], events: Sequence[Event]) -> list[Line]:
        """Tell of one command's events, given the public view after them.

        About one public line, which ends by saying who is waited for. A secret event makes
        lines for its seat alone. Every language must get the same lines, so leave their length be.
        """

    @abstractmethod
    def prompt(self, stage: Stage[Setup, State], seat: Seat, path: str = "") -> Prompt | None:
        """With no path, the open question as put to `seat`; with one, a further menu."""

    @abstractmethod
    def standings(self, stage: Stage[Setup, State]) -> list[Row]:
        """In turn order."""

    @abstractmethod
    def scene(self, stage: Stage[Setup, State], events: Sequence[Event]) -> Scene:
        """The game as a picture; `events` are the last command's public ones."""

    def intro(self, say: Wording) -> str:
        """The game in three short lines, 260 bytes in all, for one who has read no manual."""
        return say("game.intro")

    def about(self, setup: Setup, say: Wording) -> str:
        """`intro`, but true of this setup. It is what people agree to."""
        return self.intro(say)

    def terms(self, setup: Setup) -> tuple[str, ...]:
        """The names of the options that are on and ask more of a player than `intro` says.

        `about` and `before_start` must tell of them. In an adult theme each needs a yes.
        """
        return ()

    def help(self, say: Wording) -> str:
        return self.intro(say)

    def rules(self, setup: Setup, say: Wording) -> str:
        """The answer to `/rules`."""
        return self.help(say)

    def legend(self, setup: Setup, say: Wording) -> list[Key]:
        """What the icons on the floor mean, the least known first."""
        return []

    def before_start(self, setup: Setup, say: Wording) -> str:
        """A sentence for a ready check: how players are to get ready."""
        return say("game.before_start")

    def phrase(self, reason: str, facts: Mapping[str, object], stage: Stage[Setup, State]) -> str:
        """Word a Refused from this game's rules or `read`, or what `halted` gave."""
        return stage.say("game.refused")

    def read(self, stage: Stage[Setup, State], seat: Seat, word: str, text: str) -> Command:
        """Turn one of `words` (or, with NO_SEAT, of `runner_words`) into a command."""
        return Command(seat, word, tuple(text.split()))

    def spell(self, stage: Stage[Setup, State], command: Command) -> str:
        """The reverse of `read`: "pick Bob, Waltz", or "gr move Bob 12"."""
        words = (command.verb, *command.args)
        return " ".join(("gr", *words) if command.seat == NO_SEAT else words)

    def menu(self, stage: Stage[Setup, State], seat: Seat) -> list[Choice]:
        """This game's entries in a player's own menu, five at most."""
        return []

    def touch(self, stage: Stage[Setup, State], seat: Seat, piece: str) -> str:
        """The action that a touch on a piece ("" for the board) plainly means, or ""."""
        return ""

    def takes_bare_answer(self, stage: Stage[Setup, State], seat: Seat) -> bool:
        """Whether `seat` is asked to pose, so that a line of only "yes" or "no" is that word."""
        return False

    def headline(self, stage: Stage[Setup, State]) -> str:
        """What the game waits for, or who won. If empty, the table says so in its own words."""
        return ""

    def subtitle(self, stage: Stage[Setup, State]) -> str:
        """How far the match has got, such as its round."""
        return ""

    def whereabouts(self, stage: Stage[Setup, State], seat: Seat) -> str:
        """All that a player may ask about themselves, secrets included."""
        rows = (row for row in self.standings(stage) if row.seat == seat)
        return stage.say.commas(part for row in rows for part in (row.figure, row.notes) if part)

    def tabletop(self, stage: Stage[Setup, State], seat: Seat) -> Tabletop | None:
        """For a page, in a game whose scene is a staircase. `seat` may be NO_SEAT."""
        return None

    def effects(self, stage: Stage[Setup, State]) -> str:
        """What is in effect: options, and whatever hangs over anyone."""
        return ""

    def undo_warning(self, say: Wording, events: Sequence[Event]) -> str:
        """What these events showed that an undo can't hide again, or ""."""
        return ""

    def correction(self, stage: Stage[Setup, State], seat: Seat, word: str = "") -> Prompt | None:
        """A gamerunner's menu of what can be corrected about `seat`; with a word, of its values.

        One with no choices is a text box, whose answer follows "gr WORD #SEAT".
        """
        return None

    def figures(self, stage: Stage[Setup, State], seat: Seat) -> Mapping[str, int]:
        """By the word that corrects it, each number that `correction` offers to change."""
        return {}

    def meanwhile(self, stage: Stage[Setup, State], seat: Seat, was: Mapping[str, int]) -> str:
        """What befell a player while they were not here, given their `figures` then; or ""."""
        return ""

    def changes(self, before: Stage[Setup, State], after: Stage[Setup, State], seat: Seat) -> str:
        """What an undo has changed for `seat`, given their own view on each side of it, or ""."""
        now = self.whereabouts(after, seat)
        return "" if now == self.whereabouts(before, seat) else now

    def pieces(self, stage: Stage[Setup, State]) -> list[Piece]:
        """25 at most, the most needed first."""
        return []

    def resting_pieces(self, setup: Setup, say: Wording) -> list[Piece]:
        """What stands on the board while no match is on."""
        return []

    def trails(self, stage: Stage[Setup, State], events: Sequence[Event]) -> list[Trail]:
        return []

    def markers(self, stage: Stage[Setup, State]) -> list[Piece]:
        """What play can do without, the most wanted first. It needs the sheet and spare prims."""
        return []

    def motion(self, stage: Stage[Setup, State], events: Sequence[Event]) -> Iterable[Trail | Cue]:
        """The trails, with cues among them in the order that they happen."""
        return self.trails(stage, events)

    def backdrop(self, setup: Setup, say: Wording) -> Scene | None:
        """The empty board, for previews."""
        return None

    def floor(self, setup: Setup, say: Wording) -> Floor | None:
        """The board's texture in-world, in a game that is played on a picture."""
        return None

    def sheet(self, stage: Stage[Setup, State]) -> Scene | None:
        """A score sheet, in a game that keeps one."""
        return None

    def story(self, stage: Stage[Setup, State], seat: Seat) -> Sequence[Figure]:
        """A winner's game in three figures."""
        return ()

    def feats(self, stage: Stage[Setup, State], seat: Seat) -> Sequence[Feat]:
        """Of a finished match, for any seat that has been in it. Keep them kind."""
        return ()
