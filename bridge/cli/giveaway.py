"""`giveaway`: let a host give boards away."""

from __future__ import annotations

import argparse
from functools import partial

from bridge.cli.common import add_store_arguments
from bridge.cli.host import choose, with_data
from bridge.store import giveaways
from bridge.store.database import Database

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
    parser.set_defaults(run=partial(with_data, _allow))


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= MOST):
        raise argparse.ArgumentTypeError(f"give a whole number from 0 to {MOST}")
    return int(text)


async def _allow(db: Database, args: argparse.Namespace) -> None:
    venue = await choose(db, args.venue)
    if args.allow is not None:
        await db.commit([giveaways.allow(venue.id, args.allow)])
    giveaway, gifts = await giveaways.of_venue(db, venue.id), await giveaways.gifts(db, venue.id)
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
