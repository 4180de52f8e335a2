"""Coming and going."""

from dataclasses import replace

from bridge.commands import kinds, ready, terms
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Output, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import hosting, members, rota, seating, timing
from bridge.tables.people import Person
from bridge.text.wording import DEFAULT_THEME, wording


def welcome(ctx: Context, request: Request) -> Menu:
    """The menu for a first touch: the game, its terms, and a button to join."""
    table, game, offer = ctx.table, ctx.table.offered_game, terms.offered(ctx)
    theme, join = offer.theme, " ".join(("join", *offer.words))
    reader = ctx.reader(request.who.avatar)
    words = wording(reader.language, theme)
    notes = [words("table.terms")]
    if theme != DEFAULT_THEME:
        notes.append(words("table.terms_theme"))
    is_unnamed = table.venue.member(request.who.avatar).unnamed
    names = "private" if not offer.public else "unnamed" if is_unnamed else "public"
    notes.append(words(f"table.terms_{names}"))
    if terms.is_crowded(table, newcomers=1):
        notes.append(terms.seat_limit(reader))
    offered = [
        reader.button("join_named", f"{join} named")
        if is_unnamed
        else reader.button("join", f"{join}"),
        reader.button("join_unnamed", f"{join} unnamed"),
        reader.button("watch", "watch"),
        reader.button("language", "lang"),
    ]
    if table.paused and timing.may_resume(table, request.who, ctx.now):
        offered.append(reader.button("resume", "resume"))
    offered += runner_choices(reader, request.who)
    text = f"{game.title}\n{terms.about(table, words)}\n\n{' '.join(notes)}"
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
    table, offer, said = ctx.table, terms.offered(ctx), request.text.lower().split()
    if offer.theme != DEFAULT_THEME and not {*offer.words} <= {*said}:
        yield welcome(ctx, request)
        return
    who = replace(request.who, agreed=offer)
    if "unnamed" in said or "named" in said:
        members.set_unnamed(table, who, "unnamed" in said, ctx.now)
    outcome = seating.join(table, who, ctx.now)
    if table.running and table.require_match().plays(who.avatar):
        yield from announce(ctx, outcome)
    elif table.running:
        rota.turn_away(table, who.avatar)
        yield ctx.tell(who, "seats.taken")
    else:
        yield ctx.say_about(who, "table.joined", name=who.name, count=len(table.party))
        if terms.is_crowded(table):
            yield _limit(ctx, who)
    if not {*offer.options} <= {*said}:  # No dialog has shown them these.
        how = terms.how_it_began if table.running else terms.advice
        yield Tell(who.avatar, how(ctx.reader(who.avatar)))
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


def _limit(ctx: Context, who: Person) -> Output:
    """All hear of it with the first who is one too many, and each later one by themselves."""
    if terms.is_crowded(ctx.table, newcomers=-1):
        return Tell(who.avatar, terms.seat_limit(ctx.reader(who.avatar)))
    return ctx.public(terms.seat_limit)
