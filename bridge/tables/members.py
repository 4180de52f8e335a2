"""Changes that a table makes to its venue's members.

Each queues its statements, and gives the table a copy of the venue that has the change already.
The venue's other tables get it from the database.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from bridge.store import venues
from bridge.store.database import Statement
from bridge.tables.people import AvatarKey, Person
from bridge.tables.venue import Member, Venue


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
    """Their answers to other kinds stay as they are."""
    member = table.venue.member(who.avatar)
    kinds = {**member.kinds, **answers}
    saving = venues.set_accepts(table.venue.id, who.avatar, json.dumps(kinds))
    _save(table, who, replace(member, kinds=kinds), now, saving)


def forget(table: Writer, avatar: AvatarKey, now: float) -> None:
    """A ban stays, as a bare key."""
    left = Member(banned=table.venue.member(avatar).banned)
    _replace(table, avatar, left, now, *venues.forget(table.venue.id, avatar))


def _save(table: Writer, who: Person, member: Member, now: float, *saving: Statement) -> None:
    enrolling = venues.enrol(table.venue.id, who.avatar, who.name)
    _replace(table, who.avatar, replace(member, name=who.name), now, enrolling, *saving)


def _replace(
    table: Writer, avatar: AvatarKey, member: Member, now: float, *saving: Statement
) -> None:
    venue = table.venue
    table.venue = replace(venue, members={**venue.members, avatar: member})
    table.writes += [*saving, venues.touch(venue.id, now)]
