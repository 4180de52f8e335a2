"""A venue's seasons and weekly nights on the web: their page, their pictures and the calendar."""

import asyncio
from datetime import UTC, date, datetime
from itertools import islice, takewhile
from typing import NamedTuple

from aiohttp import web
from icalendar import Calendar, Event

from board_art import Card, EveningCard
from bridge.store import scores
from bridge.store.database import Database
from bridge.tables.schedule import YEARS, Season
from bridge.tables.season import SeasonTable, title
from bridge.tables.venue import Venue, read_venue
from bridge.text import dates
from bridge.text.wording import Wording, wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import Phrases, browser_language
from bridge.web.public.limiter import ViewerLimiter, id_in, size_in
from bridge.web.public.painter import Order
from bridge.web.public.refusals import missing
from bridge.web.public.season_cards import champion_card, poster, table_card
from bridge.web.public.stored import is_public, venue_address

EARLIER_SEASONS = 6
"""Listed on a page. The page of the oldest lists those before it."""
CALENDAR_SECONDS = 26 * 7 * 86400


class Shown(NamedTuple):
    """A season, as a page has it."""

    title: str
    days: str
    best: int
    path: str
    card: EveningCard
    champions: list[Card]


def show(venue: Venue, table: SeasonTable, say: Wording, now: float) -> Shown:
    season = table.season
    champions = table.champions(now, venue.settings.time_zone)
    return Shown(
        title(season, say.language),
        dates.days(season.first, season.last, say.language) if season.name else "",
        season.best,
        season_path(venue, season),
        table_card(venue, table, say),
        [champion_card(venue, table, champion, say) for champion in champions],
    )


def season_path(venue: Venue, season: Season) -> str:
    return f"/v/{venue.id}/season/{season.first}"


async def earlier(db: Database, venue: Venue, season: Season) -> list[SeasonTable]:
    """The latest seasons before this one in which anyone played, newest first."""
    tables: list[SeasonTable] = []
    while len(tables) < EARLIER_SEASONS:
        before = season.span(venue.settings.time_zone)[0]
        if (began := await scores.latest_evening(db, venue.id, before)) is None:
            break
        season = venue.settings.season_at(began)
        tables.append(await SeasonTable.read(db, venue, season))
    return tables


def coming_nights(venue: Venue, say: Wording, now: float) -> list[tuple[str, str]]:
    """The next of each weekly night: when it is, and its themed night if it has one."""
    settings = venue.settings
    fixtures = islice(settings.fixtures(now), len(settings.schedule.week))
    return [(dates.when(f.starts, settings.time_zone, say.language), f.night) for f in fixtures]


async def shown_venue(db: Database, venue_id: str) -> Venue:
    """Raises 404, also where pages are off."""
    venue = await read_venue(db, venue_id)
    if venue is None or not venue.settings.pages:
        raise missing()
    return venue


class Crowned(NamedTuple):
    card: Card
    address: str
    language: str


async def find_champion(bridge: Bridge, serial: str, language: str = "") -> Crowned | None:
    """The champion's card that has this serial, in the venue's language unless told."""
    found = await scores.by_serial(bridge.db, serial)
    venue = await read_venue(bridge.db, found[0]) if found else None
    if not (found and venue and venue.settings.pages):
        return None
    settings, say = venue.settings, wording(language or venue.language)
    table = await SeasonTable.read(bridge.db, venue, settings.season_at(found[1]))
    for champion in table.champions(bridge.clock.now(), settings.time_zone):
        if table.serials[champion.who.avatar] == serial:
            base = await venue_address(bridge, venue.id, settings)
            check = say("page.card.check_at", address=f"{base.removeprefix('https://')}/card")
            card = champion_card(venue, table, champion, say, (check,) * is_public(base))
            return Crowned(card, base, say.language)
    return None


def _calendar(venue: Venue, url: str, now: float) -> bytes:
    """Each night is an event of its own in UTC, so no reader needs the zone's rules."""
    say, calendar, map_link = wording(venue.language), Calendar(), venue.settings.schedule.map_link
    for name, value in {"version": "2.0", "prodid": "-//snl-bridge//EN"}.items():
        calendar.add(name, value)
    calendar.add("x-wr-calname", venue.name)
    for night in takewhile(
        lambda f: f.starts < now + CALENDAR_SECONDS, venue.settings.fixtures(now)
    ):
        event, what = Event(), night.night or say("season.game_night")
        for name, moment in {"dtstamp": now, "dtstart": night.starts, "dtend": night.ends}.items():
            event.add(name, datetime.fromtimestamp(int(moment), UTC))
        event.add("uid", f"{night.day}-{venue.id}@snl-bridge")
        event.add("summary", say("art.alt_at_venue", text=what, venue=venue.name))
        event.add("location", map_link or venue.name)
        event.add("url", url)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


class SeasonRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._bridge, self._db, self._limiter = bridge, bridge.db, limiter

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/v/{venue}/season/{day}", self._page),
            get("/v/{venue}/season/{day}/table.png", self._table),
            get("/v/{venue}/poster.png", self._poster),
            get("/v/{venue}/nights.ics", self._nights),
        ]

    async def _season(self, request: web.Request) -> tuple[Venue, SeasonTable]:
        venue = await shown_venue(self._db, id_in(request, "venue"))
        try:
            day = date.fromisoformat(request.match_info["day"])
        except ValueError:
            raise missing() from None
        if day.year not in YEARS:
            raise missing()
        return venue, await SeasonTable.read(
            self._db, venue, venue.settings.schedule.season_on(day)
        )

    async def _address(self, request: web.Request, venue: Venue) -> str:
        asked_at = self._limiter.asked_at(request)
        return await venue_address(self._bridge, venue.id, venue.settings, asked_at=asked_at)

    async def _page(self, request: web.Request) -> web.Response:
        venue, table = await self._season(request)
        say, now = wording(browser_language(request) or venue.language), self._bridge.clock.now()
        before = await earlier(self._db, venue, table.season)
        return pages.render(
            "season.html",
            t=Phrases(say.language),
            name=venue.name,
            hall=f"/v/{venue.id}",
            season=show(venue, table, say, now),
            earlier=[show(venue, each, say, now) for each in before],
            base=await self._address(request, venue),
        )

    async def _table(self, request: web.Request) -> web.Response:
        venue, table = await self._season(request)
        if not table.nights:
            raise missing()
        card = table_card(venue, table, wording(venue.language))
        return await self._limiter.picture(request, Order(card, size_in(request)))

    async def _poster(self, request: web.Request) -> web.Response:
        venue = await shown_venue(self._db, id_in(request, "venue"))
        if (fixture := venue.settings.next_fixture(self._bridge.clock.now())) is None:
            raise missing()
        drawn = poster(venue, fixture, wording(venue.language))
        return await self._limiter.picture(request, Order(drawn, size_in(request)))

    async def _nights(self, request: web.Request) -> web.Response:
        """With no weekly nights it is empty, which clears a subscriber's calendar."""
        venue = await shown_venue(self._db, id_in(request, "venue"))
        self._limiter.spend_download(request)
        url = f"{await self._address(request, venue)}/v/{venue.id}"
        data = await asyncio.to_thread(_calendar, venue, url, self._bridge.clock.now())
        return web.Response(
            body=data, content_type="text/calendar", charset="utf-8", headers=pages.HEADERS
        )
