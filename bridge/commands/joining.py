"""Coming and going."""

from dataclasses import replace

from bridge.commands import kinds, ready
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import hosting, members, seating, timing
from bridge.tables.people import Person
from bridge.text.wording import DEFAULT_THEME, wording


def welcome(ctx: Context, request: Request) -> Menu:
    """The menu for a first touch: the game, its terms, and a button to join."""
    table, game, theme = ctx.table, ctx.table.offered_game, _offered_theme(ctx)
    reader = ctx.reader(request.who.avatar)
    words = wording(reader.language, theme)
    terms = [words("table.terms")]
    if theme != DEFAULT_THEME:
        terms.append(words("table.terms_theme"))
    is_public = table.venue.settings.pages or table.venue.sites
    is_unnamed = table.venue.member(request.who.avatar).unnamed
    names = "private" if not is_public else "unnamed" if is_unnamed else "public"
    terms.append(words(f"table.terms_{names}"))
    offered = [
        reader.button("join_named", f"join {theme} named")
        if is_unnamed
        else reader.button("join", f"join {theme}"),
        reader.button("join_unnamed", f"join {theme} unnamed"),
        reader.button("watch", "watch"),
        reader.button("language", "lang"),
    ]
    if table.paused and timing.may_resume(table, request.who, ctx.now):
        offered.append(reader.button("resume", "resume"))
    offered += runner_choices(reader, request.who)
    text = f"{game.title}\n{game.show.intro(words)}\n\n{' '.join(terms)}"
    return ctx.menu(request, Prompt(text, offered))


def runner_choices(reader: Context, who: Person) -> list[Choice]:
    """What a gamerunner has in their menu beside everyone's buttons."""
    if not reader.table.is_runner(who):
        return []
    table, button = reader.table, reader.button
    if table.poll and table.poll.is_check:
        start = [button("ready_check", "gr ready")]
    elif table.match is None:
        start = [button("start", "gr start"), button("ready_check", "gr ready")]
    else:
        start = [] if table.running else [button("new_round", "gr ready")]
    if hosting.is_founder(table, who.avatar) and not table.running:
        start.append(Choice(reader.words("hosting.button.login"), "host"))
    return [*start, button("runner", "gr")]


def join(ctx: Context, request: Request) -> Outputs:
    table, theme, said = ctx.table, _offered_theme(ctx), request.text.lower().split()
    if theme != DEFAULT_THEME and theme not in said:
        yield welcome(ctx, request)
        return
    who = replace(request.who, agreed=theme)
    if "unnamed" in said or "named" in said:
        members.set_unnamed(table, who, "unnamed" in said, ctx.now)
    outcome = seating.join(table, who, ctx.now)
    if table.running and table.require_match().plays(who.avatar):
        yield from announce(ctx, outcome)
    elif table.running:
        yield ctx.tell(who, "table.no_seat")
    else:
        yield ctx.say_about(who, "table.joined", name=who.name, count=len(table.party))
    if request.source == "chat" and not table.party[who.avatar].unnamed and ctx.url("/"):
        yield ctx.tell(who, "table.named")
    yield from kinds.offer_unseen(ctx, who)


def leave(ctx: Context, request: Request) -> Outputs:
    table, avatar = ctx.table, request.who.avatar
    if avatar not in table.party and not table.was_removed(avatar):
        raise Refused("not_playing")
    outcome = seating.leave(table, avatar, ctx.now)
    yield from announce(ctx, outcome)
    if not outcome.events:
        yield ctx.say_about(request.who, "table.left", name=request.who.name)


def away(ctx: Context, request: Request) -> Outputs:
    table, avatar = ctx.table, request.who.avatar
    if table.poll and table.poll.is_check and avatar in table.poll.votes:
        yield from ready.answer(ctx, replace(request, text="no"))
        return
    if table.paused_by and table.is_asked(avatar):
        raise Refused("question_waits")  # Going away would answer it by silence.
    command = Command(table.require_seat(request.who), "away")
    yield from announce(ctx, ctx.table.act(command, ctx.now, lasting=True))


def back(ctx: Context, request: Request) -> Outputs:
    command = Command(ctx.table.require_seat(request.who), "back")
    yield from announce(ctx, ctx.table.act(command, ctx.now, lasting=True))


def _offered_theme(ctx: Context) -> str:
    """A running match's own theme, even where the region's rating hides it for now."""
    table = ctx.table
    return table.theme(adult=True) if table.running else table.next_theme(adult=ctx.place.adult)
