"""Deleting a venue, in steps that hold up no table and need little room on the disk."""

from contextlib import suppress

from bridge.store import erasures
from bridge.store.database import Conflict, Database, Statement
from bridge.store.transfer import keys, layout

GAMES_A_STEP = 20
ROWS_A_STEP = 40


async def begin(db: Database, venue: str) -> None:
    """From here on nothing shows the venue, and `finish` is owed, even after a crash."""
    await db.commit(
        [
            Statement("DELETE FROM venues WHERE id = ?", (venue,)),
            *(
                Statement(f"DELETE FROM {table} WHERE venue = ?", (venue,))
                for table in ("boards", "gifts", "giveaways", "sites")
            ),
            Statement("INSERT INTO closing VALUES (?) ON CONFLICT DO NOTHING", (venue,)),
            erasures.note("", venue, known_as=venue),
        ]
    )


async def finish(db: Database) -> None:
    """Delete what is left of every venue that is being closed."""
    for (venue,) in await db.fetch("SELECT venue FROM closing"):
        await _sweep(db, venue)
        await db.reclaim()
        await db.commit([Statement("DELETE FROM closing WHERE venue = ?", (venue,))])
        await db.scrub()


async def _sweep(db: Database, venue: str) -> None:
    key_of = keys()
    by_game = [table for table, key in key_of.items() if key[0] == "game"]
    some = f"SELECT id FROM games WHERE venue = ? LIMIT {GAMES_A_STEP}"
    while games := tuple(game for (game,) in await db.fetch(some, venue)):
        marks = ", ".join("?" * len(games))
        for table in ("moves", "move_blocks"):  # A game may have any number of these.
            await _delete(db, table, key_of[table], f"game IN ({marks})", games)
        rest = [Statement(f"DELETE FROM {t} WHERE game IN ({marks})", games) for t in by_game]
        await db.commit([*rest, Statement(f"DELETE FROM games WHERE id IN ({marks})", games)])
    for table, columns in layout().items():
        if "venue" in columns and table not in (*by_game, "closing"):
            await _delete(db, table, key_of[table], "venue = ?", (venue,))


async def _delete(
    db: Database, table: str, key: list[str], where: str, values: tuple[str, ...]
) -> None:
    names = ", ".join(key)
    some = f"SELECT {names} FROM {table} WHERE {where} LIMIT {ROWS_A_STEP}"
    step = Statement(f"DELETE FROM {table} WHERE ({names}) IN ({some})", values, guarded=True)
    with suppress(Conflict):  # None is left.
        while await db.fetch(some, *values):
            await db.commit([step])
