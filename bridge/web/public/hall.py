"""A venue's hall of fame: its nights, its seasons, all time, and its games."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from aiohttp import web

from bridge.games.registry import GAMES
from bridge.games.rules import NO_SEAT, is_bot
from bridge.store import fame, games, move_log
from bridge.tables.history import History, read_seats, winning_move
from bridge.tables.match import read_state
from bridge.tables.people import Names
from bridge.tables.season import SeasonTable
from bridge.text import dates, names
from bridge.text.wording import wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import Phrases, browser_language
from bridge.web.public import seasons
from bridge.web.public.limiter import ViewerLimiter, id_in, number_in
from bridge.web.public.stored import venue_address

PAGE_LENGTH = 10
MAX_FOUND = 100


class _Ranked(NamedTuple):
    rank: int
    champion: fame.Champion
    has_namesake: bool


class _Result(NamedTuple):
    id: str
    title: str
    day: str
    players: int
    winners: list[str]


class _Page(NamedTuple):
    """One page of a list. `key` is the list's anchor, and its page's name in the query."""

    key: str
    number: int
    last: int
    link: Callable[[int], str]

    @classmethod
    def of(cls, request: web.Request, key: str, length: int) -> "_Page":
        last = max(1, math.ceil(length / PAGE_LENGTH))
        number = min(max(1, number_in(request, key, 1)), last)
        return cls(key, number, last, lambda to: f"{request.rel_url.update_query({key: to})}#{key}")

    @property
    def skipped(self) -> int:
        return (self.number - 1) * PAGE_LENGTH


def _ranked(champions: Sequence[fame.Champion], typed: str) -> list[_Ranked]:
    """Those whose shown name fits what was typed, each with their rank among all."""
    ranks: dict[int, int] = {}
    called = Counter(champion.name.casefold() for champion in champions)
    everyone = [
        _Ranked(ranks.setdefault(c.wins, n), c, called[c.name.casefold()] > 1)
        for n, c in enumerate(champions, 1)
    ]
    if not typed:
        return everyone
    found = names.search(typed, {n: names.Known(c.name) for n, c in enumerate(champions)})
    return [everyone[n] for n in sorted(found[:MAX_FOUND])]


class HallRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._bridge, self._db, self._limiter = bridge, bridge.db, limiter

    def routes(self) -> list[web.RouteDef]:
        return [self._limiter.get("/v/{venue}", self._venue)]

    async def _venue(self, request: web.Request) -> web.Response:
        venue = await seasons.shown_venue(self._db, id_in(request, "venue"))
        settings, say = venue.settings, wording(browser_language(request) or venue.language)
        language, zone = say.language, settings.time_zone
        now, typed = self._bridge.clock.now(), request.query.get("find", "").strip()
        if typed:
            self._limiter.spend_search(request)
        current = await SeasonTable.read(self._db, venue, settings.season_at(now))
        tables = current, *await seasons.earlier(self._db, venue, current.season)
        season, *earlier = (seasons.show(venue, table, say, now) for table in tables)
        champions = await fame.champions(self._db, venue.id)
        ranked = await asyncio.to_thread(_ranked, champions, typed)
        all_time = _Page.of(request, "all", len(ranked))
        won_by = [row.champion for row in ranked] if typed else None
        page = _Page.of(request, "games", await fame.count_ended(self._db, venue.id, won_by))
        played = await fame.ended_games(self._db, venue.id, won_by, page.skipped, PAGE_LENGTH)
        asked_at = self._limiter.asked_at(request)
        return pages.render(
            "venue.html",
            t=Phrases(language),
            name=venue.name,
            typed=typed,
            season=season,
            earlier=earlier,
            nights=seasons.coming_nights(venue, say, now),
            map_link=settings.schedule.map_link,
            all_time=(all_time, ranked[all_time.skipped :][:PAGE_LENGTH]),
            latest=max(champions, key=lambda champion: champion.started, default=None),
            results=(page, [await self._result(game, zone, language) for game in played]),
            all_of=say.all_of,
            when=lambda at: f"{dates.day(at, zone, language)}, {dates.hour(at, zone)}",
            base=await venue_address(self._bridge, venue.id, settings, asked_at=asked_at),
            path=f"/v/{venue.id}",
        )

    async def _result(self, played: fame.Played, zone: str, language: str) -> _Result:
        game, seats = GAMES[played.kind], await games.seats(self._db, played.id)
        won = await winning_move(self._db, game, played.id)
        last = won or (await move_log.read(self._db, played.id, 1))[0]
        view = game.rules.view(read_state(game, last), NO_SEAT)
        cast = Names(read_seats(seats), public=True, language=language)
        bots = sum(map(is_bot, game.rules.seats(view)))
        day = dates.day(played.started, zone, language)
        winners = [cast.name(seat) for seat in game.rules.winners(view)]
        history = await History.read(self._db, played.id, last=0)
        title = history.title if history else game.title
        return _Result(played.id, title, day, len(seats) + bots, winners)
