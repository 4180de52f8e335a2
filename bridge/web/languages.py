"""A page in its reader's language: which one that is, and its phrases as HTML."""

from typing import NamedTuple

from aiohttp import web
from markupsafe import Markup, escape

from bridge.text.wording import ENGLISH, best_language, wording

_MAX_WISHES = 20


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
