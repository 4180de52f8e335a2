"""A player's own menu, and the commands that only tell them something."""

from dataclasses import replace

from bridge.commands import joining, pace, polls, posing, terms
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request
from bridge.games.show import Choice, Prompt
from bridge.tables import timing, venue_die


def own_menu(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    request, reader = replace(request, question=0), ctx.reader(who.avatar)
    if who.avatar not in table.party:
        yield joining.welcome(ctx, request)
        return
    match, button, offered = table.match, reader.button, []
    if table.paused and timing.may_resume(table, who, ctx.now):
        offered.append(button("resume", "resume"))
    offered += posing.button(reader, who.avatar)
    offered += pace.more_button(reader, who.avatar)
    offered += polls.player_choices(reader, who)
    agreed = table.party[who.avatar].agreed
    if match and table.running:
        may_join = not (match.plays(who.avatar) or table.was_removed(who.avatar))
    else:
        may_join = bool(terms.upcoming(ctx).beyond(agreed))
    if may_join:
        offered.append(button("join", " ".join(("join", *agreed.words))))
    offered += joining.runner_choices(reader, who)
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
    if table.evening.games:
        offered.append(button("standings", "standings"))
    if table.venue.settings.pages:
        offered.append(button("seat", "seat"))
    offered += [button("help", "help"), button("choices", "choices")]
    yield ctx.menu(request, Prompt(reader.headline(), offered), button("leave", "leave"))


def choices(ctx: Context, request: Request) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    naming = "named" if ctx.table.venue.member(request.who.avatar).unnamed else "unnamed"
    offered = [
        reader.button("kinds", "kinds"),
        reader.button("page", "watch"),
        reader.button("language", "lang"),
        reader.button(naming, naming),
        reader.button("forget", "forget"),
    ]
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
    if venue_die.in_use(table.match):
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
