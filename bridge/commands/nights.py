"""`/gr night`: a gamerunner loads one of the venue's themed nights."""

from bridge.commands import choices
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.settings import USUAL_WORD


def load(ctx: Context, request: Request) -> Outputs:
    table, settings = ctx.table, ctx.table.venue.settings
    if not settings.nights:
        raise Refused("no_nights")
    if table.running:
        raise Refused("game_running")
    if not request.text:
        words = ctx.reader(request.who.avatar).words
        offered = [Choice(name, f"gr night {name}") for name in settings.nights]
        offered.append(Choice(words("night.button.usual"), f"gr night {USUAL_WORD}"))
        yield ctx.menu(request, Prompt(words("night.which"), offered))
        return
    name = settings.night_named(request.text)
    if not name and request.text.lower() != USUAL_WORD:
        raise Refused("unknown_choice", known=[*settings.nights, USUAL_WORD])
    table.next.choose_night(name)
    yield choices.billed(ctx)
    yield from choices.follow(ctx, game_was_said=True)
