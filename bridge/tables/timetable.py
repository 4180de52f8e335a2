"""How far a table has followed its venue's weekly nights."""

import math
from dataclasses import dataclass

from bridge.tables.records import Unstored
from bridge.tables.settings import Settings

EARLY_SECONDS = 3600
"""A themed night is loaded this long before it starts, for those who come early."""


@dataclass(slots=True)
class Timetable:
    _loaded: tuple[float, str] | None = None
    """The start and name of the themed night that it last loaded."""
    _settings: Unstored[Settings | None] = None
    _due: Unstored[float] = math.inf

    def is_due(self, now: float) -> bool:
        """Whether a night has opened, started or ended since `follow`."""
        return now >= self._due

    def follow(self, settings: Settings, now: float) -> str:
        """The name of a themed night that is now to be loaded, or "". Each is given once."""
        if settings is self._settings and not self.is_due(now):
            return ""
        self._settings, self._due = settings, math.inf
        if (fixture := settings.next_fixture(now)) is None:
            return ""
        opens, wanted = fixture.starts - EARLY_SECONDS, (fixture.starts, fixture.night)
        self._due = min(when for when in (opens, fixture.starts, fixture.ends) if when > now)
        if now < opens or wanted == self._loaded:
            return ""
        self._loaded = wanted
        return fixture.night

    def end_evening(self) -> None:
        """A new evening within a night's hours gets that night again."""
        self._loaded = self._settings = None
