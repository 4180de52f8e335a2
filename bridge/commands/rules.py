"""The command `/rules`: the offered game, and what each kind of space on its board does."""

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request
from bridge.games.game import Faults


def tell(ctx: Context, request: Request) -> Outputs:
    table, avatar = ctx.table, request.who.avatar
    show, words = table.offered_game.show, ctx.reader(avatar).words
    try:
        text = show.rules(table.offered_setup(), words)
    except Faults:  # Whoever starts the game is told.
        text = show.help(words)
    yield Tell(avatar, text)
