"""What a public route answers when it can't give what was asked for."""

from aiohttp import web
from aiohttp.typedefs import Handler

from bridge.text.wording import ENGLISH, wording
from bridge.web import pages
from bridge.web.pages import Phrases, browser_language


class Refusal(web.HTTPError):
    """Its text is the phrase `page.refused.REASON`, which `answer` puts in the reader's words."""

    def __init__(self, status: int, reason: str, *, wait: int = 0, **facts: object) -> None:
        self.status_code, self.key, self.facts = status, f"page.refused.{reason}", facts
        headers = {"Retry-After": str(wait)} if wait else {}
        super().__init__(text=wording()(self.key, **facts), headers=headers)


def missing() -> Refusal:
    """The same for a wrong address as for a venue whose pages are off."""
    return Refusal(404, "missing")


def busy(reason: str) -> Refusal:
    return Refusal(503, reason, wait=5)


def answer(request: web.Request, error: web.HTTPError) -> web.Response:
    """A page for a browser, and plain text for a program."""
    t = Phrases(browser_language(request) or ENGLISH)
    say, status = wording(t.language), error.status
    text = say(error.key, **error.facts) if isinstance(error, Refusal) else error.text
    if "text/html" in request.headers.get("Accept", ""):
        key = f"page.status.{status}"
        title = say(key if key in say else "page.status.other")
        response = pages.render("notice.html", status=status, t=t, title=title, text=text)
    else:
        response = web.Response(text=text, status=status, headers=pages.headers_in(t))
    if wait := error.headers.get("Retry-After"):
        response.headers["Retry-After"] = wait
    return response


# With `merge_slashes`, aiohttp would drop any last character, and lead /cards to /card.
_without_slash = web.normalize_path_middleware(
    append_slash=False, remove_slash=True, merge_slashes=False
)


@web.middleware
async def stray_addresses(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Drops a closing slash, and gives any other address that no route has a proper page."""
    if request.method not in ("GET", "HEAD") or request.match_info.http_exception is None:
        return await handler(request)
    try:
        return await _without_slash(request, handler)
    except web.HTTPNotFound:
        return answer(request, missing())
