"""Dates, by a venue's clock and in a reader's language."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton

from bridge.text.wording import ENGLISH

SECOND_LIFE_TIME = "America/Los_Angeles"


def day(seconds: float, zone: str, language: str = ENGLISH) -> str:
    """Such as "5 March 2027"."""
    return format_date(_local(seconds, zone).date(), "long", _locale(language))


def month(seconds: float, zone: str, language: str = ENGLISH) -> str:
    """Such as "March 2027"."""
    return format_skeleton("yMMMM", _local(seconds, zone), locale=_locale(language))


def start_of_month(seconds: float, zone: str) -> float:
    local = _local(seconds, zone)
    return datetime(local.year, local.month, 1, tzinfo=local.tzinfo).timestamp()


def _local(seconds: float, zone: str) -> datetime:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone))


def _locale(language: str) -> str:
    return "en_GB" if language == ENGLISH else language
