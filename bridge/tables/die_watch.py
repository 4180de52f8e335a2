"""What a table remembers for a moment about the venue's die. It is never stored."""

from dataclasses import dataclass, field

from bridge.tables.people import AvatarKey

SEARCH_SECONDS = 60


@dataclass(slots=True, eq=False)
class Search:
    """A gamerunner is to roll the die once, so that the board can tell which object it is."""

    seeker: AvatarKey
    ends: float
    found: dict[str, str] = field(default_factory=dict)
    """The names of the objects that have rolled since, by key."""


@dataclass(slots=True)
class DieWatch:
    search: Search | None = None
    referred: int = 0
    """The latest question for which a roll was left to the gamerunner."""
    unread: tuple[int, int] = (0, 0)
    """A question, and how many lines could not be read while it was open."""
    told: set[AvatarKey] = field(default_factory=set)
    """Who has used the venue's die in this match, or has been told to."""
    typed: int = 0
    """The latest question for which a roll was typed."""
