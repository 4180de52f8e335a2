"""Read a scenario file. docs/reference.md has the format."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, field_validator

from bridge.games import textfile
from bridge.games.game import Fault, Faults
from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import EVERY_KIND

RUNNER = "Runner"
AFTER_UNDO = "after an undo:"
MAX_LINES = 20_000
MAX_NAMES = 120
MAX_SECONDS = 86_400

_WAIT = re.compile(r"wait\s+([0-9]{1,9}(?:\.[0-9]{1,9})?)", re.IGNORECASE)
_UNDO = re.compile(r"^(\W*\d*\W*gr\s+undo)(?:\s.*)?$", re.IGNORECASE)


class Chat(NamedTuple):
    name: str
    text: str


class Remedy(NamedTuple):
    """What the rules did about secrets that an undo gave away. An export has no undos."""

    verb: str
    args: list[str]


class Latecomer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    tokens: int = Field(0, ge=0, le=10**6)
    accepts: list[str] | None = [EVERY_KIND]


class _Named(BaseModel):
    name: str

    @field_validator("name")
    @classmethod
    def _can_start_a_line(cls, name: str) -> str:
        if not re.fullmatch(r"[^:\s]([^:\n]{0,38}[^:\s])?", name):
            raise ValueError("a name has 1 to 40 characters, with no colon and no outer spaces")
        return name


class _Common(BaseModel):
    model_config = ConfigDict(strict=True)

    game: str
    players: list[_Named]
    script: list[str] = Field([], max_length=MAX_LINES)
    dice: list[PositiveInt] | None = None
    bots: str = Field("playing", pattern="^(playing|scripted)$")
    latecomers: list[Latecomer] = []
    expect: dict[str, Any] = {}


@dataclass(frozen=True)
class Scenario:
    game: AnyGame
    own: dict[str, Any]
    """The part that the game reads."""
    players: list[str]
    latecomers: list[Latecomer]
    script: list[Chat | Remedy | float]
    """A number is seconds to wait."""
    dice: list[int] | None
    scripted_bots: bool
    expect: dict[str, Any]

    @property
    def names(self) -> list[str]:
        """The gamerunner, the players, and all others who speak in the script."""
        speakers = (line.name for line in self.script if isinstance(line, Chat))
        return list(dict.fromkeys([RUNNER, *self.players, *speakers]))


def _fault(message: str) -> Faults:
    return Faults([Fault(0, message)])


def read(path: Path) -> Scenario:
    """Raises Faults and OSError."""
    return parse(textfile.decode(textfile.read_bytes(path)))


def parse(text: str) -> Scenario:
    """Raises Faults."""
    document = textfile.read_toml(text)
    try:
        common = _Common.model_validate(document.data)
    except ValidationError as error:
        problems = [(each["loc"], each["msg"]) for each in error.errors()[:10]]
        raise Faults(
            [Fault(document.line(*at), f"{'.'.join(map(str, at))}: {why}") for at, why in problems]
        ) from None
    game = GAMES.get(common.game) or GAMES.get(textfile.keyword(common.game))
    if game is None:
        raise _fault(f"game: there is no {common.game!r}; there are {', '.join(GAMES)}")
    players = [player.name for player in common.players]
    if len(set(players)) < len(players) or RUNNER in players:
        raise _fault(f"players: each needs a name of their own, and {RUNNER} does not play")
    scenario = Scenario(
        game,
        {key: part for key, part in document.data.items() if key not in _NOT_THE_GAMES},
        players,
        common.latecomers,
        [_line(number, line) for number, line in enumerate(common.script, 1) if line.strip()],
        common.dice,
        common.bots == "scripted",
        common.expect,
    )
    if len(scenario.names) > MAX_NAMES:
        raise _fault(f"script: it may have {MAX_NAMES} names at most")
    if sum(line for line in scenario.script if isinstance(line, float)) > MAX_SECONDS:
        raise _fault(f"script: its waits may add up to {MAX_SECONDS} s at most")
    return scenario


_NOT_THE_GAMES = _Common.model_fields.keys() - {"players"}


def _line(number: int, line: str) -> Chat | Remedy | float:
    if wait := _WAIT.fullmatch(line.strip()):
        return float(wait[1])
    if line.startswith(AFTER_UNDO):
        verb, _, args = line.removeprefix(AFTER_UNDO).strip().partition(" ")
        return Remedy(verb, [arg.strip() for arg in args.split(",") if arg.strip()])
    name, colon, text = line.partition(":")
    if not (colon and name.strip()):
        raise _fault(
            f"script, entry {number}: write NAME: chat, or wait SECONDS, not {line[:60]!r}"
        )
    # A script can't click a dialog, so its undo is never asked about.
    return Chat(name.strip(), _UNDO.sub(r"\1 anyway", text))
