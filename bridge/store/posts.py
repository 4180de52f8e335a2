"""A venue's posting sites, the posts that wait for them, and what became of each."""

import secrets
from typing import NamedTuple

from bridge.store.database import Conflict, Database, Statement

MAX_SITES = 10
MAX_WAITING = 50
KEPT = 100

# In `sites.holder`: the site itself asked for this wait, so not even the host may cut it short.
ASKED_TO_WAIT = "site"

_STATUS_WORDS = {
    "waiting": "Waiting to be sent",
    "sent": "Sent",
    "failed": "Not sent",
    "dropped": "Not sent: there was no longer anything to show",
    "overflow": f"Not sent: {MAX_WAITING} posts were already waiting for this site",
}


class SiteSummary(NamedTuple):
    """All of it is safe to show. `trouble` is empty while all is well."""

    id: str
    kind: str
    label: str
    automatic: bool
    dead: bool
    trouble: str


class PostSummary(NamedTuple):
    site: str
    game: str
    made: float
    status: str
    words: str


class Waiting(NamedTuple):
    id: str
    game: str
    move: int
    attempts: int
    made: float


class Lease(NamedTuple):
    """One sender's sole right to call a site."""

    site: str
    holder: str
    venue: str
    kind: str
    settings: str

    def __repr__(self) -> str:
        return f"Lease({self.site})"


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


# For the host's page. Each call names the venue, so that an id from another venue does nothing.


async def add_site(
    db: Database, venue: str, kind: str, label: str, settings: str, *, automatic: bool
) -> str:
    """Returns its id. Raises Conflict if the venue has MAX_SITES, or these very settings."""
    site = secrets.token_hex(8)
    sql = f"""INSERT INTO sites
        (id, venue, kind, label, settings, automatic, trouble, dead, resume, holder)
        SELECT ?, ?, ?, ?, ?, ?, '', 0, 0, ''
        WHERE (SELECT count(*) FROM sites WHERE venue = ?) < {MAX_SITES}
            AND NOT EXISTS (SELECT 1 FROM sites WHERE venue = ? AND settings = ?)"""
    values = (site, venue, kind, label, settings, int(automatic), venue, venue, settings)
    await db.commit([Statement(sql, values, guarded=True)])
    return site


async def list_sites(db: Database, venue: str) -> list[SiteSummary]:
    rows = await db.fetch(
        """SELECT id, kind, label, automatic, dead, trouble FROM sites
        WHERE venue = ? ORDER BY label, id""",
        venue,
    )
    return [SiteSummary(i, k, label, bool(a), bool(d), why) for i, k, label, a, d, why in rows]


async def remove_site(db: Database, venue: str, site: str) -> bool:
    """Forget a site, its key and its posts. Like the next two, false if there is no such site."""
    return await _changed(
        db,
        Statement("DELETE FROM sites WHERE id = ? AND venue = ?", (site, venue), guarded=True),
        Statement("DELETE FROM posts WHERE site = ? AND venue = ?", (site, venue)),
    )


async def set_automatic(db: Database, venue: str, site: str, automatic: bool) -> bool:
    sql = "UPDATE sites SET automatic = ? WHERE id = ? AND venue = ?"
    return await _changed(db, Statement(sql, (int(automatic), site, venue), guarded=True))


async def enable_site(db: Database, venue: str, site: str) -> bool:
    """Use a site again that was given up on, or stop backing off from it."""
    sql = """UPDATE sites SET dead = 0, trouble = '',
        resume = CASE WHEN holder = '' THEN 0 ELSE resume END WHERE id = ? AND venue = ?"""
    return await _changed(db, Statement(sql, (site, venue), guarded=True))


async def recent_posts(db: Database, venue: str, limit: int = 20) -> list[PostSummary]:
    """Newest first. `site` is the site's label, and `words` is the status as a sentence."""
    rows = await db.fetch(
        """SELECT label, game, made, status, note FROM posts JOIN sites ON sites.id = site
        WHERE posts.venue = ? ORDER BY made DESC, move DESC, label LIMIT ?""",
        venue,
        limit,
    )
    return [
        PostSummary(label, game, made, status, f"{_STATUS_WORDS[status]}. {note}".strip())
        for label, game, made, status, note in rows
    ]


# For the outbox.


async def due_sites(db: Database, now: float) -> list[str]:
    rows = await db.fetch(
        """SELECT id FROM sites WHERE dead = 0 AND resume <= ?
        AND id IN (SELECT site FROM posts WHERE status = 'waiting') ORDER BY resume""",
        now,
    )
    return [site for (site,) in rows]


async def claim(
    db: Database, site: str, now: float, until: float, *, for_host: bool = False
) -> Lease | None:
    """Take a site if it is free and due. The host may also take one that is dead or backing off."""
    free = "(resume <= ? OR holder = '')" if for_host else "resume <= ? AND dead = 0"
    holder = secrets.token_hex(8)
    sql = f"UPDATE sites SET holder = ?, resume = ? WHERE id = ? AND {free}"
    if not await _changed(db, Statement(sql, (holder, until, site, now), guarded=True)):
        return None
    rows = await db.fetch("SELECT venue, kind, settings FROM sites WHERE id = ?", site)
    return Lease(site, holder, *rows[0]) if rows else None


async def next_post(db: Database, site: str) -> Waiting | None:
    rows = await db.fetch(
        """SELECT id, game, move, attempts, made FROM posts
        WHERE status = 'waiting' AND site = ? ORDER BY made, move LIMIT 1""",
        site,
    )
    return Waiting(*rows[0]) if rows else None


def release(lease: Lease, resume: float = 0, *, asked: bool = False) -> Statement:
    sql = "UPDATE sites SET holder = ?, resume = ? WHERE id = ? AND holder = ?"
    return Statement(sql, (ASKED_TO_WAIT if asked else "", resume, lease.site, lease.holder))


def note_health(site: str, trouble: str, *, dead: bool) -> list[Statement]:
    """Record how a call went. Posts do not wait for a dead site: they would be stale news."""
    sql = "UPDATE sites SET trouble = ?, dead = ? WHERE id = ?"
    fail = "UPDATE posts SET status = 'failed', note = ? WHERE status = 'waiting' AND site = ?"
    noted = [Statement(sql, (trouble, int(dead), site))]
    return [*noted, Statement(fail, (trouble, site))] if dead else noted


def note_attempt(post: Waiting, status: str, note: str = "") -> Statement:
    sql = """UPDATE posts SET status = ?, note = ?, attempts = attempts + 1
        WHERE id = ? AND status <> 'sent'"""
    return Statement(sql, (status, note, post.id))


def forget_old(venue: str) -> Statement:
    done = "FROM posts WHERE venue = ? AND status <> 'waiting'"
    sql = f"DELETE {done} AND id NOT IN (SELECT id {done} ORDER BY made DESC LIMIT {KEPT})"
    return Statement(sql, (venue, venue))


async def _changed(db: Database, *statements: Statement) -> bool:
    try:
        await db.commit(statements)
    except Conflict:
        return False
    return True
