"""Changes that a table makes to its venue's members.

Each queues its statements, and gives the table a copy of the venue that has the change already.
The venue's other tables get it from the database.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from bridge.store import venues
from bridge.store.database import Database, Statement
from bridge.tables.people import AvatarKey, Person
from bridge.tables.settings import Settings
from bridge.tables.venue import Member, Venue
from bridge.text.names import same_username


class Writer(Protocol):
    """The part of a table that this needs."""

    venue: Venue
    writes: list[Statement]


def enrol(table: Writer, who: Person, now: float) -> None:
    """Remember their name."""
    _save(table, who, table.venue.member(who.avatar), now)


def add_tokens(table: Writer, who: Person, count: int, now: float) -> None:
    member = table.venue.member(who.avatar)
    saving = venues.add_tokens(table.venue.id, who.avatar, count)
    _save(table, who, replace(member, tokens=max(0, member.tokens + count)), now, saving)


def set_banned(table: Writer, who: Person, banned: bool, now: float) -> None:
    saving = venues.set_banned(table.venue.id, who.avatar, banned)
    _save(table, who, replace(table.venue.member(who.avatar), banned=banned), now, saving)


def set_kinds(table: Writer, who: Person, answers: Mapping[str, bool], now: float) -> None:
    """Save a member's yes or no to these kinds of pose, and keep their other answers."""
    member = table.venue.member(who.avatar)
    kinds = {**member.kinds, **answers}
    saving = venues.set_accepts(table.venue.id, who.avatar, json.dumps(kinds))
    _save(table, who, replace(member, kinds=kinds), now, saving)


def set_language(table: Writer, who: Person, language: str, now: float) -> None:
    saving = venues.set_language(table.venue.id, who.avatar, language)
    _save(table, who, replace(table.venue.member(who.avatar), language=language), now, saving)


def set_unnamed(table: Writer, who: Person, unnamed: bool, now: float) -> None:
    member = table.venue.member(who.avatar)
    if member.unnamed is not unnamed and not member.is_being_forgotten:
        member = replace(member, unnamed=unnamed, todo=venues.HIDE if unnamed else "")
        _save(table, who, member, now, venues.set_unnamed(table.venue.id, who.avatar, unnamed))


def forget(table: Writer, who: Person, now: float) -> None:
    """Each of the venue's tables then forgets them too, and `finish` ends it."""
    left = Member(banned=table.venue.member(who.avatar).banned, todo=venues.FORGET)
    saving = venues.begin_forgetting(table.venue.id, who.avatar, who.username)
    _replace(table, who.avatar, left, now, *saving)


async def finish(db: Database, venue_id: str, member: venues.MemberRow, now: float) -> None:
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


def _save(table: Writer, who: Person, member: Member, now: float, *saving: Statement) -> None:
    enrolling = venues.enrol(table.venue.id, who.avatar, who.name)
    _replace(table, who.avatar, replace(member, name=who.name), now, enrolling, *saving)


def _replace(
    table: Writer, avatar: AvatarKey, member: Member, now: float, *saving: Statement
) -> None:
    venue = table.venue
    table.venue = replace(venue, members={**venue.members, avatar: member})
    table.writes += [*saving, venues.touch(venue.id, now)]
