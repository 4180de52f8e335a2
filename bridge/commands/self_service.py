"""Players may start games and call votes, where the venue allows it and no gamerunner is there."""

from collections.abc import Generator

from bridge.commands.context import Context
from bridge.commands.outputs import LookAround, Output
from bridge.commands.request import Request
from bridge.tables import self_service


def may_decide(
    ctx: Context, request: Request, plea: str, **facts: object
) -> Generator[Output, None, bool]:
    """Whether the request may go ahead now. A gamerunner who is there is told `plea` instead.

    The first time, it only has the terminal look around and hand the request in again.
    """
    table, who = ctx.table, request.who
    if table.is_runner(who):
        return True
    if request.source != "again":
        yield LookAround(request)
        return False
    runners = self_service.call_runners(table, request.near, ctx.now)
    for runner in runners:
        yield ctx.tell(runner, plea, name=ctx.name(who), **facts)
    if runners:
        names = ctx.reader(who.avatar).words.all_of(map(ctx.name, runners))
        minutes = self_service.ANSWER_MINUTES
        yield ctx.tell(who, "poll.runner_asked", names=names, count=len(runners), minutes=minutes)
    return not runners
