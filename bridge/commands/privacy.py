"""Keeping one's name off the web, and having it removed."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Forgotten, Outputs
from bridge.commands.request import Request
from bridge.games.show import Prompt
from bridge.tables import seating
from bridge.tables.people import AvatarKey


def unnamed(ctx: Context, request: Request) -> Outputs:
    seating.hide_name(ctx.table, request.who.avatar)
    yield ctx.tell(request.who, "table.unnamed")


def forget(ctx: Context, request: Request) -> Outputs:
    who, reader = request.who, ctx.reader(request.who.avatar)
    if request.text.lower() != "me":
        choices = [reader.button("forget_yes", "forget me"), reader.button("forget_no", "menu")]
        yield ctx.menu(request, Prompt(reader.words("table.forget"), choices))
        return
    done = ctx.tell(who, "table.forgotten")
    yield from remove_name(ctx, who.avatar)
    yield done


def remove_name(ctx: Context, avatar: AvatarKey) -> Outputs:
    yield from announce(ctx, seating.leave(ctx.table, avatar, ctx.now))
    seating.forget(ctx.table, avatar, ctx.now)
    yield Forgotten(avatar)
