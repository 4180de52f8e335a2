"""What every page shares: its reader's language, templates, static files and guarding headers."""

import hashlib
import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from aiohttp import web
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from bridge import sounds
from bridge.text.wording import ENGLISH, best_language, wording

_MAX_WISHES = 20


_HERE = Path(__file__).parent
_FONTS = ("LilitaOne.ttf", "Nunito.ttf", "MPlusRounded.ttf")
# Not `mimetypes`: on Windows it reads the registry, where scripts are often plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".wav": "audio/wav",
    ".webp": "image/webp",
}

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    # An address here is a key. Note that a browser then posts forms with "Origin: null".
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
    "Cache-Control": "no-store",
}


class Phrases(NamedTuple):
    """A template's `t`. Phrase and facts are escaped, but for a fact that is markup already."""

    language: str = ENGLISH

    def __call__(self, key: str, /, **facts: object) -> Markup:
        return escape(wording(self.language).phrase(key).form(facts)).format(**facts)

    @property
    def tag(self) -> str:
        """The language as HTML and HTTP spell it."""
        return self.language.replace("_", "-")


def browser_language(request: web.Request) -> str:
    """The catalogue's language that Accept-Language likes best, or "" if it names none."""
    wishes = map(_wish, request.headers.get("Accept-Language", "").split(",")[:_MAX_WISHES])
    liked = (tag for tag, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight)
    return next(filter(None, map(best_language, liked)), "")


def _wish(text: str) -> tuple[str, float]:
    tag, _, weight = text.lower().replace(" ", "").partition(";q=")
    try:
        return tag, max(0.0, float(weight or 1))
    except ValueError:
        return tag, 0.0


def program() -> str:
    """What whoever runs this bridge types before a command."""
    if (Path(sys.prefix).parent / "run.py").is_file():
        return "py run.py" if sys.platform == "win32" else "python3 run.py"
    return "snl-bridge"


class _File(NamedTuple):
    data: bytes
    kind: str
    version: str


@cache
def _files() -> dict[str, _File]:
    folder = _HERE / "static"
    found = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    found |= {name: (files("board_art") / "fonts" / name).read_bytes() for name in _FONTS}
    found |= {f"{name}.wav": sounds.wav(name) for name in sounds.NAMES}
    return {
        name: _File(data, _TYPES[PurePosixPath(name).suffix], hashlib.sha256(data).hexdigest()[:10])
        for name, data in found.items()
    }


def _static(name: str) -> str:
    return f"/static/{name}?v={_files()[name].version}"


def day(seconds: float) -> str:
    """Such as "5 March 2027", in UTC."""
    when = datetime.fromtimestamp(seconds, UTC)
    return f"{when.day} {when:%B %Y}"


TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"static": _static, "t": Phrases(), "program": program}
TEMPLATES.filters["bdi"] = Markup("<bdi>{}</bdi>").format
TEMPLATES.filters["day"] = day


def render(template: str, /, *, status: int = 200, **values: object) -> web.Response:
    """A page. Its policy allows no inline script or style: link them with `static(name)`.

    It is in English, unless the value `t` holds the phrases of the browser's language.
    """
    text, t = TEMPLATES.get_template(template).render(values), values.get("t")
    headers = headers_in(t) if isinstance(t, Phrases) else HEADERS
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


def fragments(templates: Mapping[str, str], /, **values: object) -> dict[str, str]:
    """Parts of a page, for its script to put in."""
    return {key: TEMPLATES.get_template(name).render(values) for key, name in templates.items()}


def headers_in(t: Phrases) -> dict[str, str]:
    """For an answer that follows the browser's language."""
    return HEADERS | {"Content-Language": t.tag, "Vary": "Accept-Language"}


async def _serve_static(request: web.Request) -> web.Response:
    file = _files().get(request.match_info["name"])
    if file is None:
        raise web.HTTPNotFound(text="There is no such file.", headers=HEADERS)
    # A script that another imports has no version in its address, and must not outlive a release.
    is_kept = "v" in request.query or file.kind != _TYPES[".js"]
    headers = HEADERS | ({"Cache-Control": "public, max-age=604800"} if is_kept else {})
    return web.Response(body=file.data, content_type=file.kind, headers=headers)


def install(app: web.Application) -> None:
    app.add_routes([web.get("/static/{name:.+}", _serve_static)])
