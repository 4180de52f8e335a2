"""The way in: logins, tokens against forged forms, and limits."""

import asyncio
import hmac
import logging
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from aiohttp import web
from aiohttp.http_exceptions import BadHttpMessage

from bridge.games.textfile import MAX_BYTES
from bridge.store.database import StoreError
from bridge.tables.settings import Settings
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.host import logins
from bridge.web.host.visit import HOME, Edits, FormError, Page, Visit, redirect, set_cookie
from bridge.web.limits import Allowance

log = logging.getLogger(__name__)

MAX_FORM_BYTES = 2 * MAX_BYTES + 65536
"""A file, the text that it replaces, and the rest of their form."""

FORM_SECONDS = 10.0
SLOWEST_BYTES_A_SECOND = 50_000
"""A form must arrive within FORM_SECONDS, and the time that its bytes take at this speed."""

_STALE = (
    "This browser has changed its login or its venue since the page was opened, so nothing was "
    "changed. Open the page again."
)
_TOO_SLOW = "The form took too long to arrive, so nothing was changed. Try again."
_TOO_BIG = "That is over 1 MB, the most that is read. Nothing was changed."

_BROKEN = (ValueError, LookupError, RuntimeError, AssertionError, BadHttpMessage, OSError)

_Route = Callable[[web.Request], Awaitable[web.Response]]


class LoginGuard:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._guesses = Allowance(bridge.clock, 10, 0.1, "wrong links")
        self._changes = Allowance(bridge.clock, 120, 2, "changes")
        self._work = Allowance(bridge.clock, 30, 0.5, "pictures, kits and tests")

    def routes(self, guarded: Sequence[Page]) -> list[web.RouteDef]:
        both: dict[str, _Route] = {f"{HOME}/login/{{invite}}": self._log_in}
        both |= {page.path: partial(self._visit, page) for page in guarded}
        return [
            *(web.get(path, _explained(route)) for path, route in both.items()),
            *(web.post(path, _explained(route)) for path, route in both.items()),
            web.get(f"{HOME}/", _go_home),
        ]

    async def _log_in(self, request: web.Request) -> web.Response:
        bridge, invite = self._bridge, request.match_info["invite"]
        self._guesses.spend(bridge.client(request))
        knock, held = request.cookies.get(logins.KNOCK, ""), await logins.held(request)
        venue = await logins.invited_to(bridge.db, invite, knock, bridge.clock.now())
        if venue or held:
            self._guesses.refund(bridge.client(request))
        if venue is None:
            # People bookmark the link, and come back by it.
            return redirect(HOME) if held else _door("spent", 403)
        posted = request.method == "POST"
        if posted and knock and _is_own(request, (await _read(request))[0], knock):
            # A login that this browser already has is kept, or its open tabs would go stale.
            own = [login for login in held if login.venue.id == venue.id]
            secret = await logins.redeem(bridge.db, invite, knock, venue.id, bridge.clock.now())
            if secret is None:
                return _door("spent", 403)
            response = redirect(HOME)
            logins.hold(request, response, [*own, logins.Login(secret, venue), *held])
            return response
        # Only the button uses the link up: chat programs fetch every link that they are shown.
        knock = knock if re.fullmatch(logins.SECRET, knock) else logins.new_secret()
        response = _door(
            "open",
            403 if posted else 200,
            name=venue.name,
            csrf=_token(knock),
            again=posted,
            others=[login.venue.name for login in held if login.venue.id != venue.id],
        )
        set_cookie(request, response, logins.KNOCK, knock, logins.INVITE_SECONDS)
        return response

    async def _visit(self, page: Page, request: web.Request) -> web.Response:
        if not (held := await logins.held(request)):
            response = _door("deleted" if "deleted" in request.query else "closed", 403)
            if logins.COOKIE in request.cookies:
                self._guesses.spend(self._bridge.client(request))
                logins.hold(request, response, [])
            return response
        login, venue = held[0]
        settings = Settings.model_validate_json(venue.settings)
        spend = partial(self._work.spend, venue.id)
        visit = Visit(request, self._bridge, venue, settings, login, _token(login), spend)
        if request.method == "POST":
            posted, visit.upload = await _read(request)
            visit.edits = Edits(posted)
            response = await _explain(self._act(page, visit), kept=visit.typed("text"))
        else:
            response = await page.show(visit)
        response.headers["Snl-Venue"] = venue.id  # A tab may have been opened for another.
        return response

    async def _act(self, page: Page, visit: Visit) -> web.Response:
        if not _is_own(visit.request, visit.form, visit.login):
            raise web.HTTPForbidden(text=_STALE)
        self._changes.spend(visit.venue.id)
        if (action := page.actions.get(visit.typed("do"))) is None:
            raise web.HTTPBadRequest(text="This page has no such button.")
        try:
            return await action(visit)
        except FormError as refusal:
            visit.problem = str(refusal)
        return await page.show(visit)


def _token(secret: str) -> str:
    return hmac.new(secret.encode(errors="replace"), b"form", "sha256").hexdigest()


def _is_own(request: web.Request, form: dict[str, str], secret: str) -> bool:
    """Whether a form came from one of our pages, in the browser that holds `secret`."""
    return request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none") and (
        hmac.compare_digest(form.get("csrf", "").encode(), _token(secret).encode())
    )


async def _read(request: web.Request) -> tuple[dict[str, str], bytes | None]:
    """The fields, of which the last of a name counts, and a file up to a byte past the limit."""
    if (size := request.content_length or 0) > MAX_FORM_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_FORM_BYTES, size)
    try:
        parts = await _receive(request)
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=_TOO_SLOW) from None
    except _BROKEN as error:
        # The request keeps its error, whose frames keep the bytes until a rare full collection.
        error.__traceback__ = None
        raise web.HTTPBadRequest(text="The form arrived broken. Go back, and try again.") from None
    form, upload = {}, None
    for name, part in parts.items():
        if isinstance(part, web.FileField):
            with part.file:
                upload = part.file.read(MAX_BYTES + 1)
        elif isinstance(part, str):
            form[name] = part.encode(errors="replace").decode().replace("\0", "")
    return form, upload


async def _receive(request: web.Request) -> Mapping[str, object]:
    """Only what has arrived earns more time, so a form that claims to be large gains nothing."""
    began = asyncio.get_running_loop().time()
    reading = asyncio.create_task(request.clone(client_max_size=MAX_FORM_BYTES).post())
    try:
        while not reading.done():
            allowed = FORM_SECONDS + request.content.total_bytes / SLOWEST_BYTES_A_SECOND
            if (left := began + allowed - asyncio.get_running_loop().time()) <= 0:
                raise TimeoutError
            await asyncio.wait([reading], timeout=left)
        return reading.result()
    finally:
        reading.cancel()


def _explained(route: _Route) -> _Route:
    async def handle(request: web.Request) -> web.Response:
        return await _explain(route(request))

    return handle


async def _explain(work: Awaitable[web.Response], kept: str = "") -> web.Response:
    """Turn a refusal into a page, which hands back the text of a file that was being edited."""
    try:
        return await work
    except web.HTTPError as error:
        text = _TOO_BIG if error.status == 413 else error.text
        response = _door("trouble", error.status, text=text, kept=kept)
        if wait := error.headers.get("Retry-After"):
            response.headers["Retry-After"] = wait
        if error.status == 408:
            response.force_close()
        return response
    except StoreError as error:
        log.error("A host's page could not use the database: %s", error)
        text = "The bridge can't use its database just now. Try again soon."
        return _door("trouble", 503, text=text, kept=kept)


def _door(case: str, status: int, **values: object) -> web.Response:
    return pages.render("host/door.html", status=status, case=case, **values)


async def _go_home(request: web.Request) -> web.Response:
    return redirect(HOME)
