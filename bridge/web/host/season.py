"""The weekly nights, the seasons, and what is posted about them unattended."""

from collections.abc import Iterable
from datetime import date, time

from aiohttp import web

from board_art import Size
from bridge.store import posts
from bridge.tables.schedule import BEST_NIGHTS, YEARS, Season, Weekly
from bridge.tables.season import title
from bridge.tables.settings import Settings
from bridge.tables.venue import read_venue
from bridge.text import dates
from bridge.text.fit import clean
from bridge.text.wording import ENGLISH, wording
from bridge.web import pages
from bridge.web.host.fields import GROUPS
from bridge.web.host.visit import HOME, FormError, Page, Visit
from bridge.web.public import picture
from bridge.web.public.regulars import has_lapsed
from bridge.web.public.season_cards import poster

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MAX_NAME, MAX_LINK, MAX_SEASONS, MAX_DAYS = 40, 300, 100, 366

_ZONE = next(field for group in GROUPS.values() for field in group if field.name == "time_zone")
_SWITCHES = {
    "invitations": "Post an invitation a day before each night",
    "results": "Post the evening's card and the season's table when an evening ends",
}
_SECOND_LIFE_MAPS = "http://maps.secondlife.com/"


def _week(settings: Settings) -> list[tuple[str, str]]:
    """Each weekday's time and themed night, as its fields hold them."""
    week = (settings.schedule.week.get(day) for day in range(len(DAYS)))
    return [
        (f"{each.at:%H:%M}", each.night if each.night in settings.nights else "")
        if each
        else ("", "")
        for each in week
    ]


async def _show(visit: Visit) -> web.Response:
    settings, fixture = visit.settings, visit.settings.next_fixture(visit.now)
    return visit.page(
        "season",
        days=list(zip(DAYS, _week(settings), strict=True)),
        nights={"": "The usual game"} | {name: name for name in settings.nights},
        zone=_ZONE,
        switches=_SWITCHES,
        next=fixture and dates.when(fixture.starts, settings.time_zone),
        sites=await posts.live_sites(visit.db, visit.venue.id),
        lapsed=await has_lapsed(visit.db, visit.venue.id, settings, visit.now),
        current=title(settings.season_at(visit.now), ENGLISH),
        seasons=[(each, dates.days(each.first, each.last)) for each in settings.schedule.seasons],
        best=BEST_NIGHTS,
        most={"name": MAX_NAME, "link": MAX_LINK, "days": MAX_DAYS},
    )


def _read_week(visit: Visit, settings: Settings) -> Iterable[tuple[int, Weekly]]:
    for day, (at, night) in enumerate(_week(settings)):
        at = visit.edits.value(f"at{day}", at, DAYS[day]).strip()
        night = visit.edits.value(f"night{day}", night, f"{DAYS[day]}'s game")
        if night and night not in settings.nights:
            raise FormError(f"There is no longer a themed night called “{night[:MAX_NAME]}”.")
        if at:
            try:
                hour, minute = map(int, at.split(":")[:2])
                yield day, Weekly(time(hour, minute), night)
            except (ValueError, OverflowError):
                raise FormError(f"{DAYS[day]} takes a time of day, such as 19:30.") from None


def _read_link(typed: str) -> str:
    link = clean(typed).replace(" ", "%20")
    if link.startswith(_SECOND_LIFE_MAPS):  # As a viewer copies it.
        link = link.replace("http:", "https:", 1)
    scheme, _, place = link.partition("://")
    if link and not (scheme.lower() in ("https", "secondlife") and place.strip("/")):
        raise FormError("The map link must start with https:// or secondlife://.")
    if len(link) > MAX_LINK:
        raise FormError(f"The map link takes {MAX_LINK} characters at most.")
    return link


async def _save(visit: Visit) -> web.Response:
    def change(settings: Settings) -> None:
        schedule, value = settings.schedule, visit.edits.value
        settings.time_zone = str(_ZONE.read(visit, settings.time_zone))
        schedule.week, schedule.since = dict(_read_week(visit, settings)), visit.now
        schedule.map_link = _read_link(value("map_link", schedule.map_link, "Map link"))
        for name, label in _SWITCHES.items():
            saved = "on" if getattr(schedule, name) else "off"
            setattr(schedule, name, value(name, saved, label) == "on")

    await visit.save(change)
    return await visit.saved("Saved.")


def _read_season(visit: Visit) -> Season:
    name = clean(visit.typed("name"))
    if not 0 < len(name) <= MAX_NAME:
        raise FormError(f"A season needs a name of up to {MAX_NAME} characters.")
    try:
        first, last = (date.fromisoformat(visit.typed(end).strip()) for end in ("first", "last"))
    except ValueError:
        raise FormError("A season needs a first and a last day, such as 2027-03-31.") from None
    if not (first.year in YEARS and last.year in YEARS):
        raise FormError(f"A season's years are from {YEARS[0]} to {YEARS[-1]}.")
    if not 0 <= (last - first).days < MAX_DAYS:
        raise FormError("A season's last day comes after its first, and within a year of it.")
    if (best := visit.typed("best").strip()) not in map(str, range(1, MAX_DAYS + 1)):
        raise FormError(f"“Best nights that count” takes a number from 1 to {MAX_DAYS}.")
    return Season(first, last, name, int(best))


async def _add(visit: Visit) -> web.Response:
    new = _read_season(visit)

    def change(settings: Settings) -> None:
        others = [season for season in settings.schedule.seasons if season != new]
        for other in others:
            if other.first <= new.last and new.first <= other.last:
                days = dates.days(other.first, other.last)
                raise FormError(f"“{other.name}” already has some of those days: {days}.")
        if len(others) >= MAX_SEASONS:
            raise FormError(f"A venue can name {MAX_SEASONS} seasons at most. Remove an old one.")
        settings.schedule.seasons = sorted([*others, new])

    await visit.save(change)
    return await visit.saved(f"“{new.name}” is added.")


async def _remove(visit: Visit) -> web.Response:
    def change(settings: Settings) -> None:
        schedule = settings.schedule
        kept = [each for each in schedule.seasons if str(each.first) != visit.typed("season")]
        if kept == schedule.seasons:
            raise FormError("That season has already been removed.")
        schedule.seasons = kept

    await visit.save(change)
    return await visit.saved("The season is removed. Its games count for their months.")


async def _poster(visit: Visit) -> web.Response:
    """The host sees it even while the public pages are off."""
    venue = await read_venue(visit.db, visit.venue.id)
    if not (venue and (fixture := venue.settings.next_fixture(visit.now))):
        return visit.done("There is no poster until you set a weekly night.", f"{HOME}/season")
    size = Size.PREVIEW if "wide" in visit.request.query else Size.SQUARE
    drawn = await picture(visit.request.app, poster(venue, fixture, wording(venue.language)), size)
    return web.Response(body=drawn, content_type="image/png", headers=pages.HEADERS)


PAGES = [
    Page(f"{HOME}/season", _show, {"save": _save, "add": _add, "remove": _remove}),
    Page(f"{HOME}/season/poster.png", _poster),
]
