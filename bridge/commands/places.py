"""Telling of the places that are kept for those who are not here."""

from collections.abc import Iterable, Sequence

from bridge.commands import terms
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Tell
from bridge.tables import places, seating
from bridge.tables.people import AvatarKey
from bridge.tables.table import Outcome

_COMING_AND_GOING = {"gone", "away", "back"}


def announce_unless_told(ctx: Context, outcomes: Iterable[Outcome]) -> Outputs:
    """Tell of each move before the next is made.

    After the win, `follow` says who has gone or come back, so the match need not.
    """
    for outcome in outcomes:
        if ctx.table.running or {event.kind for event in outcome.events} - _COMING_AND_GOING:
            yield from announce(ctx, outcome)


def set_absent(
    ctx: Context, avatars: Sequence[AvatarKey], wandering: Sequence[AvatarKey]
) -> Outputs:
    """These are not here. A player who is here again is told what became of them meanwhile."""
    table, match = ctx.table, ctx.table.match
    players = {a: match.seat_of(a) for a in table.party if match.plays(a)} if match else {}
    returning = [a for a in players if table.is_absent(a) and a not in avatars]
    for avatar, seat in players.items():
        if avatar in avatars and not table.is_absent(avatar):
            places.note_figures(table, seat, table.game.show.figures(ctx.stage(), seat))
    said = [*announce_unless_told(ctx, seating.set_absent(table, avatars, ctx.now, wandering))]
    news = []
    for avatar in returning:
        seat, show = players[avatar], table.game.show
        stage, was = ctx.reader(avatar).stage(seat), places.take_figures(table, seat)
        if table.running:
            lines = show.meanwhile(stage, seat, was), show.whereabouts(stage, seat)
            news += [Tell(avatar, line) for line in lines if line]
    # The game may have said where they are, and that belongs after how they got there.
    yield from (output for output in said if output not in news)
    yield from news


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
        yield from terms.ask_again(ctx, who)
    for who in overdue:
        yield ctx.say("place.given_up", name=ctx.name(who))
        # Leaving a finished match needs no second telling.
        seating.leave(table, who.avatar, ctx.now)
