"""Telling of the places that are kept for those who are not here."""

from collections.abc import Iterable

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.tables import places, seating
from bridge.tables.table import Outcome

_COMING_AND_GOING = {"gone", "away", "back"}


def announce_unless_told(ctx: Context, outcomes: Iterable[Outcome]) -> Outputs:
    """Tell of each move before the next is made.

    After the win, `follow` says who has gone or come back, so the match need not.
    """
    for outcome in outcomes:
        if ctx.table.running or {event.kind for event in outcome.events} - _COMING_AND_GOING:
            yield from announce(ctx, outcome)


def follow(ctx: Context) -> Outputs:
    table = ctx.table
    kept, returned, overdue = places.follow(table, ctx.now)
    if kept:
        names = [ctx.name(who) for who in kept]
        facts = {"count": len(kept), "minutes": places.KEPT_MINUTES}
        yield ctx.say("place.kept", names=lambda reader: reader.words.all_of(names), **facts)
    for who in returned:
        yield ctx.say("place.returned", name=ctx.name(who))
        if table.running:
            yield ctx.tell(who, "place.game_is_on")
    for who in overdue:
        yield ctx.say("place.given_up", name=ctx.name(who))
        # Leaving a finished match needs no second telling.
        seating.leave(table, who.avatar, ctx.now)
