"""Private links to a table: a player's seat, and a gamerunner's console.

A link opens in one browser, once. The table keeps only hashes of the link's secret and of that
browser's cookie.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from bridge.tables.dice import seal
from bridge.tables.people import AvatarKey, Person

LINK_SECONDS = 600

PageKind = Literal["seat", "console"]


@dataclass(frozen=True, slots=True)
class PrivatePage:
    kind: PageKind
    who: Person
    expires: float
    """When its link ends, unless it has been opened."""
    browser: str = ""
    """The hash of the cookie of the browser that opened it."""

    def is_open_in(self, browser: str) -> bool:
        return self.browser == seal(browser)

    def has_expired(self, now: float) -> bool:
        return not self.browser and now > self.expires


@dataclass(slots=True)
class Pages:
    _links: dict[str, PrivatePage] = field(default_factory=dict)
    """By the hash of each link's secret."""

    def __len__(self) -> int:
        return len(self._links)

    def find(self, secret: str, now: float) -> PrivatePage | None:
        """The page of a link that has not expired, opened or not."""
        page = self._links.get(seal(secret))
        return None if page is None or page.has_expired(now) else page

    def issue(self, kind: PageKind, who: Person, now: float) -> str:
        """A new link's secret. It replaces their unopened link of this kind."""
        secret = secrets.token_urlsafe(18)
        self._put(secret, PrivatePage(kind, who, now + LINK_SECONDS))
        return secret

    def claim(self, secret: str, browser: str, now: float) -> None:
        """Give an unopened link to this browser, and end the page that it replaces."""
        if (page := self.find(secret, now)) and not page.browser:
            del self._links[seal(secret)]
            self._put(secret, replace(page, browser=seal(browser)))

    def keep_only(self, is_kept: Callable[[PrivatePage], object]) -> None:
        self._links = {key: page for key, page in self._links.items() if is_kept(page)}

    def _put(self, secret: str, new: PrivatePage) -> None:
        self.keep_only(lambda page: _place(page) != _place(new))
        self._links[seal(secret)] = new


def _place(page: PrivatePage) -> tuple[AvatarKey, PageKind, bool]:
    """A person has one page and one unopened link of each kind."""
    return page.who.avatar, page.kind, bool(page.browser)
