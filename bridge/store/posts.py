"""A venue's posting sites, the posts that wait for them, and what became of each."""

import secrets
from typing import NamedTuple

from bridge.store.database import Conflict, Database, Statement

MAX_SITES = 10
MAX_WAITING = 50
KEPT = 100

# In `sites.holder`: the site itself asked for this wait, so not even the host may cut it short.
ASKED_TO_WAIT = "site"

# In `posts.game`: a host's test, which shows no game.
TEST = ""

# In `posts.move`: the evening's card, as that game's win left it.
EVENING = -1

# In `posts.move`: no one game's picture. `posts.game` is then "VENUE:KEY".
KEYED = -2

UNDER_WAY = ("waiting", "sending")
MAY_BE_THERE = ("sent", "held", "unconfirmed")

_STATUS_WORDS = {
    "waiting": "Waiting to be sent",
    "sending": "On its way",
    "sent": "Sent",
    "held": "Sent, but not yet shown",
    "unconfirmed": "It may have arrived, so look before you send it again",
    "failed": "Not sent",
    "stopped": "Not sent: the site was stopped",
    "late": "Not sent: its time had passed",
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
    worked: bool
    """Whether it has ever taken a post."""


class PostSummary(NamedTuple):
    id: str
    site: str
    """The site's label."""
    game: str
    move: int
    made: float
    attempts: int
    status: str
    note: str
    has_twin: bool
    """Whether the same is on its way to that site, or may be there where this is not."""

    @property
    def words(self) -> str:
        twin = "It is in this list again." if self.has_twin else ""
        return " ".join(filter(None, [f"{_STATUS_WORDS[self.status]}.", self.note, twin]))

    @property
    def can_go_again(self) -> bool:
        is_past = self.status in ("dropped", "late")
        return not (self.game == TEST or self.has_twin or is_past or self.status in UNDER_WAY)


class Waiting(NamedTuple):
    id: str
    game: str
    move: int
    attempts: int
    made: float
    link: str
    until: float
    """After which it must not go; 0 if there is no such time."""


class Lease(NamedTuple):
    """One sender's sole right to call a site."""

    site: str
    holder: str
    venue: str
    kind: str
    settings: str
    dead: bool

    def __repr__(self) -> str:
        return f"Lease({self.site})"


def queue_post(venue: str, game: str, move: int, now: float, *, automatic: bool) -> Statement:
    """Queue a post to each site, or each automatic one, unless the same is already waiting.

    For a stopped site it is only listed, so that the host can send it later. This cannot fail on
    its own account, so it is safe in the commit of a winning move.
    """
    waiting = f"FROM posts WHERE status IN {UNDER_WAY} AND site = sites.id"
    return Statement(
        f"""INSERT INTO posts (id, site, venue, game, move, status, attempts, made, note)
        SELECT ? || id, id, venue, ?, ?,
            CASE WHEN dead = 1 THEN 'stopped' WHEN (SELECT count(*) {waiting}) < {MAX_WAITING}
                THEN 'waiting' ELSE 'overflow' END,
            0, ?, ''
        FROM sites WHERE venue = ? AND automatic >= ?
            AND NOT EXISTS (SELECT 1 {waiting} AND game = ? AND move = ?)""",
        (secrets.token_hex(8), game, move, now, venue, int(automatic), game, move),
    )


def queue_once(venue: str, key: str, due: float, until: float, now: float) -> Statement:
    """Queue a post to each site that has not had this key. It must not go after `until`.

    `due` is the earliest that it could have been queued. If a backup has been restored since, the
    database that was lost may have sent it, and so it is only listed.
    """
    return Statement(
        f"""INSERT INTO posts (id, site, venue, game, move, status, attempts, made, note, until)
        SELECT id || ?, id, venue, ?, {KEYED},
            CASE WHEN restored >= ? THEN 'unconfirmed' WHEN dead = 1 THEN 'stopped'
                ELSE 'waiting' END,
            0, ?, '', ?
        FROM sites WHERE venue = ? ON CONFLICT (id) DO NOTHING""",
        (f":{key}", f"{venue}:{key}", due, now, until, venue),
    )


def note_restore(now: float) -> list[Statement]:
    """What waits in a backup may have been sent since it was made."""
    doubt = f"UPDATE posts SET status = 'unconfirmed', note = ? WHERE status IN {UNDER_WAY}"
    return [
        Statement(doubt, ("It was waiting in the backup that was restored.",)),
        Statement("UPDATE sites SET restored = ?, holder = '', resume = 0", (now,)),
    ]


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
        """SELECT id, kind, label, automatic, dead, trouble, worked FROM sites
        WHERE venue = ? ORDER BY label, id""",
        venue,
    )
    return [
        SiteSummary(site, kind, label, bool(automatic), bool(dead), trouble, worked > 0)
        for site, kind, label, automatic, dead, trouble, worked in rows
    ]


async def site_settings(db: Database, venue: str, kind: str) -> dict[str, str]:
    """By id. They hold keys, so they are never shown."""
    sql = "SELECT id, settings FROM sites WHERE venue = ? AND kind = ?"
    return dict(await db.fetch(sql, venue, kind))


def replace_site(venue: str, site: str, label: str, settings: str, *, automatic: bool) -> Statement:
    """Give a site a new key. It keeps its posts, and counts as untried."""
    sql = """UPDATE sites SET label = ?, settings = ?, automatic = ?, dead = 0, trouble = '',
        worked = 0 WHERE id = ? AND venue = ?"""
    return Statement(sql, (label, settings, int(automatic), site, venue))


async def remove_site(db: Database, venue: str, site: str) -> bool:
    """Forget a site, its key and its posts. Like the next, false if there is no such site."""
    return await _changed(
        db,
        Statement("DELETE FROM sites WHERE id = ? AND venue = ?", (site, venue), guarded=True),
        Statement("DELETE FROM posts WHERE site = ? AND venue = ?", (site, venue)),
    )


async def set_automatic(db: Database, venue: str, site: str, automatic: bool) -> bool:
    sql = "UPDATE sites SET automatic = ? WHERE id = ? AND venue = ?"
    return await _changed(db, Statement(sql, (int(automatic), site, venue), guarded=True))


async def queue_test(db: Database, venue: str, site: str, link: str, now: float) -> str | None:
    """Returns the id of the test, or None if there is no such site.

    A test that is on its way stands for this one too.
    """
    tests = "FROM posts WHERE site = ? AND venue = ? AND game = ?"
    current = f"{tests} AND status IN {UNDER_WAY}"
    which, test = (site, venue, TEST), secrets.token_hex(8)
    sql = f"""INSERT INTO posts (id, site, venue, game, move, status, attempts, made, note, link)
        SELECT ?, id, venue, ?, 0, 'waiting', 0, ?, '', ? FROM sites
        WHERE id = ? AND venue = ? AND NOT EXISTS (SELECT 1 {current})"""
    insert = Statement(sql, (test, TEST, now, link, site, venue, *which), guarded=True)
    # The site's row comes first, so that PostgreSQL takes two clicks one after the other.
    if await _changed(db, _hurry("?", site, venue), insert):
        return test
    rows = await db.fetch(f"SELECT id {tests} ORDER BY made DESC LIMIT 1", site, venue, TEST)
    return rows[0][0] if rows else None


async def send_again(db: Database, venue: str, post: PostSummary) -> None:
    """Queue a post once more, even for a stopped site, unless it has moved on since it was read."""
    sql = f"""UPDATE posts SET status = 'waiting', note = ''
        WHERE id = ? AND venue = ? AND attempts = ? AND status <> 'sending' AND NOT {_HAS_TWIN}"""
    again = Statement(sql, (post.id, venue, post.attempts))
    await db.commit([_hurry("(SELECT site FROM posts WHERE id = ?)", post.id, venue), again])


def _hurry(site: str, value: str, venue: str) -> Statement:
    """Stop backing off from a site, which is given as SQL. A wait that it asked for stands."""
    sql = f"""UPDATE sites SET resume = CASE WHEN holder = '' THEN 0 ELSE resume END
        WHERE id = {site} AND venue = ?"""
    return Statement(sql, (value, venue))


_HAS_TWIN = f"""(posts.game <> '{TEST}' AND EXISTS (SELECT 1 FROM posts AS twin
    WHERE twin.venue = posts.venue AND twin.id <> posts.id
    AND (twin.site, twin.game, twin.move) = (posts.site, posts.game, posts.move)
    AND (twin.status IN {UNDER_WAY}
        OR twin.status IN {MAY_BE_THERE} AND posts.status NOT IN {MAY_BE_THERE})))"""
_POSTS = f"""SELECT posts.id, label, game, move, made, attempts, status, note, {_HAS_TWIN}
    FROM posts JOIN sites ON sites.id = site WHERE posts.venue = ?"""


async def get_post(db: Database, venue: str, post: str) -> PostSummary | None:
    rows = await db.fetch(f"{_POSTS} AND posts.id = ?", venue, post)
    return PostSummary(*rows[0]) if rows else None


async def recent_posts(db: Database, venue: str, limit: int = 20) -> list[PostSummary]:
    """Newest first."""
    rows = await db.fetch(f"{_POSTS} ORDER BY made DESC, move DESC, label LIMIT ?", venue, limit)
    return [PostSummary(*row) for row in rows]


# For the outbox.


async def due_sites(db: Database, now: float) -> list[str]:
    """A stopped site is among them only when its host has asked for something to be sent."""
    rows = await db.fetch(
        f"""SELECT id FROM sites WHERE resume <= ?
        AND id IN (SELECT site FROM posts WHERE status IN {UNDER_WAY}) ORDER BY resume""",
        now,
    )
    return [site for (site,) in rows]


async def claim(db: Database, site: str, now: float, until: float) -> Lease | None:
    """Take a site if it is free and due. What its last sender left on the way is in doubt."""
    holder = secrets.token_hex(8)
    sql = "UPDATE sites SET holder = ?, resume = ? WHERE id = ? AND resume <= ?"
    taking = Statement(sql, (holder, until, site, now), guarded=True)
    if not await _changed(db, taking, note_cut_off(site)):
        return None
    rows = await db.fetch("SELECT venue, kind, settings, dead FROM sites WHERE id = ?", site)
    if not rows:
        return None
    venue, kind, settings, dead = rows[0]
    return Lease(site, holder, venue, kind, settings, bool(dead))


async def next_post(db: Database, site: str) -> Waiting | None:
    """A test, for which the host is waiting, or else the oldest."""
    rows = await db.fetch(
        """SELECT id, game, move, attempts, made, link, until FROM posts
        WHERE status = 'waiting' AND site = ? ORDER BY game <> ?, made, move LIMIT 1""",
        site,
        TEST,
    )
    return Waiting(*rows[0]) if rows else None


def renew(lease: Lease, until: float) -> Statement:
    sql = "UPDATE sites SET resume = ? WHERE id = ? AND holder = ?"
    return Statement(sql, (until, lease.site, lease.holder))


def release(lease: Lease, resume: float = 0, *, asked: bool = False) -> Statement:
    sql = "UPDATE sites SET holder = ?, resume = ? WHERE id = ? AND holder = ?"
    return Statement(sql, (ASKED_TO_WAIT if asked else "", resume, lease.site, lease.holder))


def note_health(site: str, trouble: str, *, dead: bool) -> list[Statement]:
    """Record how a call went. Posts do not wait for a dead site: they would be stale news."""
    sql = "UPDATE sites SET trouble = ?, dead = ? WHERE id = ?"
    fail = "UPDATE posts SET status = 'failed', note = ? WHERE status = 'waiting' AND site = ?"
    noted = [Statement(sql, (trouble, int(dead), site))]
    return [*noted, Statement(fail, (trouble, site))] if dead else noted


def note_slow(lease: Lease) -> Statement:
    sql = "UPDATE sites SET trouble = ? WHERE id = ? AND holder = ?"
    return Statement(sql, ("The site is slow to answer.", lease.site, lease.holder))


def note_sending(lease: Lease, post: Waiting) -> Statement:
    """It raises Conflict if another sender has taken the site meanwhile."""
    sql = f"""UPDATE posts SET status = 'sending', note = '' WHERE id = ? AND status IN {UNDER_WAY}
        AND site IN (SELECT id FROM sites WHERE holder = ?)"""
    return Statement(sql, (post.id, lease.holder), guarded=True)


def note_cut_off(site: str) -> Statement:
    sql = """UPDATE posts SET status = 'unconfirmed', note = ?, attempts = attempts + 1
        WHERE status = 'sending' AND site = ?"""
    return Statement(sql, ("The bridge stopped before the site had answered.", site))


def note_worked(site: str, now: float) -> Statement:
    return Statement("UPDATE sites SET worked = ? WHERE id = ?", (now, site))


def note_attempt(post: Waiting, status: str, note: str = "") -> Statement:
    """A sender that has been overtaken may settle a doubt, but can't put a post back in line."""
    sql = """UPDATE posts SET status = ?, note = ?, attempts = attempts + 1
        WHERE id = ? AND status <> 'sent' AND (attempts = ? OR ? = 'sent')"""
    return Statement(sql, (status, note, post.id, post.attempts, status))


def forget_old(venue: str, now: float) -> Statement:
    """A keyed post stays for as long as it could be queued again."""
    done = f"FROM posts WHERE venue = ? AND status NOT IN {UNDER_WAY}"
    kept = f"SELECT id {done} ORDER BY made DESC LIMIT {KEPT}"
    return Statement(f"DELETE {done} AND until < ? AND id NOT IN ({kept})", (venue, now, venue))


async def _changed(db: Database, *statements: Statement) -> bool:
    try:
        await db.commit(statements)
    except Conflict:
        return False
    return True
