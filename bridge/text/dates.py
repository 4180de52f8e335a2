"""Dates, by a venue's clock and in a reader's language."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_interval, format_skeleton

from bridge.text.wording import ENGLISH

SECOND_LIFE_TIME = "America/Los_Angeles"


def day(seconds: float, zone: str, language: str = ENGLISH) -> str:
    """Such as "5 March 2027"."""
    return format_date(_local(seconds, zone).date(), "long", _locale(language))


def days(first: date, last: date, language: str = ENGLISH) -> str:
    """Such as "March 2027" for a whole month, and else the first day and the last."""
    if first.day == (last + timedelta(days=1)).day == 1 and (last - first).days < 31:
        return format_skeleton("yMMMM", datetime.combine(first, time()), locale=_locale(language))
    return format_interval(first, last, "yMMMd", locale=_locale(language))


def when(seconds: float, zone: str, language: str = ENGLISH) -> str:
    """Such as "Fri 5 Mar, 19:00 SLT"."""
    local = _local(seconds, zone)
    return f"{format_skeleton('MMMEd', local, locale=_locale(language))}, {hour(seconds, zone)}"


def hour(seconds: float, zone: str) -> str:
    """Such as "19:00 SLT" or "20:30 CEST"."""
    local = _local(seconds, zone)
    name = "SLT" if zone == SECOND_LIFE_TIME else f"{local:%Z}"
    return f"{local:%H:%M} {name if name.isalpha() else 'UTC' + name}"


def names_of(on: date, language: str = ENGLISH) -> tuple[str, str]:
    """Its weekday and its month, each to stand alone."""
    weekday, month = (format_date(on, part, _locale(language)) for part in ("cccc", "LLLL"))
    return weekday.upper(), month.upper()


def date_at(seconds: float, zone: str) -> date:
    return _local(seconds, zone).date()


def moment(on: date, zone: str, at: time = time.min) -> float:
    """A time that the clocks skip comes an hour later. Of one that they repeat, it is the first."""
    return datetime.combine(on, at, ZoneInfo(zone)).timestamp()


def _local(seconds: float, zone: str) -> datetime:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone))


def _locale(language: str) -> str:
    return "en_GB" if language == ENGLISH else language
