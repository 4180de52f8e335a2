"""What a gamerunner does about one person. Without a name, each command offers a choice."""

from collections.abc import Generator, Iterable, Mapping

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import LookAround, Menu, Output, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.rules import NO_SEAT, Command, Refused, Seat
from bridge.games.show import Choice, Prompt
from bridge.tables import corrections, members, seating
from bridge.tables.people import AvatarKey, Crowd, Person


def remove(ctx: Context, request: Request) -> Outputs:
    table, match = ctx.table, ctx.table.match
    if match and table.running:
        if request.text:
            yield from announce(ctx, seating.remove(table, ctx.find(request.text), ctx.now))
        else:
            yield offer_seats(ctx, request, "runner.remove_whom", match.order)
    elif request.text:
        who = Crowd(table.party).find(request.text)
        line = ctx.say("runner.removed", name=ctx.name(request.who), player=who.name)
        yield from announce(ctx, seating.leave(table, who.avatar, ctx.now))
        yield line
    else:
        yield offer_people(ctx, request, "runner.remove_whom_from_table", table.party)


def allow(ctx: Context, request: Request) -> Outputs:
    match = ctx.table.require_match()
    if request.text:
        command = Command(NO_SEAT, "allow", (ctx.find(request.text),))
        yield from announce(ctx, ctx.table.act(command, ctx.now))
    else:
        out = [seat for seat in match.seats if seat not in match.order]
        yield offer_seats(ctx, request, "runner.allow_whom", out)


def ban(ctx: Context, request: Request) -> Outputs:
    table = ctx.table
    if who := (yield from _choose_nearby(ctx, request, "runner.ban_whom")):
        if who.avatar in (table.owner, request.who.avatar):
            raise Refused("not_bannable")
        members.set_banned(table, who, True, ctx.now)
        yield ctx.say("runner.banned", name=ctx.name(request.who), player=ctx.name(who))


def unban(ctx: Context, request: Request) -> Outputs:
    words = ctx.reader(request.who.avatar).words
    banned = {
        avatar: Person(avatar, name or words("runner.avatar", key=avatar[:8]))
        for avatar, name in ctx.table.venue.banned().items()
    }
    if not request.text:
        yield offer_people(ctx, request, "runner.unban_whom", banned)
        return
    who = Crowd(banned).find(request.text)
    members.set_banned(ctx.table, who, False, ctx.now)
    yield ctx.say("runner.unbanned", name=ctx.name(request.who), player=who.name)


def grant(ctx: Context, request: Request) -> Outputs:
    if not request.text:
        yield offer_people(ctx, request, "runner.token_whom", ctx.table.everyone())
        return
    who = Crowd(ctx.table.everyone()).find(request.text)
    outcome = corrections.grant_token(ctx.table, who, ctx.now)
    yield from announce(ctx, outcome)
    if not outcome.events:
        yield ctx.say_about(who, "runner.token", name=ctx.name(request.who), player=ctx.name(who))


def hand_over(ctx: Context, request: Request) -> Outputs:
    if who := (yield from _choose_nearby(ctx, request, "runner.hand_whom")):
        seating.hand_over(ctx.table, who, ctx.now)
        yield ctx.say("runner.handed", name=ctx.name(request.who), player=ctx.name(who))
        yield ctx.tell(who, "runner.yours")


def dismiss(ctx: Context, avatar: AvatarKey) -> Outputs:
    """The host takes the table back from one who was handed it."""
    seating.dismiss_runner(ctx.table, avatar)
    yield Tell(avatar, ctx.reader(avatar).words("runner.dismissed"))


def offer_seats(ctx: Context, request: Request, key: str, seats: Iterable[Seat]) -> Menu:
    reader = ctx.reader(request.who.avatar)
    return _offer(ctx, request, key, {seat: reader.seat_name(seat) for seat in seats})


def offer_people(
    ctx: Context, request: Request, key: str, people: Mapping[AvatarKey, Person]
) -> Menu:
    names = Crowd(people).names
    return _offer(ctx, request, key, {avatar: name.display for avatar, name in names.items()})


def _choose_nearby(
    ctx: Context, request: Request, key: str
) -> Generator[Output, None, Person | None]:
    """Whoever is named, player or not; or else a list, shown anew if the terminal sees more."""
    people = ctx.table.everyone()
    if request.text:
        try:
            return Crowd(people).find(request.text)
        except Refused:
            yield LookAround(None, [request.text])  # A second try then finds a bystander.
            raise
    if request.source != "again":
        yield LookAround(request, names=None)
    people.pop(request.who.avatar, None)
    yield offer_people(ctx, request, key, people)
    return None


def _offer(ctx: Context, request: Request, key: str, labels: dict[str, str]) -> Menu:
    if not labels:
        raise Refused("nobody_to_pick")
    choices = [Choice(label, f"{request.word} #{target}") for target, label in labels.items()]
    return ctx.menu(request, Prompt(ctx.reader(request.who.avatar).words(key), choices))
