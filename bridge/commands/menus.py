"""A player's own menu, and the commands that only tell them something."""

from dataclasses import replace

from bridge.commands import (
    choices,
    clock,
    poll,
    poses,
)
from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.show import Choice, Prompt
from bridge.tables.people import Person
from bridge.text.wording import DEFAULT_THEME, wording


def welcome(ctx: Context, request: Request) -> Menu:
    """The menu for a first touch: the game, its terms, and a button to join."""
    table, offer = ctx.table, choices.offered(ctx)
    theme, join = offer.theme, " ".join(("join", *offer.words))
    reader = ctx.reader(request.who.avatar)
    words = wording(reader.language, theme)
    member = table.venue.member(request.who.avatar)
    is_unnamed, agreed = member.unnamed, member.agreed
    # One who has joined before reads only what has changed since.
    notes = [
        words("season.welcome_back", name=request.who.name) if agreed else words("table.terms")
    ]
    if theme != DEFAULT_THEME and (agreed is None or offer.beyond(agreed)):
        notes.append(words("table.terms_theme"))
    names = "private" if not offer.public else "unnamed" if is_unnamed else "public"
    if agreed is None or agreed.public != offer.public or is_unnamed:
        notes.append(words(f"table.terms_{names}"))
    if choices.is_crowded(table, newcomers=1):
        notes.append(choices.seat_limit(reader))
    offered = [
        reader.button("join_named", f"{join} named")
        if is_unnamed
        else reader.button("join", f"{join}"),
        reader.button("join_unnamed", f"{join} unnamed"),
        reader.button("watch", "watch"),
        reader.button("language", "lang"),
    ]
    if table.paused and table.may_resume(request.who, ctx.now):
        offered.append(reader.button("resume", "resume"))
    offered += runner_choices(reader, request.who)
    is_known = agreed and (agreed.game, agreed.words) == (offer.game, offer.words)
    about = "" if is_known else f"\n{choices.about(table, words)}"
    text = f"{choices.heading(table, offer)}{about}\n\n{' '.join(notes)}"
    return ctx.menu(request, Prompt(text, offered))._replace(is_headed=True)


def own_menu(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    request, reader = replace(request, question=0), ctx.reader(who.avatar)
    if who.avatar not in table.party:
        yield welcome(ctx, request)
        return
    match, button, offered = table.match, reader.button, []
    if table.paused and table.may_resume(who, ctx.now):
        offered.append(button("resume", "resume"))
    offered += poses.button(reader, who.avatar)
    offered += clock.more_button(reader, who.avatar)
    offered += poll.player_choices(reader, who)
    agreed = table.party[who.avatar].terms
    if match and table.running:
        may_join = not (match.plays(who.avatar) or who.avatar in match.removed)
    else:
        may_join = bool(choices.upcoming(ctx).beyond(agreed))
    if may_join:
        offered.append(button("join", " ".join(("join", *agreed.words))))
    offered += runner_choices(reader, who)
    if match and match.plays(who.avatar):
        seat = match.seat_of(who.avatar)
        offered += match.game.show.menu(reader.stage(seat), seat)
        if all(choice.action != "where" for choice in offered):
            offered.append(button("where", "where"))
        offered += [button("effects", "effects"), button("order", "order")]
        if table.running:
            offered.append(
                button("return", "back") if match.is_away(seat) else button("away", "afk")
            )
    if table.evening.standings.games:
        offered.append(button("standings", "standings"))
    if table.venue.settings.pages and not ctx.place.practice:
        offered.append(button("seat", "seat"))
    offered += [button("help", "help"), button("choices", "choices")]
    yield ctx.menu(request, Prompt(reader.headline_within(), offered), button("leave", "leave"))


def my_choices(ctx: Context, request: Request) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    naming = "named" if ctx.table.venue.member(request.who.avatar).unnamed else "unnamed"
    kinds, language = reader.button("kinds", "kinds"), reader.button("language", "lang")
    if ctx.place.practice:  # Nothing is kept or published.
        offered = [kinds, language] if ctx.table.pose_kinds() else [language]
    else:
        offered = [kinds, reader.button("page", "watch"), language, reader.button(naming, naming)]
        offered.append(reader.button("forget", "forget"))
        offered.append(Choice(reader.words("season.button.season"), "season"))
    if ctx.place.hud:
        offered.append(Choice(reader.words("hud.button.get"), "hud"))
    prompt = Prompt(reader.words("table.choices"), offered)
    yield ctx.menu(request, prompt, reader.button("back", "menu"))


def watch(ctx: Context, request: Request) -> Outputs:
    yield Tell(request.who.avatar, ctx.reader(request.who.avatar).headline())
    yield from ctx.link(request.who, "table.follow", f"/t/{ctx.table.id}")


def show_help(ctx: Context, request: Request) -> Outputs:
    table, words = ctx.table, ctx.reader(request.who.avatar).words
    common = words("table.help", channel=table.venue.settings.channel)
    yield Tell(request.who.avatar, f"{table.offered_game.show.help(words)}\n{common}")
    if table.match and table.match.takes_venue_rolls:
        yield ctx.tell(request.who, "dice.help")


def where(ctx: Context, request: Request) -> Outputs:
    seat, avatar = ctx.table.require_seat(request.who), request.who.avatar
    yield Tell(avatar, ctx.table.game.show.whereabouts(ctx.reader(avatar).stage(seat), seat))


def effects(ctx: Context, request: Request) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    text = ctx.table.game.show.effects(reader.stage())
    yield Tell(request.who.avatar, text or reader.words("table.no_effects"))


def order(ctx: Context, request: Request) -> Outputs:
    yield Tell(request.who.avatar, ctx.reader(request.who.avatar).order())


def runner_choices(reader: Context, who: Person) -> list[Choice]:
    """What a gamerunner has in their menu beside everyone's buttons."""
    if not reader.table.is_runner(who):
        return []
    table, button = reader.table, reader.button
    if table.polls.check:
        start = [button("ready_check", "gr ready")]
    elif table.match is None:
        start = [button("start", "gr start")]
        start += [] if reader.is_alone else [button("ready_check", "gr ready")]
    else:
        start = [] if table.running else [button("new_round", "gr ready")]
    if table.is_founder(who.avatar) and not table.running:
        start.append(Choice(reader.words("hosting.button.login"), "host"))
    return [*start, button("runner", "gr")]
