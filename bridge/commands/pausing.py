"""PAUSE and RESUME, which anyone may say."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import timing


def pause(ctx: Context, request: Request) -> Outputs:
    if not (ctx.table.match or ctx.table.poll or ctx.table.paused):
        yield ctx.tell(request.who, "table.nothing_to_pause")
    elif timing.pause(ctx.table, request.who, ctx.now):
        name, concerned = ctx.name(request.who), [*ctx.audience(), request.who.avatar]
        yield ctx.public(lambda reader: reader.words("table.paused", name=name), concerned)


def resume(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    if not table.paused:
        return
    # A board drops a plain RESUME that a PAUSE overtakes, so one that is here came after.
    is_own = request.word == "resume" and who.avatar in table.paused_by
    if request.overtaken and not is_own:
        raise Refused("overtaken")
    outcome = timing.resume(table, who, ctx.now, own_only=request.overtaken)
    if table.paused:
        yield ctx.say("table.ready", name=ctx.name(who), headline=Context.headline)
    elif outcome.events:
        yield ctx.say("table.resumed", name=ctx.name(who))
        yield from announce(ctx, outcome)
    else:
        yield ctx.say("table.resumed_headline", name=ctx.name(who), headline=Context.headline)
