"""Private links to a table: a player's seat, and a gamerunner's console.

A link opens in one browser, once. The table keeps only hashes of the link's secret and of that
browser's cookie.
"""

import secrets
from dataclasses import replace

from bridge.games.rules import Refused
from bridge.tables.dice import seal
from bridge.tables.people import AvatarKey, Person
from bridge.tables.records import PageKind, PrivatePage
from bridge.tables.table import Table

LINK_SECONDS = 600


def issue(table: Table, kind: PageKind, who: Person, now: float) -> str:
    """A new link's secret. It replaces their unopened link of this kind."""
    page = PrivatePage(kind, replace(who), now + LINK_SECONDS)
    if not _is_allowed(table, page):
        raise Refused("not_playing" if kind == "seat" else "runners_only")
    _drop_like(table, page)
    secret = secrets.token_urlsafe(18)
    table.snapshot.pages[seal(secret)] = page
    return secret


def find(table: Table, secret: str, now: float) -> PrivatePage | None:
    """The page of a link that has not ended, opened or not."""
    page = table.snapshot.pages.get(seal(secret))
    return page if page and _is_alive(table, page, now) else None


def is_open_in(page: PrivatePage, browser: str) -> bool:
    return page.browser == seal(browser)


def claim(table: Table, secret: str, browser: str, now: float) -> None:
    """Give an unopened link to this browser, and end the page that it replaces."""
    page = find(table, secret, now)
    if page and not page.browser:
        opened = replace(page, browser=seal(browser))
        _drop_like(table, opened)
        table.snapshot.pages[seal(secret)] = opened


def reader(table: Table, page: PrivatePage) -> Person:
    """The page's person, as the table last knew them."""
    avatar = page.who.avatar
    return table.party.get(avatar) or table.seen.get(avatar) or page.who


def prune(table: Table, now: float) -> None:
    """Call after each change, so that a page stays dead when its person joins again."""
    pages = table.snapshot.pages
    for key in [key for key, page in pages.items() if not _is_alive(table, page, now)]:
        del pages[key]


def forget(table: Table, avatar: AvatarKey) -> None:
    pages = table.snapshot.pages
    table.snapshot.pages = {key: page for key, page in pages.items() if page.who.avatar != avatar}


def _is_alive(table: Table, page: PrivatePage, now: float) -> bool:
    return bool(page.browser or now <= page.expires) and _is_allowed(table, page)


def _is_allowed(table: Table, page: PrivatePage) -> bool:
    avatar = page.who.avatar
    if not table.venue.settings.pages or table.venue.member(avatar).banned:
        return False
    return avatar in table.party if page.kind == "seat" else table.is_runner(page.who)


def _drop_like(table: Table, new: PrivatePage) -> None:
    """Drop what `new` replaces: a person has one page and one unopened link of each kind."""

    def place(page: PrivatePage) -> tuple[AvatarKey, PageKind, bool]:
        return page.who.avatar, page.kind, bool(page.browser)

    pages = table.snapshot.pages
    table.snapshot.pages = {key: page for key, page in pages.items() if place(page) != place(new)}
