"""Starting and ending a match."""

from collections.abc import Collection

from bridge.commands import terms, venue_rolls
from bridge.commands.context import Context
from bridge.commands.narration import announce, reveal_seed
from bridge.commands.outputs import Outputs, Say
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import dice, rounds
from bridge.tables.people import AvatarKey


def start(ctx: Context, request: Request) -> Outputs:
    if ctx.table.running:
        raise Refused("game_running")
    yield from again(ctx, request)


def again(ctx: Context, request: Request) -> Outputs:
    """A new match, even in place of one that is running."""
    if request.overtaken:
        raise Refused("overtaken")
    table = ctx.table
    sitting_out = table.poll.said(False) if table.poll and table.poll.is_check else []
    lines = [ctx.say("runner.resumed_anew", name=request.who.name)] if table.paused_by else []
    yield from begin(ctx, sitting_out, *lines)


def begin(ctx: Context, sitting_out: Collection[AvatarKey], *lines: Say) -> Outputs:
    """Start a match. `lines` are said first, unless it is refused."""
    table, old = ctx.table, ctx.table.match
    yield from terms.drop_those_who_have_not_agreed(ctx)
    outcome = rounds.start(table, table.next_theme(adult=ctx.place.adult), ctx.now, sitting_out)
    match = table.require_match()
    yield from lines
    if old:
        yield from reveal_seed(ctx, old)
    unchecked, seal = match.record.unchecked, dice.short_seal(match.record.seal)
    yield ctx.say(f"runner.{unchecked}_dice" if unchecked else "runner.sealed", seal=seal)
    if rounds.match_terms(table).options:
        yield ctx.public(terms.how_it_began)
    if unseated := [table.party[avatar].name for avatar in match.stored.unseated]:
        yield ctx.say("seats.drawn", names=lambda reader: reader.words.all_of(unseated))
    yield from announce(ctx, outcome)
    yield from venue_rolls.at_start(ctx)
    for who in rounds.present(table):
        if not match.seat_of(who.avatar):
            key = "ready.left_out" if who.avatar in sitting_out else "seats.taken"
            yield ctx.tell(who, key)


def end(ctx: Context, request: Request) -> Outputs:
    yield from reveal_seed(ctx, ctx.table.require_match())
    line = ctx.say("runner.cleared", name=request.who.name)
    rounds.clear(ctx.table, ctx.now)
    yield line
