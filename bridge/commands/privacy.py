"""Keeping one's name off the web, and having it removed."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Forgotten, Outputs
from bridge.commands.request import Request
from bridge.games.show import Prompt
from bridge.tables import members, seating


def unnamed(ctx: Context, request: Request) -> Outputs:
    members.set_unnamed(ctx.table, request.who, True, ctx.now)
    yield ctx.tell(request.who, "table.unnamed" if ctx.table.running else "table.unnamed_next")


def named(ctx: Context, request: Request) -> Outputs:
    members.set_unnamed(ctx.table, request.who, False, ctx.now)
    yield ctx.tell(request.who, "table.named_again")


def forget(ctx: Context, request: Request) -> Outputs:
    who, reader = request.who, ctx.reader(request.who.avatar)
    if request.text.lower() != "me":
        choices = [reader.button("forget_yes", "forget me"), reader.button("forget_no", "menu")]
        yield ctx.menu(request, Prompt(reader.words("table.forget"), choices))
        return
    done = ctx.tell(who, "table.forgotten")
    # Those who hear them ask are told by name who has left.
    yield from announce(ctx, seating.leave(ctx.table, who.avatar, ctx.now))
    members.forget(ctx.table, who, ctx.now)
    yield done


def drop_forgotten(ctx: Context) -> Outputs:
    """Forget those whom the venue is forgetting, wherever they asked for it."""
    for avatar in ctx.table.venue.unfinished:
        if ctx.table.venue.member(avatar).is_being_forgotten:
            yield Forgotten(avatar)
            yield from announce(ctx, seating.forget(ctx.table, avatar, ctx.now))
