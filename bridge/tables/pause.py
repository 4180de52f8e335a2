"""Who has paused, and who may end it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bridge.games.rules import Refused
from bridge.tables.people import NOBODY, AvatarKey, Person

OPEN_AFTER = 120
"""Seconds after the last PAUSE from which any player may resume."""

MAX_HOLDERS = 40


@dataclass(slots=True)
class Pause:
    _holders: dict[AvatarKey, str] = field(default_factory=dict)
    _latest: float = 0.0
    _restored: Literal["", "untold", "told"] = ""
    """Set while the pause is for a restore, with whether the players have heard why."""

    @property
    def holders(self) -> Mapping[AvatarKey, str]:
        """Names by avatar. NOBODY holds the pause of those who were banned or forgotten."""
        return self._holders

    @property
    def latest(self) -> float:
        """When the latest PAUSE was said."""
        return self._latest

    @property
    def is_for_restore(self) -> bool:
        return bool(self._restored)

    def may_end(self, now: float, *, runner: bool, player: bool) -> bool:
        """Whether such a person may end everyone's pause."""
        return runner or (player and (not self._holders or now - self._latest >= OPEN_AFTER))

    def hold(self, who: Person, now: float) -> bool:
        """False if they had paused already."""
        self._latest = now
        if who.avatar in self._holders or len(self._holders) >= MAX_HOLDERS:
            return False
        self._holders[who.avatar] = who.name
        return True

    def hold_for_restore(self) -> None:
        self._holders[NOBODY], self._restored = "", "untold"

    def take_restore_news(self, now: float) -> bool:
        """True once after a restore has paused the table. Its pause counts from then."""
        if self._restored != "untold":
            return False
        self._restored, self._latest = "told", now
        return True

    def orphan(self, avatar: AvatarKey) -> None:
        """Their pause stays, so that play doesn't start unannounced, but is no longer theirs."""
        if self._holders.pop(avatar, None) is not None:
            self._holders[NOBODY] = ""

    def release(self, who: Person, now: float, *, runner: bool, player: bool) -> None:
        if self.may_end(now, runner=runner, player=player):
            self.clear()
        elif who.avatar in self._holders:
            del self._holders[who.avatar]
        else:
            raise Refused("pause_held" if self._holders else "players_only")

    def clear(self) -> None:
        self._holders, self._restored = {}, ""

    def postpone(self, lost: float, now: float) -> None:
        self._latest = min(self._latest + lost, now)
