"""The outbox's rows: posts that wait for a site, and what became of them."""

import secrets

from bridge.store.database import Database, Statement

MAX_WAITING = 50


def queue_post(venue: str, game: str, move: int, now: float, *, automatic: bool) -> Statement:
    """Queue a post to each live site, or each automatic one, unless the same is already waiting.

    It cannot fail on its own account, so it is safe in the commit of a winning move.
    """
    waiting = "FROM posts WHERE status = 'waiting' AND site = sites.id"
    return Statement(
        f"""INSERT INTO posts (id, site, venue, game, move, status, attempts, made, note)
        SELECT ? || id, id, venue, ?, ?,
            CASE WHEN (SELECT count(*) {waiting}) < {MAX_WAITING}
                THEN 'waiting' ELSE 'overflow' END,
            0, ?, ''
        FROM sites WHERE venue = ? AND dead = 0 AND automatic >= ?
            AND NOT EXISTS (SELECT 1 {waiting} AND game = ? AND move = ?)""",
        (secrets.token_hex(8), game, move, now, venue, int(automatic), game, move),
    )


async def live_sites(db: Database, venue: str) -> int:
    rows = await db.fetch("SELECT count(*) FROM sites WHERE venue = ? AND dead = 0", venue)
    return int(rows[0][0])
