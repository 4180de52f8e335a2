"""Telling of the places that are kept for those who are not here."""

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.tables import places, seating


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
