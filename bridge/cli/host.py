"""`invite` and `pair`: links for a host and for a board."""

from __future__ import annotations

import argparse
import asyncio
import difflib
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from bridge.cli import common
from bridge.cli.common import add_store_arguments, store_url
from bridge.clock import Clock
from bridge.store import addresses, giveaways, venues
from bridge.store.connect import is_postgres, open_database, sqlite_path
from bridge.store.database import StoreError

if TYPE_CHECKING:
    from bridge.store.database import Database

NEAR = "http://127.0.0.1:8080"
MAX_NAMED = 30

_NO_VENUE = "There is no venue yet. To make one, run invite with its name."


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    invite = commands.add_parser("invite", help="print a login link, for a new venue or an old")
    invite.add_argument(
        "venue",
        metavar="VENUE",
        nargs="?",
        help="its name or id, needed if there are several; a new name makes a venue",
    )
    invite.set_defaults(run=partial(with_data, _invite))
    pair = commands.add_parser("pair", help="print a link that pairs one board")
    pair.add_argument("venue", metavar="VENUE", nargs="?", help="needed if there are several")
    pair.set_defaults(run=partial(with_data, _pair))
    for parser in (invite, pair):
        parser.add_argument(
            "--url",
            type=address,
            metavar="BASE",
            help="the bridge's address (default: the venue's own, else where serve last ran)",
        )
        add_store_arguments(parser)


def address(text: str) -> str:
    from bridge.doctor import read_address

    try:
        return read_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def has_data(args: argparse.Namespace) -> bool:
    url = store_url(args)
    return is_postgres(url) or bool((path := sqlite_path(url)) and path.exists())


def with_data(
    command: Callable[[Database, argparse.Namespace], Awaitable[None]], args: argparse.Namespace
) -> int:
    async def run() -> None:
        db = await open_database(store_url(args))
        try:
            await command(db, args)
        finally:
            await db.close()

    if not has_data(args):
        missing = f"There is no data at {store_url(args)}."
        if (
            command is not _invite
            or not args.venue
            or not _may(f"{missing} Start a new database there?")
        ):
            raise StoreError(f"{missing} Run this where serve runs, with the same --data.")
        _say(f"Starting a new database at {store_url(args)}. Serve from the same one.")
    asyncio.run(run())
    return 0


async def _invite(db: Database, args: argparse.Namespace) -> None:
    from bridge.web.host.logins import new_invite

    if args.venue is not None and not await _find(db, args.venue):
        venue, name = await _make_venue(db, args.venue, await _own(db))
    else:
        venue, name, *_ = await choose(db, args.venue)
    base, *others = [args.url] if args.url else await bases(db, venue)
    link = await new_invite(db, venue, base, Clock().now())
    _say(f"This link opens the page of {name}. It works once, within a day.")
    print(link)
    for other in others:
        _say(f"If that address does not answer, put {other} in place of {base}.")


async def _make_venue(db: Database, typed: str, known: list[venues.VenueRow]) -> tuple[str, str]:
    """Returns its id and name."""
    from bridge.tables.venue import create_venue
    from bridge.web.host.logins import read_name

    try:
        name = read_name(typed)
    except ValueError as error:
        raise StoreError(str(error)) from None
    if known:
        near = difflib.get_close_matches(name, [venue.name for venue in known], 1)
        hint = f"The nearest is {near[0]}." if near else f"Here are: {_names(known)}."
        if not _may(f"No venue is called {name}. {hint}\nMake a new, empty venue?"):
            raise StoreError("No venue was made.")
    venue = await create_venue(db, name, Clock().now())
    _say(f"Made a new venue, {name}." + (f" Already here: {_names(known)}." if known else ""))
    return venue, name


async def _pair(db: Database, args: argparse.Namespace) -> None:
    from bridge.doctor import check_address
    from bridge.inworld.switchboard import CODE_SECONDS, Switchboard

    venue = await choose(db, args.venue)
    base = args.url or (await bases(db, venue.id))[0]
    for finding in check_address(base):
        _say(f"{finding.problem} Give another address with --url.")
    _say(f"Touch the board as its owner and paste this, within {CODE_SECONDS // 60} minutes.")
    print(f"{base}/pair/{await Switchboard(db, Clock()).new_code(venue.id)}")


async def choose(db: Database, wanted: str | None) -> venues.VenueRow:
    """The venue of this name or id, or with none given the only one. Raises StoreError."""
    own = await _own(db)
    found = await _find(db, wanted) if wanted else own
    if len(found) == 1:
        return found[0]
    if wanted and found:
        ids = ", ".join(venue.id for venue in found)
        raise StoreError(f"Several venues have that name. Give one's id: {ids}.")
    hint = f"Name one of these venues: {_names(own)}." if own else _NO_VENUE
    if await giveaways.every_gift(db):
        hint += " For one that a giveaway board made, give the id that `venues` lists."
    raise StoreError(hint)


async def _own(db: Database) -> list[venues.VenueRow]:
    not_given = set(await giveaways.not_given(db))
    return [venue for venue in await venues.every(db) if venue.id in not_given]


async def _find(db: Database, wanted: str) -> list[venues.VenueRow]:
    """Strangers name the venues that giveaway boards make, so those are found only by id."""
    name = " ".join(wanted.casefold().split())
    if by_id := await venues.get(db, name):
        return [by_id]
    return [venue for venue in await _own(db) if venue.name.casefold() == name]


async def bases(db: Database, venue: str) -> list[str]:
    """The venue's own address, unless it failed when tried, and then where `serve` last ran."""
    from bridge.doctor import address_in_use
    from bridge.tables.settings import Settings

    row = await venues.get(db, venue)
    saved = Settings.model_validate_json(row.settings).address if row else ""
    tried, served = await addresses.get(db, venue), await addresses.get(db, addresses.SERVED)
    if tried and tried.trouble and tried.address == saved:
        saved = ""
    known = [saved or await address_in_use(db, venue), served.address if served else ""]
    return list(dict.fromkeys(filter(None, known))) or [NEAR]


def _names(known: list[venues.VenueRow]) -> str:
    more = f" and {len(known) - MAX_NAMED} more" if len(known) > MAX_NAMED else ""
    return ", ".join(venue.name for venue in known[:MAX_NAMED]) + more


def _may(question: str) -> bool:
    """A person is asked first. A script is taken at its word."""
    return not common.is_attended() or common.agrees(question)


def _say(text: str) -> None:
    """Only the link goes to standard output, so that a script can take it."""
    print(text, file=sys.stderr)
