"""Sends stored posts: in order for each site, and the sites side by side.

A post is marked as on its way before the site is called, so after a crash it is in doubt. One
that a site may have taken is sent again only if the host asks.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from bridge.clock import Clock
from bridge.publish import client
from bridge.publish.bluesky import Bluesky
from bridge.publish.client import open_client
from bridge.publish.discord import Discord
from bridge.publish.discourse import Discourse
from bridge.publish.post import (
    Dead,
    Held,
    Picture,
    Post,
    PostRejected,
    SettingsError,
    SlowDown,
    Trouble,
    Unconfirmed,
    sample_post,
)
from bridge.publish.site import Site
from bridge.store import posts, venues
from bridge.store.database import Conflict, Database, Statement, StoreError

KINDS: dict[str, type[Site]] = {site.kind: site for site in (Discord, Discourse, Bluesky)}


__all__ = ["Compose", "Outbox", "Picture", "Post", "SettingsError"]

log = logging.getLogger(__name__)

# Given a game and a move, what to post; None if that is no longer to be shown.
Compose = Callable[[str, int], Awaitable[Post | None]]

POLL_SECONDS = 1.0
DRAW_SECONDS = 60.0
# A lease is renewed for as long as a post takes, so that it lapses only if its holder has died.
LEASE_SECONDS = 180.0
RENEW_SECONDS = 45.0
# After this long without an answer, the host's page shows that the site is in trouble.
SLOW_SECONDS = 10.0
# How long the host's browser waits for a post before the page says that it is on its way.
WATCH_SECONDS = 10.0
FIRST_RETRY = 10.0
LONGEST_RETRY = 1800.0
GIVE_UP_AFTER = 24 * 3600.0
DRAW_ATTEMPTS = 3
RECORD_ATTEMPTS = 60
# Each holds its pictures in memory.
MAX_SENDING = 64


def read_site(kind: str, fields: Mapping[str, object], *, allow_private: bool = False) -> Site:
    """Check what a host typed. Fields that this kind of site lacks are ignored."""
    if kind not in KINDS:
        raise SettingsError(f"Choose a kind of site: {' or '.join(KINDS)}.")
    try:
        site = KINDS[kind].model_validate(dict(fields))
    except ValidationError as error:
        faults = (
            str(fault.get("ctx", {}).get("error", f"The {fault['loc'][0]} must be text."))
            for fault in error.errors()
        )
        raise SettingsError(" ".join(faults)) from None
    if not allow_private and (objection := client.objection(site.url)):
        raise SettingsError(objection)
    return site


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
        """Save a site from the host's form and return its id, or raise SettingsError.

        Where posts already go to that place and are in trouble, this replaces the key.
        """
        site = read_site(kind, fields, allow_private=self._allow_private)
        label, settings = site.label, site.model_dump_json()
        if same := await self._find_place(venue, site):
            if not (same.dead or same.trouble):
                raise SettingsError(f"That place has already been added: {same.label}.")
            replace = posts.replace_site(venue, same.id, label, settings, automatic=automatic)
            await self._db.commit([replace])
            return same.id
        try:
            return await posts.add_site(self._db, venue, kind, label, settings, automatic=automatic)
        except Conflict:
            if len(await posts.list_sites(self._db, venue)) < posts.MAX_SITES:
                raise SettingsError("That site has already been added.") from None
            raise SettingsError(f"A venue can post to at most {posts.MAX_SITES} sites.") from None

    async def _find_place(self, venue: str, site: Site) -> posts.SiteSummary | None:
        saved = await posts.site_settings(self._db, venue, site.kind)
        for other in await posts.list_sites(self._db, venue):
            if other.id in saved and site.model_validate_json(saved[other.id]).place == site.place:
                return other
        return None

    async def send_test(self, venue: str, site: str, link: str = "") -> posts.PostSummary | None:
        """Send a sample, and say how far it has got. None if there is no such site."""
        test = await posts.queue_test(self._db, venue, site, link, self._clock.now())
        return await self.watch(venue, test) if test else None

    async def watch(self, venue: str, post: str) -> posts.PostSummary | None:
        """A post once it has been tried, or as it stands after WATCH_SECONDS."""
        until = time.monotonic() + WATCH_SECONDS
        while found := await posts.get_post(self._db, venue, post):
            if found.status not in posts.UNDER_WAY or found.note or time.monotonic() > until:
                break
            await self._start_due(self._clock.now())
            await asyncio.sleep(POLL_SECONDS / 10)
        return found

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
                renewing = asyncio.create_task(self._renew(lease, now))
                try:
                    outcome = await self._attempt(lease, waiting, now)
                except asyncio.CancelledError:  # The next start need not wait for the lease.
                    await self._db.commit([posts.note_cut_off(site), posts.release(lease)])
                    raise
                finally:
                    renewing.cancel()
                await self._record([*outcome, posts.forget_old(lease.venue, now())])
        except StoreError as error:
            log.warning("Posting waits for the database: %s", error)
        finally:
            del self._sending[site]

    async def _renew(self, lease: posts.Lease, now: Callable[[], float]) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with suppress(StoreError):
                await self._db.commit([posts.renew(lease, now() + LEASE_SECONDS)])

    async def _draw(self, waiting: posts.Waiting) -> Post | None:
        if waiting.game == posts.TEST:
            return await asyncio.to_thread(sample_post, waiting.made, waiting.link)
        return await self._compose(waiting.game, waiting.move)

    async def _attempt(
        self, lease: posts.Lease, waiting: posts.Waiting, now: Callable[[], float]
    ) -> list[Statement]:
        if 0 < waiting.until < now():
            return [posts.note_attempt(waiting, "late"), posts.release(lease)]
        try:
            async with asyncio.timeout(DRAW_SECONDS):
                post = await self._draw(waiting)
        except Exception:  # one game that cannot be drawn must not block the site's queue
            log.exception("The picture for post %s could not be drawn", waiting.id)
            trouble: Trouble | None = Trouble("The bridge could not draw the picture.")
            status = "waiting" if waiting.attempts + 1 < DRAW_ATTEMPTS else "failed"
            release = _release(lease, trouble, now(), 0)
            return [posts.note_attempt(waiting, status, str(trouble)), release]
        if post is None:
            return [posts.note_attempt(waiting, "dropped"), posts.release(lease)]
        trouble = await self._send(lease, post, waiting)
        taken = trouble is None or isinstance(trouble, Held)
        # A stopped site is put back in use only by a post that it takes.
        dead = isinstance(trouble, Dead) or (lease.dead and not taken)
        is_news = waiting.game != posts.TEST and now() - waiting.made <= GIVE_UP_AFTER
        words = str(trouble or "")
        return [
            posts.note_attempt(waiting, _status(trouble, may_retry=is_news), words),
            *posts.note_health(lease.site, words, dead=dead),
            *([posts.note_worked(lease.site, now())] if taken else []),
            *([venues.touch(lease.venue, now())] if dead != lease.dead else []),
            _release(lease, trouble, now(), waiting.attempts),
        ]

    async def _send(self, lease: posts.Lease, post: Post, waiting: posts.Waiting) -> Trouble | None:
        begin = partial(self._db.commit, [posts.note_sending(lease, waiting)])
        worrying = asyncio.create_task(self._note_if_slow(lease))
        try:
            site = KINDS[lease.kind].model_validate_json(lease.settings)
            async with open_client(allow_private=self._allow_private, before_posting=begin) as line:
                await site.send(line, post, waiting.made)
        except (StoreError, Conflict):
            return Trouble("The bridge could not note that it was about to post.")
        except Trouble as trouble:
            log.info("Site %s did not take a post: %s", lease.site, type(trouble).__name__)
            return trouble
        except Exception as error:  # only its type is logged: its text could hold the key
            log.error("Posting to site %s failed with %s", lease.site, type(error).__name__)
            return PostRejected(
                "The bridge could not make a post for this site. Try adding it again."
            )
        finally:
            worrying.cancel()
        return None

    async def _note_if_slow(self, lease: posts.Lease) -> None:
        await asyncio.sleep(SLOW_SECONDS)
        with suppress(StoreError):
            await self._db.commit([posts.note_slow(lease)])

    async def _record(self, outcome: list[Statement]) -> None:
        """Keep trying: a sent post that goes unrecorded is left in doubt."""
        for _ in range(RECORD_ATTEMPTS - 1):
            try:
                return await self._db.commit(outcome)
            except StoreError:
                await asyncio.sleep(POLL_SECONDS)
        return await self._db.commit(outcome)


def _status(trouble: Trouble | None, *, may_retry: bool) -> str:
    match trouble:
        case None:
            return "sent"
        case Held():
            return "held"
        case Unconfirmed():
            return "unconfirmed"
        case Dead() | PostRejected():
            return "failed"
    return "waiting" if may_retry else "failed"


def _release(lease: posts.Lease, trouble: Trouble | None, now: float, attempts: int) -> Statement:
    if isinstance(trouble, SlowDown):
        return posts.release(lease, now + trouble.seconds, asked=True)
    if trouble is None or isinstance(trouble, Dead | PostRejected | Held):
        return posts.release(lease)
    return posts.release(lease, now + min(FIRST_RETRY * 2 ** min(attempts, 16), LONGEST_RETRY))
