"""`giveaway`: let a host give boards away."""

from __future__ import annotations

import argparse
import asyncio

from bridge.cli.common import add_store_arguments, store_url
from bridge.cli.host import choose, has_data
from bridge.store import giveaways
from bridge.store.connect import open_database
from bridge.store.database import StoreError

MOST = 10_000


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("giveaway", help="let a host give away boards that make venues")
    parser.add_argument("venue", metavar="VENUE", nargs="?", help="needed if there are several")
    parser.add_argument(
        "--allow",
        type=_count,
        metavar="N",
        help="how many venues its boards may make; 0 ends the giveaway (default: show it)",
    )
    add_store_arguments(parser)
    parser.set_defaults(run=_run)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= MOST):
        raise argparse.ArgumentTypeError(f"give a whole number from 0 to {MOST}")
    return int(text)


def _run(args: argparse.Namespace) -> int:
    if not has_data(args):
        where = store_url(args)
        raise StoreError(
            f"There is no data at {where}. Run this where serve runs, with its --data."
        )
    asyncio.run(_allow(args))
    return 0


async def _allow(args: argparse.Namespace) -> None:
    db = await open_database(store_url(args))
    try:
        venue = await choose(db, args.venue)
        if args.allow is not None:
            await db.commit([giveaways.allow(venue.id, args.allow)])
        giveaway, gifts = (
            await giveaways.of_venue(db, venue.id),
            await giveaways.gifts(db, venue.id),
        )
    finally:
        await db.close()
    if giveaway and giveaway.allowed:
        print(f"{venue.name} may give boards away, from its Kit page.")
        print(f"Venues made by them: {len(gifts)}, of at most {giveaway.allowed}.")
        if giveaway.code and giveaway.limit < giveaway.allowed:
            print(f"Its Kit page limits them to {giveaway.limit}. Its host can raise that there.")
    else:
        print(f"{venue.name} may not give boards away. To let it, add --allow and a number.")
        print(f"Venues made by its boards, which go on working: {len(gifts)}.")
    for gift in gifts:
        print(f"  {gift.venue}  {gift.name}")
