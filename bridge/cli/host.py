"""`invite` and `pair`: links for a host and for a board."""

from __future__ import annotations

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from bridge.cli.common import add_store_arguments, store_url
from bridge.clock import Clock
from bridge.store import venues
from bridge.store.connect import is_postgres, open_database, sqlite_path
from bridge.store.database import StoreError

if TYPE_CHECKING:
    from bridge.store.database import Database

NEAR = "http://127.0.0.1:8080"


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    invite = commands.add_parser("invite", help="print a login link, for a new venue or an old")
    invite.add_argument("venue", metavar="VENUE", help="its name or id; a new name makes a venue")
    invite.set_defaults(run=partial(_run, _invite))
    pair = commands.add_parser("pair", help="print a link that pairs one board")
    pair.add_argument("venue", metavar="VENUE", nargs="?", help="needed if there are several")
    pair.set_defaults(run=partial(_run, _pair))
    for parser in (invite, pair):
        parser.add_argument(
            "--url",
            type=address,
            metavar="BASE",
            help=f"the bridge's address (default: the venue's own, else {NEAR})",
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


def _run(
    command: Callable[[Database, argparse.Namespace], Awaitable[None]], args: argparse.Namespace
) -> int:
    async def run() -> None:
        db = await open_database(store_url(args))
        try:
            await command(db, args)
        finally:
            await db.close()

    if not has_data(args):
        if command is _pair:
            raise StoreError(f"There is no data at {store_url(args)}. Run this where serve runs.")
        _say(f"Starting a new database at {store_url(args)}. Serve from the same one.")
    asyncio.run(run())
    return 0


async def _invite(db: Database, args: argparse.Namespace) -> None:
    from bridge.tables.venue import create_venue
    from bridge.web.host.invites import new_invite, read_name

    now, known = Clock().now(), await venues.every(db)
    if found := _find(known, args.venue):
        venue, name = found.id, found.name
    else:
        try:
            name = read_name(args.venue)
        except ValueError as error:
            raise StoreError(str(error)) from None
        venue = await create_venue(db, name, now)
        _say(f"Made a new venue, {name}." + (f" Already here: {_names(known)}." if known else ""))
    _say(f"This link opens the page of {name}. It works once, within a day.")
    print(await new_invite(db, venue, await _base(db, venue, args), now))


async def _pair(db: Database, args: argparse.Namespace) -> None:
    from bridge.doctor import check_address
    from bridge.inworld.switchboard import CODE_SECONDS, Switchboard

    known = await venues.every(db)
    if not known:
        raise StoreError("There is no venue yet. Make one with: snl-bridge invite NAME")
    venue = _find(known, args.venue) if args.venue else known[0] if len(known) == 1 else None
    if venue is None:
        raise StoreError(f"Name one of these venues: {_names(known)}.")
    base = await _base(db, venue.id, args)
    for finding in check_address(base):
        _say(f"{finding.problem} Give another address with --url.")
    _say(f"Touch the board as its owner and paste this, within {CODE_SECONDS // 60} minutes.")
    print(f"{base}/pair/{await Switchboard(db, Clock()).new_code(venue.id)}")


def _find(known: list[venues.VenueRow], wanted: str) -> venues.VenueRow | None:
    name = " ".join(wanted.casefold().split())
    found = [v for v in known if v.id == name] or [v for v in known if v.name.casefold() == name]
    if len(found) > 1:
        ids = ", ".join(venue.id for venue in found)
        raise StoreError(f"Several venues have that name. Give one's id: {ids}.")
    return found[0] if found else None


async def _base(db: Database, venue: str, args: argparse.Namespace) -> str:
    from bridge.doctor import address_in_use
    from bridge.tables.settings import Settings

    row = await venues.get(db, venue)
    saved = Settings.model_validate_json(row.settings).address if row else ""
    return args.url or saved or await address_in_use(db, venue) or NEAR


def _names(known: list[venues.VenueRow]) -> str:
    return ", ".join(venue.name for venue in known)


def _say(text: str) -> None:
    """Only the link goes to standard output, so that a script can take it."""
    print(text, file=sys.stderr)
