"""A gamerunner starts and ends a match."""

from bridge.commands.context import Context
from bridge.commands.narration import announce, reveal_seed
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import dice, rounds, seating


def start(ctx: Context, request: Request) -> Outputs:
    if ctx.table.running:
        raise Refused("game_running")
    yield from again(ctx, request)


def again(ctx: Context, request: Request) -> Outputs:
    """A new match, even in place of one that is running."""
    if request.overtaken:
        raise Refused("overtaken")
    table, theme = ctx.table, ctx.table.next_theme(adult=ctx.place.adult)
    was_paused, old = bool(table.paused_by), table.match
    for who in rounds.present(table):
        if not rounds.has_agreed(who, theme):
            yield ctx.tell(who, "runner.new_theme")
            yield from announce(ctx, seating.leave(table, who.avatar, ctx.now))
    outcome = rounds.start(table, theme, ctx.now)
    match = table.require_match()
    if was_paused:
        yield ctx.say("runner.resumed_anew", name=request.who.name)
    if old:
        yield from reveal_seed(ctx, old)
    unchecked, seal = match.record.unchecked, dice.short_seal(match.record.seal)
    yield ctx.say(f"runner.{unchecked}_dice" if unchecked else "runner.sealed", seal=seal)
    yield from announce(ctx, outcome)
    for who in table.party.values():
        if not match.seat_of(who.avatar):
            yield ctx.tell(who, "runner.seats_taken")


def end(ctx: Context, request: Request) -> Outputs:
    yield from reveal_seed(ctx, ctx.table.require_match())
    rounds.clear(ctx.table, ctx.now)
    yield ctx.say("runner.cleared", name=request.who.name)
