"""A whole game: its rules, its show, what a venue may change, and its scenario form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from board_art.scenes import Scene
from bridge.games.designer import Designer
from bridge.games.extras import Poses, Public, Tokens
from bridge.games.look import Look
from bridge.games.rules import Dice, Rules, Seat, Setup, State
from bridge.games.show import Floor, Show, Stage
from bridge.text.wording import DEFAULT_THEME, Wording

Value = bool | int | str


class Fault(NamedTuple):
    """One thing wrong in what a person wrote. `line` counts from 1; 0 means the whole of it."""

    line: int
    message: str
    about: tuple[str | int, ...] = ()
    """For an editor: ("space", 14), or the keys and list indexes that lead to the value."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class Faults(ValueError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.faults,)


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    default: Value
    choices: Sequence[Value] = (False, True)
    """A `range` for a number."""
    mid_game: bool = False
    hint: str = ""
    """What it does, in a sentence for the host."""
    words: Mapping[Value, str] = field(default_factory=dict, hash=False)
    """What the host's page calls a choice, where its value would not be clear."""

    def read(self, given: object) -> Value:
        """The value that a typed word or a file's entry means."""
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            text = {"on": "true", "yes": "true", "off": "false", "no": "false"}.get(text, text)
        if isinstance(self.choices, range):
            if text.isdecimal() and len(text) < 12 and int(text) in self.choices:
                return int(text)
        else:
            for choice in self.choices:
                if str(choice).lower() == text:
                    return choice
        raise Faults([Fault(0, f"{self.name} takes {self.allowed()}, not {given!r}")])

    def allowed(self) -> str:
        if isinstance(self.choices, range):
            return f"{self.choices[0]} to {self.choices[-1]}"
        return " or ".join(map(spell_value, self.choices))


def spell_value(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def word_value(say: Wording, value: Value) -> str:
    """As people read it, where `spell_value` is as they type it."""
    return say.shipped("option.value", spell_value(value))


def read_options(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: as given, or its default."""
    known = {option.name: option for option in options}
    if unknown := sorted(given.keys() - known.keys()):
        raise Faults([Fault(0, f"no option {unknown[0]!r}; there are {', '.join(known)}")])
    return {
        name: option.read(given[name]) if name in given else option.default
        for name, option in known.items()
    }


class Sorter(NamedTuple):
    """Asks the host for the kinds of things that another program's file does not give."""

    groups: Callable[[str], Mapping[str, Sequence[str]]]
    """The things in such a text, by group. Empty for any other text."""
    apply: Callable[[str, Sequence[str]], str]
    """The text in our own form, given a kind for each group."""
    kinds: Mapping[str, str]
    """Those on offer, each with its words. The first is the safe one."""
    hint: str


@dataclass(frozen=True)
class FileKind:
    """A file that a venue may bring."""

    name: str
    label: str
    hint: str
    shipped: Mapping[str, str]
    """Our own, as text by name. The first is the default."""
    listing: Callable[[str], Sequence[Sequence[str]]] | None = None
    """A good file as a table, headings first, to preview one that the backdrop does not show."""
    read: Callable[[str, list[Fault] | None], object] | None = None
    """Parses a text, and adds to a list of warnings if given one. Raises Faults.

    A `configure` that calls it through `textfile.load` finds a venue's file already read.
    """
    sorter: Sorter | None = None
    may_be_sheet: bool = False
    """Whether it reads CSV, and so may come as a workbook."""
    designer: Designer | None = None


class Scenarios(Protocol[Setup, State]):
    """The game's own part of a scenario file. `names` maps seats to names."""

    def load(
        self, file: Mapping[str, Any], seats: Mapping[str, Seat], dice: Dice
    ) -> tuple[Setup, State]:
        """The game under way. `seats` maps the players' names to seats. Raises Faults.

        `file` is the whole file but for `game`, `script`, `dice`, `bots` and `expect`.
        """

    def report(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        """The output, but for `status`, `waiting`, `winners`, `refused` and `dice_left`."""

    def save(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        """What `load` needs to rebuild a game that has just started, ready to write as TOML."""


@dataclass(frozen=True)
class Game(Generic[Setup, State]):
    key: str
    title: str
    players: range
    rules: Rules[Setup, State]
    show: Show[Setup, State]
    scenarios: Scenarios[Setup, State] | None = None
    options: Sequence[Option] = ()
    files: Sequence[FileKind] = ()
    configure: Callable[[Mapping[str, Value], Mapping[str, str]], Setup] | None = None
    """Make a setup from every option's value and every file's text. Raises Faults."""
    themes: Sequence[str] = (DEFAULT_THEME,)
    fills_with_bots: bool = False
    """Whether bots make up the fewest players without being asked for."""
    poses: Poses[Setup, State] | None = None
    tokens: Tokens[State] | None = None
    players_roll: bool = False
    """Whether players roll dice, as `Rules.die` says, so that a venue's own die can serve."""
    public: Public[State] | None = None
    neutral_title: str = ""
    """For a venue with neutral names, if `title` is someone else's."""
    neutralise: Callable[[Setup], Setup] | None = None
    """The same setup with neutral names, if it holds any that are someone else's."""

    def setup(self, options: Mapping[str, Value], files: Mapping[str, str]) -> Setup:
        """What `configure` makes; without one, the setup's type called with the options."""
        if self.configure is None:
            return self.rules.setup_type(**options)
        return self.configure(options, files)

    def title_in(self, look: Look) -> str:
        return look.title or self.title

    def dress(self, scene: Scene, look: Look, say: Wording) -> Scene:
        return look.dress(scene, say.theme, self.title)

    def floor(self, setup: Setup, look: Look, say: Wording) -> Floor | None:
        """The show's, in this look."""
        floor = self.show.floor(setup, say)
        return floor and floor._replace(
            scene=self.dress(floor.scene, look, say), look=look.tag(say.theme)
        )

    def require_scenarios(self) -> Scenarios[Setup, State]:
        if self.scenarios is None:
            raise Faults([Fault(0, f"{self.title} has no scenario files")])
        return self.scenarios

    def headline(self, stage: Stage[Setup, State]) -> str:
        """The show's own, or else who won or who is waited for."""
        if own := self.show.headline(stage):
            return own
        winners, question = (
            self.rules.winners(stage.view),
            self.rules.question(stage.setup, stage.view),
        )
        seats = winners or (question.seats if question else ())
        names = stage.say.all_of(map(stage.cast.name, seats))
        return stage.say("game.won" if winners else "game.waiting", names=names, count=len(seats))

    def pose_kinds(self, setup: Setup) -> Mapping[str, bool]:
        return self.poses.kinds(setup) if self.poses else {}
