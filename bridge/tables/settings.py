"""What a host chooses for a venue."""

import asyncio
import hashlib
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, Literal
from unicodedata import normalize

from pydantic import BaseModel, Field

from board_art.palettes import DEFAULT_PALETTE
from bridge.games.game import Value, read_options
from bridge.games.look import Look
from bridge.games.registry import DEFAULT, GAMES, AnyGame
from bridge.games.show import Floor
from bridge.games.textfile import already_loaded, load
from bridge.tables.clock import Pace
from bridge.tables.schedule import Fixture, Schedule, Season
from bridge.text.dates import SECOND_LIFE_TIME, date_at
from bridge.text.wording import DEFAULT_THEME, ENGLISH, Wording, wording

Roller = Literal["bridge", "board", "venue"]

USUAL_WORD = "usual"
"""What a gamerunner types in place of a night's name, and so no night is called."""


class Night(BaseModel):
    """What is played. A table's copy is never changed."""

    game: str = DEFAULT
    options: dict[str, dict[str, Value]] = {}
    """By game."""
    files: dict[str, dict[str, str]] = {}
    """By game and kind: the name of a shipped file, or the venue's own text."""
    theme: str = DEFAULT_THEME
    palette: str = DEFAULT_PALETTE
    logo: str = ""
    """In base 64."""
    titles: dict[str, str] = {}
    """The venue's own, by game."""
    neutral: bool = False
    """Whether our own names stand in for other people's characters."""

    def look(self, game: AnyGame) -> Look:
        title = self.titles.get(game.key) or (game.neutral_title if self.neutral else "")
        return Look(title or game.title, self.neutral, self.palette, self.logo)

    def words(self, language: str = ENGLISH) -> Wording:
        return wording(language, self.theme, self.neutral)

    def file_texts(self, game: AnyGame) -> dict[str, str]:
        chosen = self.files.get(game.key, {})
        texts = {}
        for kind in game.files:
            text = chosen.get(kind.name) or next(iter(kind.shipped))
            texts[kind.name] = kind.shipped.get(text, text)
        return texts

    def values(self, game: AnyGame, changes: Mapping[str, Value]) -> dict[str, Value]:
        return read_options(game.options, {**self.options.get(game.key, {}), **changes})

    def setup(self, game: AnyGame, changes: Mapping[str, Value]) -> Any:
        """Shared, so only to be read. Raises Faults."""
        values, texts = self.values(game, changes), self.file_texts(game)
        return _configured(game.key, tuple(values.items()), tuple(texts.items()), self.neutral)

    def floor(self, game: AnyGame, language: str = ENGLISH) -> Floor | None:
        """The picture that the board's top needs. Raises Faults."""
        return game.floor(self.setup(game, {}), self.look(game), self.words(language))

    @cached_property
    def mark(self) -> str:
        """Differs between any two nights that differ."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:6]


class Settings(Night):
    """As a `Night`, it is the venue's usual game."""

    nights: dict[str, Night] = {}
    """By name."""
    schedule: Schedule = Field(default_factory=Schedule)
    edition: int = 0
    """Counts the host's choices of game and options. Each replaces what gamerunners chose."""
    address: str = ""
    """The bridge's public address as the host gave it, for pairing links, logins and the kit."""
    language: str = ENGLISH
    """Of open chat and pictures."""
    time_zone: str = SECOND_LIFE_TIME
    """An IANA name. A game is dated by the day there on which it started."""
    theme_in_public: bool = False
    """Whether pages and pictures use the theme's words too."""
    runners: list[str] = []
    """Gamerunners, by username."""
    players_run: bool = False
    """Whether players may start games and call votes while no gamerunner is there."""
    pages: bool = True
    dice: Roller = "bridge"
    pace: Pace = "house"
    mode: Literal["auto", "board", "referee"] = "auto"
    """`auto` is referee mode for a board with no prims to lay out."""
    side: float = Field(default=16.0, ge=2, le=20)
    """Metres. At 20 a corner is still within earshot of the root prim."""
    channel: int = Field(default=5, ge=1, le=2_147_483_646)
    away_beyond: int = Field(default=60, ge=20, le=4096)
    """Metres from the board at which a player is away."""
    hold_polls: Literal["auto", "on", "off"] = "auto"
    """`auto` holds none in OpenSimulator, whose scripts all share eight HTTP threads."""
    media: bool = False
    """Whether the board's top shows the live page, to those who turn media on."""
    sounds: bool = True
    riding: bool = True
    """Whether a player may sit on their own token and be carried with it."""
    animations: dict[str, str] = {}
    """Of those that were dropped into a board, the ones that have been given a kind of pose."""

    def programme(self, night: str) -> Night:
        """The night of that name, or else the usual game."""
        return self.nights.get(night, self)

    def night_named(self, text: str) -> str:
        """The name of the night that typed text means, or ""."""
        return next((name for name in self.nights if _plain(name) == _plain(text)), "")

    def night_floors(self) -> dict[str, Floor]:
        """By name, for each night whose game is played on a picture."""
        floors = {name: night.floor(GAMES[night.game]) for name, night in self.nights.items()}
        return {name: floor for name, floor in floors.items() if floor}

    def date_at(self, seconds: float) -> date:
        return date_at(seconds, self.time_zone)

    def season_at(self, seconds: float) -> Season:
        return self.schedule.season_on(self.date_at(seconds))

    def fixtures(self, after: float) -> Iterator[Fixture]:
        """The weekly nights that end after then. A deleted themed night is the usual game."""
        for fixture in self.schedule.fixtures(after, self.time_zone):
            yield fixture if fixture.night in self.nights else fixture._replace(night="")

    def next_fixture(self, now: float) -> Fixture | None:
        """The weekly night that is on, or else the next."""
        return next(self.fixtures(now), None)

    async def load_files(self) -> list[object]:
        """Read the venue's own files off the event loop. `setup` is quick while these are held."""
        own = [
            (kind.read, text)
            for night in (self, *self.nights.values())
            for game in GAMES.values()
            for kind in game.files
            if kind.read
            and (text := night.file_texts(game)[kind.name]) not in kind.shipped.values()
        ]
        return [
            already_loaded(r, text) or await asyncio.to_thread(load, r, text) for r, text in own
        ]


def _plain(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=64)
def _configured(
    game: str,
    values: tuple[tuple[str, Value], ...],
    texts: tuple[tuple[str, str], ...],
    neutral: bool,
) -> Any:
    """A game's setup, cached because reading a board takes as long as twenty rolls."""
    setup, neutralise = GAMES[game].setup(dict(values), dict(texts)), GAMES[game].neutralise
    return neutralise(setup) if neutral and neutralise else setup
