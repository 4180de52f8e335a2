"""What the bridge has promised one table's people. The audit holds the database against it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.sim.plain import Visitor
from bridge.tables.settings import Settings


class Order(NamedTuple):
    """A command as a game's log has it. A gamerunner's has no avatar."""

    avatar: str
    verb: str
    sure: bool = True
    """False if a page sent it and got no answer. It may then be missing, but not repeated."""


@dataclass
class Round:
    id: str
    settings: Settings
    """As the host had last saved them."""
    ready: set[str]
    """The avatars who said that they were."""
    unnamed: set[str]
    """Those who were unnamed at its start, or asked to be before it was won."""
    orders: list[Order] = field(default_factory=list)
    won: bool = False


@dataclass
class Ledger:
    table: str
    in_order: bool
    """Whether each command was acknowledged before the next was given, and not only each one's."""
    rounds: list[Round] = field(default_factory=list)
    forgotten: list[Visitor] = field(default_factory=list)
    in_season: dict[str, bool] = field(default_factory=dict)
    """By avatar, what each last asked of the season's table."""
    by_page: int = 0
    """Commands that were given on a seat's page."""
