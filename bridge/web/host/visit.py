"""One request of a host who is logged in. The venue comes from the login alone."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote, unquote

from aiohttp import web

from bridge import doctor
from bridge.games.game import Faults
from bridge.games.registry import GAMES
from bridge.inworld.session import IDLE_POLL
from bridge.store import venues
from bridge.store.database import Conflict, Database, Statement
from bridge.tables.settings import Settings
from bridge.text.wording import wording
from bridge.web import pages
from bridge.web.context import BRIDGE, Bridge

_PREFIX = "was."


HOME = "/host"
_SAID = "snl_said"
_SAID_BYTES = 1200
"""A cookie holds 4,096, and quoting can treble them."""


class Edits:
    """Which fields of a form a host has changed, so that a page opened earlier undoes nothing.

    Beside each field that shows a saved value, a form carries a fingerprint of that value. A field
    that comes back unchanged is dropped from the form, so whatever is saved by now stays. A field
    that both this host and another have changed is refused once, and saved at the second press.
    """

    def __init__(self, posted: Mapping[str, str]) -> None:
        self._opened = {
            name.removeprefix(_PREFIX): value
            for name, value in posted.items()
            if name.startswith(_PREFIX)
        }
        self.form = {
            name: value
            for name, value in posted.items()
            if not name.startswith(_PREFIX) and self._opened.get(name) != fingerprint(value)
        }
        self.kept: dict[str, str] = {}
        """The labels of the fields that only someone else has changed, by name."""
        self._clashes: dict[str, str] = {}

    def hidden_field(self, name: str, saved: str) -> tuple[str, str]:
        """Its name and value. A change that is shown again keeps the value that it began from."""
        began = self._opened.get(name) if name in self.form else None
        return _PREFIX + name, began or fingerprint(saved)

    def value(self, name: str, saved: str, label: str, saved_words: str = "") -> str:
        """What a field should be saved as. `saved_words` is `saved` as the page would show it."""
        typed, now = self.form.get(name), fingerprint(saved)
        if self._opened.get(name, now) != now:
            if typed is None:
                self.kept[name] = label
            elif fingerprint(typed) != now:
                self._clashes[name] = f"“{label}” to {saved_words or f'“{saved[:200]}”'}"
        return saved if typed is None else typed

    def take_clashes(self) -> list[str]:
        """What someone else has changed, of the fields read so far that this host changed too.

        Each is given once: the form that is shown next starts from the value that is saved now.
        """
        clashes, self._clashes = self._clashes, {}
        for name in clashes:
            del self._opened[name]
        return list(clashes.values())


def fingerprint(value: str) -> str:
    """Browsers change line endings, and drop a line break at the start."""
    plain = value.replace("\r\n", "\n").replace("\r", "\n").strip()
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:16]


class FormError(Exception):
    """Nothing was changed. The page is shown again with this, and with what was typed."""


@dataclass
class Visit:
    request: web.Request
    bridge: Bridge
    venue: venues.VenueRow
    settings: Settings
    login: str
    csrf: str
    spend: Callable[[], None]
    """Call before slow work: raises 429 if this venue has asked for too much of it."""
    edits: Edits = field(default_factory=lambda: Edits({}))
    upload: bytes | None = None
    problem: str = ""

    @property
    def db(self) -> Database:
        return self.bridge.db

    @property
    def now(self) -> float:
        return self.bridge.clock.now()

    @property
    def form(self) -> dict[str, str]:
        """What was posted, but for the settings that the host left as their page showed them."""
        return self.edits.form

    def typed(self, name: str) -> str:
        return self.form.get(name, "")

    async def address(self) -> str:
        """Where boards should call: the first that is known, from the most deliberate down."""
        if known := self.settings.address or self.bridge.config.public_url:
            return known
        if self.here and not doctor.is_private(self.here):
            return self.here
        return await doctor.address_in_use(self.db, self.venue.id) or self.here

    @property
    def here(self) -> str:
        """The address by which this browser has reached the bridge, or ""."""
        scheme = "https" if is_https(self.request) else "http"
        with suppress(ValueError):
            return doctor.read_address(f"{scheme}://{self.request.host}")
        return ""

    async def checkups(self) -> list[doctor.Checkup]:
        calls = {board.table.id: board.heard for board in self.bridge.switchboard.tables.loaded()}
        return await doctor.check_boards(self.db, self.venue.id, self.settings, self.now, calls)

    def page(self, template: str, /, **values: object) -> web.Response:
        tone, _, said = unquote(self.request.cookies.get(_SAID, "")).partition(":")
        status = 422 if self.problem else 200
        response = pages.render(
            f"host/{template}.html", status=status, visit=self, said=said, tone=tone, **values
        )
        if said:
            response.del_cookie(_SAID, path=HOME)
        return response

    def done(self, message: str, to: str = "", *, warn: bool = False) -> web.Response:
        """Go to a page, this one unless told, and say there what was done."""
        response = redirect(to or self.request.path)
        said = f"{'warn' if warn else 'good'}:{message}".encode()[:_SAID_BYTES]
        set_cookie(self.request, response, _SAID, quote(said), 60)
        return response

    async def saved(self, message: str, to: str = "", *, warn: bool = False) -> web.Response:
        """Like `done`, for a change that boards have yet to fetch."""
        said, listed = [message], wording().all_of
        if kept := [f"“{label}”" for label in self.edits.kept.values()]:
            said.append(f"What was saved for {listed(kept)} since you opened the page is kept.")
        boards = await self.checkups()
        if count := sum(board.state == "connected" for board in boards):
            which = "The board gets" if count == 1 else "Each board gets"
            said.append(f"{which} the change at its next call, within {IDLE_POLL} seconds.")
        if absent := [board.name for board in boards if board.state != "connected"]:
            said.append(f"It waits for {listed(absent)} to connect.")
        return self.done(" ".join(said), to, warn=warn)

    async def commit(self, *statements: Statement) -> None:
        """Save a change to the venue, and have its boards show it."""
        await self.db.commit([*statements, venues.touch(self.venue.id, self.now)])
        await self.bridge.switchboard.venue_changed(self.venue.id)

    async def save(
        self,
        change: Callable[[Settings], Sequence[Statement] | None],
        rename: Callable[[str], str] | None = None,
    ) -> None:
        """Change the settings, if every game can still be set up with them. Raises FormError.

        `change` may be called again, and may return more to save in the same commit.
        """
        while True:
            settings = Settings.model_validate_json(self.venue.settings)
            more = change(settings) or ()
            name = rename(self.venue.name) if rename else self.venue.name
            if clashes := self.edits.take_clashes():
                self.settings = Settings.model_validate_json(self.venue.settings)
                raise FormError(
                    "Nothing was saved yet. Since you opened this page, someone has changed "
                    f"{wording().all_of(clashes)}. To put yours in its place, save again."
                )
            try:
                for game in GAMES.values():
                    await asyncio.to_thread(settings.setup, game, {})
            except Faults as error:
                raise FormError(str(error)) from None
            update = venues.update(self.venue, name, settings.model_dump_json())
            with suppress(Conflict):  # A co-host saved meanwhile: start again from theirs.
                await self.commit(update, *more)
                self.settings = settings
                return
            if (venue := await venues.get(self.db, self.venue.id)) is None:
                raise FormError("This venue is no longer on this bridge.")
            self.venue = venue


Handler = Callable[[Visit], Awaitable[web.Response]]


class Page(NamedTuple):
    path: str
    show: Handler
    actions: Mapping[str, Handler] = {}
    """By the `do` field of the form that is posted to the page."""


def is_https(request: web.Request) -> bool:
    # The header can be forged, but only to make one's own cookie stricter.
    return request.secure or request.headers.get("X-Forwarded-Proto", "").startswith("https")


def set_cookie(
    request: web.Request, response: web.Response, name: str, value: str, seconds: int
) -> None:
    secure = is_https(request) or request.app[BRIDGE].config.public_url == f"https://{request.host}"
    response.set_cookie(
        name, value, max_age=seconds, path=HOME, httponly=True, samesite="Lax", secure=secure
    )


def redirect(path: str) -> web.Response:
    return web.Response(status=303, headers=pages.HEADERS | {"Location": path})


def download(data: bytes, kind: str, name: str) -> web.Response:
    saved = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=data, content_type=kind, headers=pages.HEADERS | saved)
