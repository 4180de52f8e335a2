"""PAUSE and RESUME, which anyone may say."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Paused
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.tables import timing


def pause(ctx: Context, request: Request) -> Outputs:
    if match := ctx.table.match:
        match.agreed.pause(match.seat_of(request.who.avatar))
    yield Paused(request.who.avatar)
    if not (ctx.table.match or ctx.table.poll or ctx.table.paused):
        yield ctx.tell(request.who, "table.nothing_to_pause")
    elif timing.pause(ctx.table, request.who, ctx.now):
        name, concerned = ctx.name(request.who), [*ctx.audience(), request.who.avatar]
        yield ctx.public(lambda reader: reader.words("table.paused", name=name), concerned)


def resume(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    if not table.paused:
        if not request.overtaken:
            _resume_own_pose(ctx, request)
        return
    # A board drops a plain RESUME that a PAUSE overtakes, so one that is here came after.
    is_own = request.word == "resume" and who.avatar in table.paused_by
    if request.overtaken and not is_own:
        raise Refused("overtaken")
    outcome = timing.resume(table, who, ctx.now, own_only=request.overtaken)
    _resume_own_pose(ctx, request)
    if table.paused:
        yield ctx.say("table.ready", name=ctx.name(who), headline=Context.headline)
    elif outcome.events:
        yield ctx.say("table.resumed", name=ctx.name(who))
        yield from announce(ctx, outcome)
    else:
        yield ctx.say("table.resumed_headline", name=ctx.name(who), headline=Context.headline)


def _resume_own_pose(ctx: Context, request: Request) -> None:
    """A gamerunner's `/gr resume` is for the table, and a yes never comes from an attachment."""
    is_own = request.word == "resume" and request.source != "hud" and request.present
    if is_own and (match := ctx.table.match):
        match.agreed.resume(match.seat_of(request.who.avatar), ctx.now)
