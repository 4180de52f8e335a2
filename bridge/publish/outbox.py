"""Sends stored posts: in order for each site, and the sites side by side.

A post is marked after it is sent, so a crash between the two sends it again rather than never.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping

from bridge.clock import Clock
from bridge.publish.client import open_client
from bridge.publish.kinds import KINDS, read_site
from bridge.publish.post import Dead, Picture, Post, PostRejected, SettingsError, SlowDown, Trouble
from bridge.publish.sample import sample_post
from bridge.store import posts
from bridge.store.database import Conflict, Database, Statement, StoreError

__all__ = ["Compose", "Outbox", "Picture", "Post", "SettingsError"]

log = logging.getLogger(__name__)

# Given a game and a move, what to post; None if that is no longer to be shown.
Compose = Callable[[str, int], Awaitable[Post | None]]

POLL_SECONDS = 1.0
DRAW_SECONDS = 60.0
SEND_SECONDS = 90.0
# Longer than drawing and sending can take, so that it lapses only if its holder has died.
LEASE_SECONDS = 180.0
FIRST_RETRY = 10.0
LONGEST_RETRY = 1800.0
GIVE_UP_AFTER = 24 * 3600.0
DRAW_ATTEMPTS = 3
RECORD_ATTEMPTS = 60
# Each holds its pictures in memory.
MAX_SENDING = 64


class Outbox:
    def __init__(
        self,
        db: Database,
        compose: Compose,
        *,
        allow_private: bool = False,
        clock: Clock | None = None,
    ) -> None:
        self._db = db
        self._compose = compose
        self._allow_private = allow_private
        self._clock = clock or Clock()
        self._sending: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Send posts as they fall due, until cancelled."""
        failing = False
        try:
            while True:
                try:
                    await self._start_due(self._clock.now())
                    failing = False
                except StoreError as error:
                    if not failing:
                        log.warning("Posting waits for the database: %s", error)
                    failing = True
                await asyncio.sleep(POLL_SECONDS)
        finally:
            for task in self._sending.values():
                task.cancel()
            await asyncio.gather(*self._sending.values(), return_exceptions=True)

    async def send_due(self, now: float) -> None:
        """Send what is due, and return once each site has taken its posts or been put off."""
        await self._start_due(now)
        await asyncio.gather(*self._sending.values())

    async def add_site(
        self, venue: str, kind: str, fields: Mapping[str, object], *, automatic: bool
    ) -> str:
        """Save a site from the host's form and return its id, or raise SettingsError."""
        site = read_site(kind, fields, allow_private=self._allow_private)
        try:
            return await posts.add_site(
                self._db, venue, kind, site.label, site.model_dump_json(), automatic=automatic
            )
        except Conflict:
            if len(await posts.list_sites(self._db, venue)) < posts.MAX_SITES:
                raise SettingsError("That site has already been added.") from None
            raise SettingsError(f"A venue can post to at most {posts.MAX_SITES} sites.") from None

    async def send_test(self, venue: str, site: str) -> str:
        """Post a sample now. Returns the trouble, or "" if it arrived, which revives the site."""
        known = {each.id: each for each in await posts.list_sites(self._db, venue)}
        if site not in known:
            return "There is no such site."
        now = self._clock.now()
        lease = await posts.claim(self._db, site, now, now + LEASE_SECONDS, for_host=True)
        if lease is None:
            return "The site is busy, or has asked the bridge to wait. Try again in a minute."
        trouble = await self._send(lease, await asyncio.to_thread(sample_post, now), now)
        dead = isinstance(trouble, Dead) or (trouble is not None and known[site].dead)
        words = str(trouble or "")
        release = _release(lease, trouble, self._clock.now(), 0)
        await self._db.commit([*posts.note_health(site, words, dead=dead), release])
        return words

    async def _start_due(self, now: float) -> None:
        for site in await posts.due_sites(self._db, now):
            if site not in self._sending and len(self._sending) < MAX_SENDING:
                self._sending[site] = asyncio.create_task(self._drain(site, now))

    async def _drain(self, site: str, start: float) -> None:
        offset = start - time.monotonic()

        def now() -> float:
            return time.monotonic() + offset

        try:
            while lease := await posts.claim(self._db, site, now(), now() + LEASE_SECONDS):
                waiting = await posts.next_post(self._db, site)
                if waiting is None:
                    await self._db.commit([posts.release(lease)])
                    break
                outcome = await self._attempt(lease, waiting, now)
                await self._record([*outcome, posts.forget_old(lease.venue)])
        except StoreError as error:
            log.warning("Posting waits for the database: %s", error)
        finally:
            del self._sending[site]

    async def _attempt(
        self, lease: posts.Lease, waiting: posts.Waiting, now: Callable[[], float]
    ) -> list[Statement]:
        try:
            async with asyncio.timeout(DRAW_SECONDS):
                post = await self._compose(waiting.game, waiting.move)
        except Exception:  # one game that cannot be drawn must not block the site's queue
            log.exception("The picture for post %s could not be drawn", waiting.id)
            trouble: Trouble | None = Trouble("The bridge could not draw the picture.")
            status = "waiting" if waiting.attempts + 1 < DRAW_ATTEMPTS else "failed"
            release = _release(lease, trouble, now(), 0)
            return [posts.note_attempt(waiting, status, str(trouble)), release]
        if post is None:
            return [posts.note_attempt(waiting, "dropped"), posts.release(lease)]
        trouble = await self._send(lease, post, waiting.made)
        if trouble is None:
            status = "sent"
        elif isinstance(trouble, Dead | PostRejected) or now() - waiting.made > GIVE_UP_AFTER:
            status = "failed"
        else:
            status = "waiting"
        words = str(trouble or "")
        return [
            posts.note_attempt(waiting, status, words),
            *posts.note_health(lease.site, words, dead=isinstance(trouble, Dead)),
            _release(lease, trouble, now(), waiting.attempts),
        ]

    async def _send(self, lease: posts.Lease, post: Post, made: float) -> Trouble | None:
        try:
            site = KINDS[lease.kind].model_validate_json(lease.settings)
            async with (
                asyncio.timeout(SEND_SECONDS),
                open_client(allow_private=self._allow_private) as client,
            ):
                await site.send(client, post, made)
        except Trouble as trouble:
            log.info("Site %s did not take a post: %s", lease.site, type(trouble).__name__)
            return trouble
        except TimeoutError:
            return Trouble("The site did not answer in time.")
        except Exception as error:  # only its type is logged: its text could hold the key
            log.error("Posting to site %s failed with %s", lease.site, type(error).__name__)
            return PostRejected(
                "The bridge could not make a post for this site. Try adding it again."
            )
        return None

    async def _record(self, outcome: list[Statement]) -> None:
        """Keep trying: if a sent post goes unrecorded, it is sent again."""
        for _ in range(RECORD_ATTEMPTS - 1):
            try:
                return await self._db.commit(outcome)
            except StoreError:
                await asyncio.sleep(POLL_SECONDS)
        return await self._db.commit(outcome)


def _release(lease: posts.Lease, trouble: Trouble | None, now: float, attempts: int) -> Statement:
    if isinstance(trouble, SlowDown):
        return posts.release(lease, now + trouble.seconds, asked=True)
    if trouble is None or isinstance(trouble, Dead | PostRejected):
        return posts.release(lease)
    return posts.release(lease, now + min(FIRST_RETRY * 2 ** min(attempts, 16), LONGEST_RETRY))
