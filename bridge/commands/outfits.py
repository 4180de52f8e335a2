"""A starting count of clothing that a gamerunner gives one player for the evening."""

from contextlib import suppress

from bridge.commands import clock
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import NO_SEAT, Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.people import Person

_OFF = "off"


def choose(ctx: Context, request: Request) -> Outputs:
    """`NAME COUNT` or `NAME off`. It asks for whatever was left out."""
    table, counts = ctx.table, ctx.table.offered_game.rules.outfits
    if not counts:
        raise Refused("no_outfits")
    if not request.text:
        yield ctx.offer_people(request, "house.outfit_whom", table.party)
        return
    name, _, value = request.text.lower().rpartition(" ")
    is_value = value == _OFF or value.lstrip("-").isdecimal()
    if not (name and is_value) or clock.is_a_name(ctx, request.text):
        yield from _offer(ctx, request, clock.find_member(ctx, request.text), counts)
        return
    who = clock.find_member(ctx, name)
    if value not in (_OFF, "0", *map(str, counts)):
        raise Refused("unknown_number", least=counts[0], most=counts[-1])
    count = 0 if value == _OFF else int(value)
    table.next.choose_outfit(who.avatar, count)
    key = "house.outfit_set" if count else "house.outfit_off"
    yield ctx.say_about(who, key, player=ctx.name(who), count=count)


def _offer(ctx: Context, request: Request, who: Person, counts: range) -> Outputs:
    words, action = ctx.reader(request.who.avatar).words, f"gr outfit #{who.avatar}"
    choices = [Choice(str(count), f"{action} {count}") for count in counts]
    choices.append(Choice(words("house.button.outfit_off"), f"{action} {_OFF}"))
    yield ctx.menu(request, Prompt(words("house.outfit_ask", player=ctx.name(who)), choices))


def follow(ctx: Context) -> Outputs:
    """Give the running match each count. The rules refuse one that they already have."""
    table, match = ctx.table, ctx.table.match
    for avatar, count in table.next.outfits.items():
        if match and match.rules.outfits and match.plays(avatar):
            command = Command(NO_SEAT, "outfit", (match.seat_of(avatar), str(count)))
            with suppress(Refused):
                yield from announce(ctx, table.act(command, ctx.now, lasting=True))
