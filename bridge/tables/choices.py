"""What is played next: the host's choice, and where a gamerunner has departed from it.

A departure counts until the host chooses that thing again, or the evening ends.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar, cast

from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.games.rules import Refused
from bridge.tables.clock import PACES, Pace
from bridge.tables.dice import new_seed
from bridge.tables.people import USUAL, AvatarKey, Billing
from bridge.tables.records import Unstored
from bridge.tables.settings import Night, Roller, Settings

V = TypeVar("V", bound=Value)


@dataclass(slots=True)
class Choices:
    _departures: dict[str, tuple[Value, Value]] = field(default_factory=dict)
    """By what was chosen: the host's word on it then, and what a gamerunner chose instead."""
    _clocks: dict[AvatarKey, int] = field(default_factory=dict)
    _outfits: dict[AvatarKey, int] = field(default_factory=dict)
    _seed: str = field(default_factory=new_seed)
    _settings: Unstored[Settings] = field(default_factory=Settings)
    _is_news: Unstored[bool] = False

    @property
    def night(self) -> str:
        """The name of the themed night that is loaded, or ""."""
        return self._chosen("night", "")

    @property
    def programme(self) -> Night:
        """That night, or else the venue's usual game."""
        return self._settings.programme(self.night)

    @property
    def billing(self) -> Billing:
        return Billing(self.night, self.programme.mark) if self.night else USUAL

    @property
    def game(self) -> AnyGame:
        return GAMES[self._chosen("game", self.programme.game)]

    @property
    def title(self) -> str:
        return self.programme.look(self.game).title

    @property
    def bots(self) -> int:
        return self._chosen(f"bots.{self.game.key}", 0)

    @property
    def pace(self) -> Pace:
        """The table's pace. Unlike the other choices, it applies to a running match too."""
        return self._chosen("pace", self._settings.pace)

    @property
    def dice(self) -> Roller:
        return self._chosen("dice", self._settings.dice)

    @property
    def seed(self) -> str:
        """The next match's, which is secret until that has ended."""
        return self._seed

    def own_clock(self, avatar: AvatarKey) -> int:
        """The seconds that a gamerunner has given this person for each question, or 0."""
        return self._clocks.get(avatar, 0)

    def paced(self, seconds: int, asked: Iterable[AvatarKey]) -> int:
        """Those who are asked together share the longest clock. An own one never shortens it."""
        seconds *= PACES[self.pace]
        return max([seconds, *map(self.own_clock, asked)]) if self._clocks else seconds

    @property
    def outfits(self) -> Mapping[AvatarKey, int]:
        """The starting counts of clothing that a gamerunner has given; 0 for the usual one."""
        return self._outfits

    def options(self, game: AnyGame) -> dict[str, Value]:
        hosts = self.programme.values(game, {})
        return {name: self._chosen(f"option.{game.key}.{name}", v) for name, v in hosts.items()}

    def setup(self) -> object:
        """The next match's setup. Raises Faults."""
        game, added = self.game, self._settings.animations
        setup = self.programme.setup(game, self.options(game))
        return game.poses.add(setup, added) if game.poses and added else setup

    def departures(self) -> dict[str, Value]:
        """The options of the next game that are not as the host has them."""
        hosts = self.programme.values(self.game, {})
        return {name: v for name, v in self.options(self.game).items() if v != hosts[name]}

    def are_enough(self, people: int) -> bool:
        """Whether so many, and the next game's bots, can play it."""
        return people > 0 and people + self.bots >= self._fewest

    def require_players(self, people: int) -> None:
        if not self.are_enough(people):
            raise Refused("needs_players", least=self._fewest)

    # Changes

    def choose_night(self, name: str) -> None:
        """One of the venue's, or "" for its usual game. Earlier games and options give way."""
        self._drop_night()
        self._choose("night", name if name in self._settings.nights else "")

    def choose_game(self, key: str) -> None:
        self._choose("game", key)

    def choose_option(self, game: AnyGame, name: str, value: Value) -> None:
        self._choose(f"option.{game.key}.{name}", value)

    def choose_bots(self, count: int) -> None:
        self._choose(f"bots.{self.game.key}", count)

    def choose_setting(self, name: Literal["pace", "dice"], value: str) -> None:
        self._choose(name, value)

    def choose_clock(self, avatar: AvatarKey, seconds: int) -> None:
        self._clocks[avatar], self._is_news = seconds, True

    def drop_clock(self, avatar: AvatarKey) -> None:
        self._clocks.pop(avatar, None)

    def choose_outfit(self, avatar: AvatarKey, count: int) -> None:
        self._outfits[avatar], self._is_news = count, True

    def drop_person(self, avatar: AvatarKey) -> None:
        self.drop_clock(avatar)
        self._outfits.pop(avatar, None)

    def choose_seed(self, seed: str = "") -> None:
        """A fresh one, or the one given, which makes the next match repeatable."""
        self._seed = seed or new_seed()

    def take_news(self) -> bool:
        """Whether a gamerunner has chosen anything since the last call."""
        is_news, self._is_news = self._is_news, False
        return is_news

    def follow_host(self, settings: Settings) -> None:
        """Take the host's settings, and drop what they overrule."""
        self._settings, departures = settings, self._departures.items()
        self._departures = {name: d for name, d in departures if d[0] == self._hosts_word(name)}
        if self.night and self.night not in settings.nights:
            self._drop_night()

    def end_evening(self) -> bool:
        """Drop all that gamerunners chose. False if there was nothing."""
        had_any = bool(self._departures or self._clocks or self._outfits)
        self._departures, self._clocks, self._outfits = {}, {}, {}
        return had_any

    @property
    def _fewest(self) -> int:
        return 1 if self.game.fills_with_bots else self.game.players[0]

    def _drop_night(self) -> None:
        """And all that was chosen on top of it."""
        replaced, departures = ("night", "game", "option."), self._departures.items()
        self._departures = {name: d for name, d in departures if not name.startswith(replaced)}

    def _choose(self, name: str, value: Value) -> None:
        self._departures[name], self._is_news = (self._hosts_word(name), value), True

    def _chosen(self, name: str, hosts: V) -> V:
        return cast(V, self._departures[name][1]) if name in self._departures else hosts

    def _hosts_word(self, name: str) -> Value:
        """A value that changes whenever the host chooses this again. No host chooses bots."""
        if name in ("pace", "dice"):
            return cast(str, getattr(self._settings, name))
        return "" if name.startswith("bots.") else self._settings.edition
