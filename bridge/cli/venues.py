"""`venues`: list them all, close one, or give one more room."""

from __future__ import annotations

import argparse
from functools import partial

from bridge.cli import common
from bridge.cli.common import add_store_arguments
from bridge.cli.host import with_data
from bridge.clock import Clock
from bridge.store import giveaways, venues
from bridge.store.database import Database, StoreError

MB = giveaways.MB


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("venues", help="list the venues, close one, or give one room")
    parser.add_argument("venue", metavar="ID", nargs="?", help="a venue's id, from the list")
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--close", action="store_true", help="delete it, and all that it keeps")
    change.add_argument(
        "--room", type=_room, metavar="MB", help="what it may store, if a giveaway board made it"
    )
    add_store_arguments(parser)
    parser.set_defaults(run=partial(with_data, _venues))


def _room(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 1_000_000):
        raise argparse.ArgumentTypeError("give a whole number from 1 to 1000000")
    return int(text) * MB


async def _venues(db: Database, args: argparse.Namespace) -> None:
    names = {row.id: row.name for row in await venues.every(db)}
    if (args.close or args.room or args.venue) and args.venue not in names:
        raise StoreError("Give the id of a venue. `venues` by itself lists them.")
    if args.close:
        await _close(db, args.venue, names[args.venue])
        return
    if args.room:
        if not await giveaways.gift(db, args.venue):
            raise StoreError("No giveaway board made that venue, so it has no limit.")
        await db.commit(
            [giveaways.set_room(args.venue, args.room), venues.touch(args.venue, Clock().now())]
        )
    gifts = {gift.venue: gift for gift in await giveaways.every_gift(db)}
    for venue in [args.venue] if args.venue else names:
        line = f"{venue}  {names[venue]}"
        if gift := gifts.get(venue):
            giver = names.get(gift.giver, "a venue that is gone")
            line += f"  (given by {giver}; {gift.used / MB:.1f} of {gift.room // MB} MB)"
        print(line)


async def _close(db: Database, venue: str, name: str) -> None:
    from bridge.housekeeping.rounds import close_venue
    from bridge.inworld.switchboard import Switchboard

    if common.is_attended() and not common.agrees(f"Delete {name}, with its games, for good?"):
        raise StoreError("Nothing was deleted.")
    await close_venue(Switchboard(db, Clock()), venue)
    print(f"{name} is closed, and all that it kept is deleted.")
