"""Time: PAUSE and RESUME, the table's pace, a player's own clock, and asking for more."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Paused, TextBox
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.clock import MORE_SECONDS, OWN_CLOCKS, PACES
from bridge.tables.people import AvatarKey, Crowd, Person
from bridge.text.names import is_just

_OFFERED = (30, 45, 60, 90, 120, 180)
_OFF, _OTHER = ("off", "0"), "other"


def pause(ctx: Context, request: Request) -> Outputs:
    if match := ctx.table.match:
        match.agreed.pause(match.seat_of(request.who.avatar))
    yield Paused(request.who.avatar)
    if not (ctx.table.match or ctx.table.poll or ctx.table.paused):
        yield ctx.tell(request.who, "table.nothing_to_pause")
    elif ctx.table.pause.hold(request.who, ctx.now):
        name, concerned = ctx.name(request.who), [*ctx.audience(), request.who.avatar]
        yield ctx.public(lambda reader: reader.words("table.paused", name=name), concerned)


def resume(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    if not table.paused:
        if not request.overtaken:
            _resume_own_pose(ctx, request)
        return
    # A board drops a plain RESUME that a PAUSE overtakes, so one that is here came after.
    is_own = request.word == "resume" and who.avatar in table.pause.holders
    if request.overtaken and not is_own:
        raise Refused("overtaken")
    outcome = table.resume(who, ctx.now, own_only=request.overtaken)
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


def choose(ctx: Context, request: Request) -> Outputs:
    table, words = ctx.table, ctx.reader(request.who.avatar).words
    if not request.text:
        choices = [Choice(words(f"pace.button.{name}"), f"gr pace {name}") for name in PACES]
        choices.append(Choice(words("pace.button.own"), "gr time"))
        yield ctx.menu(request, Prompt(words(f"pace.ask.{table.next.pace}"), choices))
        return
    name = next((name for name in PACES if name == request.text.lower()), None)
    if name is None:
        raise Refused("unknown_choice", known=list(PACES))
    table.next.choose_setting("pace", name)
    yield ctx.say(f"pace.set.{name}", name=ctx.name(request.who))


def own_clock(ctx: Context, request: Request) -> Outputs:
    """`NAME SECONDS` or `NAME off`. It asks for whatever was left out."""
    table, avatar = ctx.table, request.who.avatar
    if not request.text:
        yield ctx.offer_people(request, "pace.ask.whom", table.party)
        return
    name, _, value = request.text.lower().rpartition(" ")
    is_value = value in (*_OFF, _OTHER) or value.lstrip("-")[:1].isdecimal()
    if not (name and is_value) or is_a_name(ctx, request.text):
        yield from _offer_seconds(ctx, request, find_member(ctx, request.text))
        return
    who, value = find_member(ctx, name), value.removesuffix("s")
    facts = {"name": ctx.name(request.who), "player": ctx.name(who)}
    limits = {"least": OWN_CLOCKS[0], "most": OWN_CLOCKS[-1]}
    if value == _OTHER:
        text = ctx.reader(avatar).words("pace.ask.type", **facts, **limits)
        yield TextBox(avatar, text, f"gr time #{who.avatar}")
    elif value in _OFF:
        table.next.drop_clock(who.avatar)
        yield ctx.say_about(who, "pace.own_off", **facts)
    elif value.isdecimal() and int(value) in OWN_CLOCKS:
        table.next.choose_clock(who.avatar, int(value))
        yield ctx.say_about(who, "pace.own", **facts, count=int(value))
    else:
        raise Refused("unknown_number", **limits)


def more(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    table.require_seat(who)
    if request.question and request.question != table.asked:
        raise Refused("closed")
    if not table.has_clock(who.avatar):
        raise Refused("paused" if table.paused else "no_clock")
    table.clock.extend()
    yield ctx.say_about(who, "pace.more", name=ctx.name(who), count=MORE_SECONDS)


def more_button(reader: Context, avatar: AvatarKey) -> list[Choice]:
    deadline = None if reader.is_alone else reader.table.deadline
    offered = deadline and not deadline.extended and reader.table.has_clock(avatar)
    return [Choice(reader.words("pace.button.more"), "more")] if offered else []


def _offer_seconds(ctx: Context, request: Request, who: Person) -> Outputs:
    words, held = ctx.reader(request.who.avatar).words, ctx.table.next.own_clock(who.avatar)
    action = f"gr time #{who.avatar}"
    choices = [Choice(words("pace.button.seconds", count=n), f"{action} {n}") for n in _OFFERED]
    choices.append(Choice(words("pace.button.other"), f"{action} {_OTHER}"))
    if held:
        choices.append(Choice(words("pace.button.off"), f"{action} {_OFF[0]}"))
    key = "pace.ask.has_own" if held else "pace.ask.own"
    yield ctx.menu(request, Prompt(words(key, player=ctx.name(who), count=held), choices))


def is_a_name(ctx: Context, text: str) -> bool:
    """Whether all of `text` is a player's name, which may end in a number."""
    return any(is_just(text, who.name) for who in ctx.table.party.values())


def find_member(ctx: Context, text: str) -> Person:
    """The member of the party that `text` means, since between games there are no seats."""
    match, party = ctx.table.match, ctx.table.party
    if match and text.removeprefix("#").isdecimal():
        who = match.person(ctx.find(text))
        text = f"#{who.avatar}" if who else text
    return Crowd(party).find(text)
