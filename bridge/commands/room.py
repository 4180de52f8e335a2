"""A venue that has used up its room on the bridge."""

from bridge.commands.context import Context
from bridge.commands.narration import reveal_seed
from bridge.commands.outputs import Outputs


def follow(ctx: Context) -> Outputs:
    table = ctx.table
    if table.venue.overflows and table.match:
        yield from reveal_seed(ctx, table.match)
        line = ctx.say("refused.venue_full")
        table.put_match(None, ctx.now)
        yield line
