"""A venue: its settings, and what it remembers of people from game to game.

The database owns it. What is here is a copy that never changes, and is replaced by a newer one.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bridge.games.rules import EVERY_KIND
from bridge.store import posts, venues
from bridge.store.database import Database
from bridge.tables import codes
from bridge.tables.people import AvatarKey
from bridge.tables.settings import Settings
from bridge.text.wording import ENGLISH, best_language


@dataclass(frozen=True, slots=True)
class Member:
    name: str = ""
    tokens: int = 0
    banned: bool = False
    kinds: Mapping[str, bool] = field(default_factory=dict)
    """Their yes or no to each kind of pose that they have seen. EVERY_KIND answers for the rest."""
    unnamed: bool | None = None
    """Whether their name stays off the web; None until they say."""
    language: str = ""
    """The one that they chose, if any."""
    todo: str = ""
    """A change that some of the venue's tables may not have taken up yet."""

    @property
    def is_being_forgotten(self) -> bool:
        return self.todo == venues.FORGET

    def accepted(self, offered: Mapping[str, bool]) -> list[str]:
        """Those of the kinds on offer that they accept. `offered` has each kind's default."""
        return [
            kind
            for kind, default in offered.items()
            if self.kinds.get(kind, self.kinds.get(EVERY_KIND, default))
        ]


_STRANGER = Member()


@dataclass(frozen=True)
class Venue:
    id: str
    name: str = ""
    settings: Settings = field(default_factory=Settings)
    members: Mapping[AvatarKey, Member] = field(default_factory=dict)
    sites: int = 0
    """How many sites can be posted to."""
    revision: int = 0
    """The database adds one with every change."""
    files: Sequence[object] = field(default=(), compare=False)
    """Its own files, held so that no table has to read one."""

    def member(self, avatar: AvatarKey) -> Member:
        return self.members.get(avatar, _STRANGER)

    @cached_property
    def unfinished(self) -> list[AvatarKey]:
        """The members who have a `todo`."""
        return [avatar for avatar, member in self.members.items() if member.todo]

    @cached_property
    def language(self) -> str:
        """The language of open chat."""
        return best_language(self.settings.language) or ENGLISH

    def banned(self) -> dict[AvatarKey, str]:
        """Names by avatar."""
        return {avatar: member.name for avatar, member in self.members.items() if member.banned}


async def read_venue(db: Database, venue_id: str) -> Venue | None:
    row = await venues.get(db, venue_id)
    if row is None:
        return None
    members = {AvatarKey(m.avatar): _read_member(m) for m in await venues.members(db, venue_id)}
    settings, sites = Settings.model_validate_json(row.settings), posts.live_sites(db, venue_id)
    return Venue(
        venue_id,
        row.name,
        settings,
        members,
        await sites,
        row.revision,
        await settings.load_files(),
    )


def _read_member(row: venues.MemberRow) -> Member:
    kinds, unnamed = _read_kinds(row.accepts), None if row.unnamed is None else bool(row.unnamed)
    return Member(row.name, row.tokens, bool(row.banned), kinds, unnamed, row.language, row.todo)


def _read_kinds(saved: str | None) -> dict[str, bool]:
    kinds: dict[str, bool] | list[str] = json.loads(saved or "{}")
    if isinstance(kinds, list):
        # Release 1 kept only the accepted kinds, so any other may have been refused.
        return {EVERY_KIND: False} | dict.fromkeys(kinds, True)
    return kinds


async def create_venue(
    db: Database, name: str, now: float, settings: Settings | None = None
) -> str:
    venue_id = codes.new_id()
    saved = (settings or Settings()).model_dump_json()
    await db.commit([venues.create(venue_id, name, saved, now)])
    return venue_id
