"""Telling of what a table does without being asked."""

from collections.abc import Sequence

from bridge.commands import dice, evening, places, polls, posing, privacy, terms, venue_rolls
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.tables import restoring, rota, timing, upkeep, venue_die
from bridge.tables.people import AvatarKey


def settle(ctx: Context) -> Outputs:
    """Call after every command, and before one if the venue has changed."""
    if restoring.is_news(ctx.table, ctx.now):
        yield ctx.say("table.restored")
    yield from evening.follow(ctx)
    yield from privacy.drop_forgotten(ctx)
    yield from places.announce_unless_told(ctx, upkeep.settle(ctx.table, ctx.now))
    yield from places.follow(ctx)
    rota.follow(ctx.table)
    yield from terms.follow(ctx)
    yield from polls.follow(ctx)
    yield from posing.follow(ctx)


def tick(ctx: Context) -> Outputs:
    """Call whenever `Table.has_work`."""
    if timing.goes_on_by_itself(ctx.table, ctx.now):
        yield from announce(ctx, timing.expire(ctx.table, ctx.now))
    yield from polls.close_if_done(ctx)
    yield from dice.end_failed_search(ctx)


def confirm_deadline(ctx: Context) -> Outputs:
    """Call once a deadline has passed and the terminal has no answer still to hand in."""
    table = ctx.table
    waits_for_die = venue_die.in_use(table.match) and venue_die.roller(table.match)
    if waits_for_die and not timing.was_cut_off(table, ctx.now):
        yield from venue_rolls.time_up(ctx)
    else:
        yield from announce(ctx, timing.confirm_deadline(table, ctx.now))


def set_absent(
    ctx: Context, avatars: Sequence[AvatarKey], wandering: Sequence[AvatarKey] = ()
) -> Outputs:
    yield from places.set_absent(ctx, avatars, wandering)
