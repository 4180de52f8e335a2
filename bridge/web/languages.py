"""A page in its reader's language: which one that is, and its phrases as HTML."""

from typing import NamedTuple

from aiohttp import web
from markupsafe import Markup, escape

from bridge.text.wording import ENGLISH, languages, wording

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
    spoken = {code.lower().replace("_", "-"): code for code in languages()}
    wishes = map(_wish, request.headers.get("Accept-Language", "").split(",")[:_MAX_WISHES])
    for tag, weight in sorted(wishes, key=lambda wish: -wish[1]):
        base = tag.partition("-")[0]
        kin = (other for other in spoken if other.partition("-")[0] == base)
        for found in (tag, base, *kin):
            if weight and found in spoken:
                return spoken[found]
    return ""


def _wish(text: str) -> tuple[str, float]:
    tag, _, weight = text.lower().replace(" ", "").partition(";q=")
    try:
        return tag, max(0.0, float(weight or 1))
    except ValueError:
        return tag, 0.0
