"""Telling of what a table does without being asked."""

from bridge.commands import choices, die, evening, outfits, party, poll, poses, room, season
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs


def settle(ctx: Context) -> Outputs:
    """What follows from a change. It is due after every command, and if `Table.is_behind`."""
    if ctx.table.pause.take_restore_news(ctx.now):
        yield ctx.say("table.restored")
    for part in (room, evening, party, outfits, season, choices, poll):
        yield from part.follow(ctx)
    for outcome in ctx.table.settle(ctx.now):
        yield from announce(ctx, outcome)
    yield from poses.follow(ctx)


def tick(ctx: Context) -> Outputs:
    """What is due whenever `Table.has_work`."""
    if ctx.table.clock.goes_on_by_itself(ctx.now):
        yield from announce(ctx, ctx.table.expire(ctx.now))
    yield from poll.close_if_done(ctx)
    yield from die.end_failed_search(ctx)


def confirm_deadline(ctx: Context) -> Outputs:
    """A deadline has passed, and the terminal has no answer still to hand in."""
    table = ctx.table
    if table.clock.was_cut_off(ctx.now):
        table.restart_clock()
    elif die.is_awaited(table):
        yield from die.time_up(ctx)
    else:
        yield from announce(ctx, table.expire(ctx.now))
