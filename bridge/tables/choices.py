"""What is played next: the host's choice, and where a gamerunner has departed from it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.tables.pace import Pace
from bridge.tables.records import Snapshot
from bridge.tables.settings import Roller, Settings


class Choices(NamedTuple):
    snapshot: Snapshot
    settings: Settings

    @property
    def game(self) -> AnyGame:
        return GAMES[(self._departs and self.snapshot.game) or self.settings.game]

    @property
    def bots(self) -> int:
        return self.snapshot.bots if self.snapshot.bots_for in ("", self.game.key) else 0

    @property
    def pace(self) -> Pace:
        """The table's pace. Unlike the other choices, it applies to a running match too."""
        return cast(Pace, self._setting("pace"))

    @property
    def dice(self) -> Roller:
        return cast(Roller, self._setting("dice"))

    def options(self, game: AnyGame) -> dict[str, Value]:
        return self.settings.values(game, self._changes(game))

    def setup(self) -> object:
        """The next match's setup. Raises Faults."""
        return self.settings.setup(self.game, self._changes(self.game))

    def departures(self) -> dict[str, Value]:
        """The options of the next game that are not as the host has them."""
        hosts = self.settings.values(self.game, {})
        return {name: v for name, v in self.options(self.game).items() if v != hosts[name]}

    def choose_game(self, key: str) -> None:
        self._depart()
        self.snapshot.game = key

    def choose_option(self, game: AnyGame, name: str, value: Value) -> None:
        self._depart()
        self.snapshot.options.setdefault(game.key, {})[name] = value

    def choose_bots(self, count: int) -> None:
        self.snapshot.bots, self.snapshot.bots_for = count, self.game.key

    def choose_setting(self, name: Literal["pace", "dice"], value: str) -> None:
        self.snapshot.departures[name] = getattr(self.settings, name), value

    def follow_host(self) -> None:
        """A gamerunner's choice of a setting counts until the host changes that setting."""
        departures = self.snapshot.departures
        for name in [n for n, (was, _) in departures.items() if was != getattr(self.settings, n)]:
            del departures[name]

    def _setting(self, name: str) -> str:
        hosts: str = getattr(self.settings, name)
        was, chosen = self.snapshot.departures.get(name, (hosts, hosts))
        return chosen if was == hosts else hosts

    @property
    def _departs(self) -> bool:
        """Whether a gamerunner's choices still count. They end when the host chooses again."""
        return self.snapshot.edition == self.settings.edition

    def _changes(self, game: AnyGame) -> Mapping[str, Value]:
        return self.snapshot.options.get(game.key, {}) if self._departs else {}

    def _depart(self) -> None:
        if not self._departs:
            self.snapshot.edition = self.settings.edition
            self.snapshot.game, self.snapshot.options = "", {}
