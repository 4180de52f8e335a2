"""What is played next: the host's choice, and where a gamerunner has departed from it.

A departure counts until the host chooses that thing again, or `closing` ends the evening.
"""

from typing import Literal, NamedTuple, cast

from bridge.games.game import Value
from bridge.games.registry import GAMES, AnyGame
from bridge.tables.pace import Pace
from bridge.tables.people import AvatarKey
from bridge.tables.records import Snapshot
from bridge.tables.settings import Roller, Settings


class Choices(NamedTuple):
    snapshot: Snapshot
    settings: Settings

    @property
    def game(self) -> AnyGame:
        return GAMES[cast(str, self._chosen("game", self.settings.game))]

    @property
    def bots(self) -> int:
        return cast(int, self._chosen(f"bots.{self.game.key}", 0))

    @property
    def pace(self) -> Pace:
        """The table's pace. Unlike the other choices, it applies to a running match too."""
        return cast(Pace, self._chosen("pace", self.settings.pace))

    @property
    def dice(self) -> Roller:
        return cast(Roller, self._chosen("dice", self.settings.dice))

    def options(self, game: AnyGame) -> dict[str, Value]:
        hosts = self.settings.values(game, {})
        return {name: self._chosen(f"option.{game.key}.{name}", v) for name, v in hosts.items()}

    def setup(self) -> object:
        """The next match's setup. Raises Faults."""
        return self.settings.setup(self.game, self.options(self.game))

    def departures(self) -> dict[str, Value]:
        """The options of the next game that are not as the host has them."""
        hosts = self.settings.values(self.game, {})
        return {name: v for name, v in self.options(self.game).items() if v != hosts[name]}

    def choose_game(self, key: str) -> None:
        self._choose("game", key)

    def choose_option(self, game: AnyGame, name: str, value: Value) -> None:
        self._choose(f"option.{game.key}.{name}", value)

    def choose_bots(self, count: int) -> None:
        self._choose(f"bots.{self.game.key}", count)

    def choose_setting(self, name: Literal["pace", "dice"], value: str) -> None:
        self._choose(name, value)

    def choose_clock(self, avatar: AvatarKey, seconds: int) -> None:
        """0 takes it away."""
        self.snapshot.clocks.pop(avatar, None)
        if seconds:
            self.snapshot.clocks[avatar] = seconds
        self.snapshot.quiet_since = None

    def follow_host(self) -> None:
        """Drop what the host has overruled, or it would count again if they changed back."""
        departures = self.snapshot.departures
        for name in [n for n, (was, _) in departures.items() if was != self._hosts_word(n)]:
            del departures[name]

    def _choose(self, name: str, value: Value) -> None:
        self.snapshot.departures[name] = self._hosts_word(name), value
        self.snapshot.quiet_since = None

    def _chosen(self, name: str, hosts: Value) -> Value:
        departure = self.snapshot.departures.get(name)
        return departure[1] if departure and departure[0] == self._hosts_word(name) else hosts

    def _hosts_word(self, name: str) -> Value:
        """A value that changes whenever the host chooses this again. No host chooses bots."""
        if name in ("pace", "dice"):
            return cast(str, getattr(self.settings, name))
        return "" if name.startswith("bots.") else self.settings.edition
