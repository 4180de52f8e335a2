"""Whether the players may run the table themselves."""

from collections.abc import Iterable

from bridge.games.rules import Refused
from bridge.tables import rounds
from bridge.tables.people import Person
from bridge.tables.table import Table

ANSWER_MINUTES = 2
"""A gamerunner who is asked, and for this long does nothing at the board, counts as not there."""

UNANSWERED_SECONDS = 3600
"""After this long such a gamerunner is asked again."""


def require_allowed(table: Table, who: Person) -> None:
    if table.is_runner(who):
        return
    if not table.venue.settings.players_run:
        raise Refused("runner_decides")
    if who.avatar not in table.party:
        raise Refused("not_playing")


def call_runners(table: Table, near: Iterable[Person], now: float) -> list[Person]:
    """The gamerunners who are here to decide. If there are none, the players decide.

    `near` are those whom the terminal sees beside the party.
    """
    snapshot = table.snapshot
    here = {
        who.avatar: who
        for who in (*rounds.present(table), *near)
        if table.is_runner(who) and not table.venue.member(who.avatar).banned
    }
    if not here:
        snapshot.runner_asked = None
        return []
    if snapshot.runner_asked is None or now - snapshot.runner_asked > UNANSWERED_SECONDS:
        snapshot.runner_asked = now
    return [*here.values()] if now - snapshot.runner_asked < ANSWER_MINUTES * 60 else []
