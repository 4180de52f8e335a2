"""Who has paused, and who may end it."""

from dataclasses import dataclass, field
from typing import Literal

from bridge.games.rules import Refused
from bridge.tables.people import NOBODY, AvatarKey, Person

OPEN_AFTER = 120
"""Seconds after the last PAUSE from which any player may resume."""

MAX_HOLDERS = 40


@dataclass(slots=True)
class Pause:
    holders: dict[AvatarKey, str] = field(default_factory=dict)
    """Names by avatar. NOBODY holds the pause of those who were banned or forgotten."""
    latest: float = 0.0
    restored: Literal["", "untold", "told"] = ""
    """Set while the pause is for a restore, with whether the players have heard why."""

    def hold(self, who: Person, now: float) -> bool:
        """False if they had paused already."""
        self.latest = now
        if who.avatar in self.holders or len(self.holders) >= MAX_HOLDERS:
            return False
        self.holders[who.avatar] = who.name
        return True

    def orphan(self, avatar: AvatarKey) -> None:
        """Their pause stays, so that play doesn't start unannounced, but is no longer theirs."""
        if self.holders.pop(avatar, None) is not None:
            self.holders[NOBODY] = ""

    def clear(self) -> None:
        self.holders.clear()
        self.restored = ""

    def may_end(self, now: float, *, runner: bool, player: bool) -> bool:
        """Whether such a person may end everyone's pause."""
        return runner or (player and (not self.holders or now - self.latest >= OPEN_AFTER))

    def release(self, who: Person, now: float, *, runner: bool, player: bool) -> None:
        if self.may_end(now, runner=runner, player=player):
            self.clear()
        elif who.avatar in self.holders:
            del self.holders[who.avatar]
        elif self.holders:
            raise Refused("pause_held")
        else:
            raise Refused("players_only")
