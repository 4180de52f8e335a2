"""Who is asking: a private link's secret, and the cookie of the browser that opened it."""

import logging
import re
import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiohttp import web

from bridge.store.database import StoreError
from bridge.tables.cache import NoSuchTable
from bridge.tables.pages import PrivatePage
from bridge.tables.table import Table
from bridge.text.wording import ENGLISH, wording
from bridge.web import pages
from bridge.web.context import BRIDGE
from bridge.web.pages import Phrases, browser_language
from bridge.web.public.painter import DrawingFailed

log = logging.getLogger(__name__)

TABLE = "/t/{table:[0-9a-f]{24}}"
SECRET = "{secret:[A-Za-z0-9_-]{1,64}}"

_COOKIE = "snl_page"
_COOKIE_SECONDS = 30 * 86400
_BROWSER = re.compile("[0-9a-f]{32}")

Handler = Callable[[web.Request], Awaitable[web.Response]]


class Closed(Exception):
    """There is no way in. The reason is a phrase, `play.closed.REASON`."""

    def __init__(self, reason: str = "ended", language: str = "", status: int = 410) -> None:
        self.reason, self.language, self.status = reason, language, status


class Visitor(NamedTuple):
    table_id: str
    secret: str
    browser: str
    """Empty if the browser has no cookie of ours."""

    @classmethod
    def of(cls, request: web.Request) -> "Visitor":
        cookie = request.cookies.get(_COOKIE, "")
        browser = cookie if _BROWSER.fullmatch(cookie) else ""
        return cls(request.match_info["table"], request.match_info["secret"], browser)

    def with_cookie(self) -> "Visitor":
        return self._replace(browser=self.browser or secrets.token_hex(16))

    def link(self, table: Table, now: float) -> PrivatePage:
        """The page that is theirs, or that nobody has opened yet. Raises Closed."""
        page = table.page(self.secret, now)
        if page is None:
            raise Closed
        if page.browser and not page.is_open_in(self.browser):
            raise Closed("used", table.language_of(page.who.avatar))
        return page

    def page(self, table: Table, now: float) -> PrivatePage:
        """The page that they have opened. Raises Closed."""
        page = self.link(table, now)
        if not page.browser:
            raise Closed
        return page

    def remember(self, request: web.Request, response: web.Response) -> web.Response:
        response.set_cookie(
            _COOKIE,
            self.browser,
            max_age=_COOKIE_SECONDS,
            path=f"/t/{self.table_id}",
            httponly=True,
            samesite="Lax",
            secure=origin(request).startswith("https:"),
        )
        return response


def origin(request: web.Request) -> str:
    """The bridge's address as this browser has it."""
    public = request.app[BRIDGE].config.public_url
    # The header can be forged, but only to spoil one's own page.
    secure = request.headers.get("X-Forwarded-Proto", request.scheme).startswith("https")
    is_https = secure or public == f"https://{request.host}"
    return f"{'https' if is_https else 'http'}://{request.host}"


def redirect(path: str) -> web.Response:
    return web.Response(status=303, headers=pages.HEADERS | {"Location": path})


def guarded(handler: Handler) -> Handler:
    """Turns a refusal into a page, or for a script into a status and a sentence."""

    async def answer(request: web.Request) -> web.Response:
        try:
            return await handler(request)
        except Closed as refusal:
            closed = refusal
        except NoSuchTable:
            closed = Closed("no_table")
        except web.HTTPTooManyRequests:
            closed = Closed("too_fast", status=429)
        except web.HTTPServiceUnavailable:
            closed = Closed("busy", status=503)
        except (StoreError, DrawingFailed) as error:
            log.error("Could not serve a private page: %s", error)
            closed = Closed("busy", status=503)
        language = closed.language or browser_language(request) or ENGLISH
        text = wording(language)(f"play.closed.{closed.reason}")
        if "text/html" not in request.headers.get("Accept", ""):
            return web.Response(text=text, status=closed.status, headers=pages.HEADERS)
        t = Phrases(language)
        title = t("play.closed.title" if closed.status == 410 else "play.closed.title_for_now")
        return pages.render("play/closed.html", status=closed.status, t=t, title=title, text=text)

    return answer
