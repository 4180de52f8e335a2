"""Opening a poll, voting in it and closing it."""

from bridge.games.rules import Refused
from bridge.tables.people import AvatarKey
from bridge.tables.poll import POLL_SECONDS, Poll
from bridge.tables.table import Table


def open_poll(table: Table, word: str, caller: AvatarKey, now: float) -> None:
    """Every player who is not away may vote."""
    match = table.require_match()
    voters = (match.person(seat) for seat in match.order if not match.is_away(seat))
    votes: dict[AvatarKey, bool | None] = {who.avatar: None for who in voters if who}
    table.poll = Poll(word, caller, now + POLL_SECONDS, votes)


def require_poll(table: Table, voter: AvatarKey) -> Poll:
    if table.poll is None or voter not in table.poll.votes:
        raise Refused("no_poll")
    return table.poll


def vote(table: Table, voter: AvatarKey, answer: bool) -> None:
    require_poll(table, voter).votes[voter] = answer


def close_if_done(table: Table, now: float) -> Poll | None:
    """The poll that has just closed with a result. One that outlives its match has none."""
    poll = table.poll
    if poll is None or (table.running and poll.is_open(now)):
        return None
    table.poll = None
    return poll if table.running else None
