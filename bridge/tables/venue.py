"""A venue: its settings, and what it remembers of people from game to game.

The database owns it. A `Venue` is a copy that never changes, and is replaced by a newer one.
"""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from bridge.games.rules import EVERY_KIND
from bridge.store import giveaways, posts, scores, tickets, venues
from bridge.store.database import Database, Statement
from bridge.tables import codes
from bridge.tables.people import AvatarKey, Person, Terms
from bridge.tables.records import codec, dump
from bridge.tables.settings import Settings
from bridge.text.names import same_username
from bridge.text.wording import ENGLISH, best_language

LOGIN_LINK_SECONDS = 3600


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
    listed: bool | None = None
    """Whether they have chosen to be named in the season's table; None until they are asked."""
    agreed: Terms | None = None
    """What they last joined on."""

    @property
    def is_in_season(self) -> bool:
        return bool(self.listed) and not (self.unnamed or self.banned)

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
    tallies: Sequence[scores.TallyRow] = ()
    """Those of the latest season in which anyone has played."""
    is_gift: bool = False
    """Whether a giveaway board made it. Only such a venue has a ration, a room and an end."""
    is_full: bool = False
    """No game starts."""
    overflows: bool = False
    """No game goes on."""
    expires: float = 0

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

    @property
    def is_public(self) -> bool:
        """Whether its players' names go on the web."""
        return bool(self.settings.pages or self.sites)

    def banned(self) -> dict[AvatarKey, str]:
        """Names by avatar."""
        return {avatar: member.name for avatar, member in self.members.items() if member.banned}


class Members:
    """A table's copy of its venue, and the changes that the table makes to the venue's members.

    Each change is queued in `writes`, and shows in the copy at once. The venue's other tables get
    it from the database.
    """

    def __init__(self, venue: Venue, writes: list[Statement]) -> None:
        self.venue, self._writes = venue, writes
        self.has_news = True
        """Whether the table has yet to take up the copy's bans and personal choices."""
        self._askers: dict[AvatarKey, Person] = {}

    def take(self, venue: Venue) -> None:
        self.has_news |= venue is not self.venue
        self.venue = venue

    def note_news(self) -> None:
        self.has_news = True

    def take_news(self) -> bool:
        had_news, self.has_news = self.has_news, False
        return had_news

    def ask_for_record(self, who: Person) -> None:
        self._askers[who.avatar] = who

    def take_askers(self) -> list[Person]:
        """Who is owed their own record, which only the database has."""
        askers, self._askers = self._askers, {}
        return list(askers.values())

    def enrol(self, who: Person, now: float) -> None:
        """Remember their name."""
        self._save(who, self._of(who), now)

    def add_tokens(self, who: Person, count: int, now: float) -> None:
        member = replace(self._of(who), tokens=max(0, self._of(who).tokens + count))
        self._save(who, member, now, venues.add_tokens(self.venue.id, who.avatar, count))

    def set_banned(self, who: Person, banned: bool, now: float) -> None:
        saving = venues.set_banned(self.venue.id, who.avatar, banned)
        self._save(who, replace(self._of(who), banned=banned), now, saving)

    def set_kinds(self, who: Person, answers: Mapping[str, bool], now: float) -> None:
        """Save a member's yes or no to these kinds of pose, and keep their other answers."""
        kinds = {**self._of(who).kinds, **answers}
        saving = venues.set_accepts(self.venue.id, who.avatar, json.dumps(kinds))
        self._save(who, replace(self._of(who), kinds=kinds), now, saving)

    def set_language(self, who: Person, language: str, now: float) -> None:
        saving = venues.set_language(self.venue.id, who.avatar, language)
        self._save(who, replace(self._of(who), language=language), now, saving)

    def set_unnamed(self, who: Person, unnamed: bool, now: float) -> None:
        member = self._of(who)
        if member.unnamed is not unnamed and not member.is_being_forgotten:
            member = replace(member, unnamed=unnamed, todo=venues.HIDE if unnamed else "")
            self._save(who, member, now, venues.set_unnamed(self.venue.id, who.avatar, unnamed))

    def set_listed(self, who: Person, listed: bool, now: float) -> None:
        if not self._of(who).is_being_forgotten:
            saving = venues.set_listed(self.venue.id, who.avatar, listed)
            self._save(who, replace(self._of(who), listed=listed), now, saving)

    def note_agreement(self, who: Person, now: float) -> None:
        """Remember the terms that they have joined on."""
        if self._of(who).agreed != who.terms:
            saving = venues.set_agreed(self.venue.id, who.avatar, dump(who.terms))
            self._save(who, replace(self._of(who), agreed=who.terms), now, saving)

    def note_result(self, now: float) -> None:
        """A win or its undoing has changed the season, which the venue's boards show."""
        self.take(replace(self.venue))
        self._writes.append(venues.touch(self.venue.id, now))

    def forget(self, who: Person, now: float) -> None:
        """Each of the venue's tables then forgets them too, and `finish_change` ends it."""
        left = Member(banned=self._of(who).banned, todo=venues.FORGET)
        self._put(who, left, now, *venues.begin_forgetting(self.venue.id, who.avatar, who.username))

    def issue_login(self, now: float) -> str:
        """The secret of a link to the host's page that works once."""
        secret = secrets.token_urlsafe(24)
        self._writes += tickets.issue("invite", secret, self.venue.id, now, LOGIN_LINK_SECONDS)
        return secret

    def _of(self, who: Person) -> Member:
        return self.venue.member(who.avatar)

    def _save(self, who: Person, member: Member, now: float, *saving: Statement) -> None:
        enrolling = venues.enrol(self.venue.id, who.avatar, who.name)
        self._put(who, replace(member, name=who.name), now, enrolling, *saving)

    def _put(self, who: Person, member: Member, now: float, *saving: Statement) -> None:
        self.take(replace(self.venue, members={**self.venue.members, who.avatar: member}))
        self._writes += [*saving, venues.touch(self.venue.id, now)]


async def finish_change(db: Database, venue_id: str, member: venues.MemberRow, now: float) -> None:
    """Call once every table has taken up the member's `todo`. Raises Conflict."""
    saving = [*venues.finish(venue_id, member), venues.touch(venue_id, now)]
    if member.username and (row := await venues.get(db, venue_id)):
        settings = Settings.model_validate_json(row.settings)
        others = [name for name in settings.runners if not same_username(name, member.username)]
        if others != settings.runners:
            settings.runners = others
            saving.append(venues.update(row, row.name, settings.model_dump_json()))
    await db.commit(saving)
    if member.todo == venues.FORGET:
        await db.scrub()


async def read_venue(db: Database, venue_id: str) -> Venue | None:
    row = await venues.get(db, venue_id)
    if row is None:
        return None
    members = {AvatarKey(m.avatar): _read_member(m) for m in await venues.members(db, venue_id)}
    settings, sites = Settings.model_validate_json(row.settings), posts.live_sites(db, venue_id)
    gift = await giveaways.gift(db, venue_id)
    return Venue(
        venue_id,
        row.name,
        settings,
        members,
        await sites,
        row.revision,
        await settings.load_files(),
        await _latest_tallies(db, venue_id, settings),
        *((True, gift.is_full, gift.overflows, gift.expires) if gift else ()),
    )


async def _latest_tallies(db: Database, venue: str, settings: Settings) -> list[scores.TallyRow]:
    if (began := await scores.latest_evening(db, venue)) is None:
        return []
    season = settings.season_at(began)
    return await scores.named_between(db, venue, *season.span(settings.time_zone))


def _read_member(row: venues.MemberRow) -> Member:
    return Member(
        row.name,
        row.tokens,
        bool(row.banned),
        json.loads(row.accepts or "{}"),
        None if row.unnamed is None else bool(row.unnamed),
        row.language,
        row.todo,
        None if row.listed is None else bool(row.listed),
        _read_terms(row.agreed),
    )


@lru_cache(maxsize=256)  # Most of a venue's members have the same.
def _read_terms(saved: str) -> Terms | None:
    return codec(Terms).validate_json(saved) if saved else None


async def create_venue(
    db: Database, name: str, now: float, settings: Settings | None = None
) -> str:
    venue_id = codes.new_id()
    saved = (settings or Settings()).model_dump_json()
    await db.commit([venues.create(venue_id, name, saved, now)])
    return venue_id
