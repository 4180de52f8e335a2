"""Holds the stored log of each table against what its board had acknowledged."""

from collections.abc import Sequence
from itertools import zip_longest

from bridge.store import games, move_log
from bridge.store.connect import open_database
from bridge.store.database import Database
from bridge.tables.match import read_move
from trials import Failed
from trials.party import Order, Party


async def audit(database: str, parties: Sequence[Party]) -> int:
    """Every order is stored once and in its place, and nothing else is. Returns how many."""
    db = await open_database(database)
    try:
        for number, party in enumerate(parties, 1):
            if party.unacked:
                raise Failed(f"table {number} has a command that was never acknowledged")
            stored = await stored_orders(db, party.table)
            if lost := sum(order.verb == "timeout" for order in stored):
                raise Failed(f"table {number} lost {lost} turns to the clock")
            for place, (given, kept) in enumerate(zip_longest(party.orders, stored), 1):
                if given != kept:
                    raise Failed(
                        f"table {number} had {len(party.orders)} commands acknowledged and has "
                        f"{len(stored)} stored; number {place} was {given}, but is {kept}"
                    )
    finally:
        await db.close()
    return sum(len(party.orders) for party in parties)


async def stored_orders(db: Database, table: str) -> list[Order]:
    orders = []
    for (game,) in await db.fetch("SELECT id FROM games WHERE board = ? ORDER BY started", table):
        avatars = {row.seat: row.avatar for row in await games.seats(db, game)}
        for row in await move_log.read(db, game):
            seat, verb, _ = read_move(row).command
            orders.append(Order(avatars.get(seat, ""), verb))
    return orders
