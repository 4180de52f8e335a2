"""A venue: its settings, and what it remembers of people from game to game."""

import json
from dataclasses import dataclass, field

from bridge.store import posts, venues
from bridge.store.database import Database, Statement
from bridge.tables import codes
from bridge.tables.people import Person
from bridge.tables.settings import Settings


@dataclass(slots=True)
class Member:
    name: str = ""
    tokens: int = 0
    banned: bool = False
    accepts: tuple[str, ...] | None = None


@dataclass
class Venue:
    """Shared by the venue's tables. A change returns the statements that save it."""

    id: str
    name: str = ""
    settings: Settings = field(default_factory=Settings)
    members: dict[str, Member] = field(default_factory=dict)
    sites: int = 0
    revision: int = -1
    changes: int = 0
    """Goes up whenever anything here may have changed, saved or not."""

    async def read(self, db: Database) -> bool:
        """Catch up with the database. False if there is no such venue."""
        row = await venues.get(db, self.id)
        if row is None:
            return False
        members = await venues.members(db, self.id)
        self.sites = await posts.live_sites(db, self.id)
        self.name, self.revision = row.name, row.revision
        self.settings = Settings.model_validate_json(row.settings)
        self.members = {
            m.avatar: Member(
                m.name,
                m.tokens,
                bool(m.banned),
                None if m.accepts is None else tuple(json.loads(m.accepts)),
            )
            for m in members
        }
        self.changes += 1
        return True

    def member(self, avatar: str) -> Member:
        return self.members.get(avatar) or Member()

    def banned(self) -> dict[str, str]:
        """Names by avatar."""
        return {avatar: member.name for avatar, member in self.members.items() if member.banned}

    def add_tokens(self, who: Person, count: int, now: float) -> list[Statement]:
        member = self._enrol(who)
        member.tokens = max(0, member.tokens + count)
        return self._saving(who, now, venues.add_tokens(self.id, who.avatar, count))

    def set_banned(self, who: Person, banned: bool, now: float) -> list[Statement]:
        self._enrol(who).banned = banned
        return self._saving(who, now, venues.set_banned(self.id, who.avatar, banned))

    def set_accepts(self, who: Person, kinds: tuple[str, ...], now: float) -> list[Statement]:
        self._enrol(who).accepts = kinds
        return self._saving(who, now, venues.set_accepts(self.id, who.avatar, json.dumps(kinds)))

    def forget(self, avatar: str, now: float) -> list[Statement]:
        if self.members.pop(avatar, Member()).banned:
            self.members[avatar] = Member(banned=True)
        self.changes += 1
        return [*venues.forget(self.id, avatar), venues.touch(self.id, now)]

    def _enrol(self, who: Person) -> Member:
        member = self.members.setdefault(who.avatar, Member())
        member.name = who.name
        self.changes += 1
        return member

    def _saving(self, who: Person, now: float, change: Statement) -> list[Statement]:
        return [venues.enrol(self.id, who.avatar, who.name), change, venues.touch(self.id, now)]


async def create_venue(
    db: Database, name: str, now: float, settings: Settings | None = None
) -> str:
    venue_id = codes.new_id()
    saved = (settings or Settings()).model_dump_json()
    await db.commit([venues.create(venue_id, name, saved, now)])
    return venue_id
