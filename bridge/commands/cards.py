"""Whether a person is dealt a venue's cards."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import CARDS, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating


def choose(ctx: Context, request: Request) -> Outputs:
    """`on` or `off`. With neither, it offers the one that would be a change."""
    who, text = request.who, request.text.lower()
    if text in ("on", "off"):
        outcome = seating.choose_kinds(ctx.table, who, {CARDS: text == "on"}, ctx.now)
        yield ctx.tell(who, f"house.cards_{text}")
        yield from announce(ctx, outcome)
    elif text:
        raise Refused("unknown_choice", known=["on", "off"])
    else:
        words = ctx.reader(who.avatar).words
        is_on = ctx.table.venue.member(who.avatar).accepted({CARDS: True})
        now, other = ("on", "off") if is_on else ("off", "on")
        switch = Choice(words(f"house.button.cards_{other}"), f"cards {other}")
        yield ctx.menu(request, Prompt(words(f"house.cards_{now}"), [switch]))
