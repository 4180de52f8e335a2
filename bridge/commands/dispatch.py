"""Every command that anyone at a table may give, and the way from a request to its handler."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bridge.commands import (
    attachments,
    consent,
    evening,
    hosting,
    joining,
    kinds,
    language,
    links,
    menus,
    mistakes,
    pace,
    pausing,
    polls,
    posing,
    privacy,
    questions,
    ready,
    runner,
    venue_rolls,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request, split
from bridge.games.rules import Refused
from bridge.games.show import Word
from bridge.tables import polling
from bridge.tables.people import SharedName
from bridge.tables.table import Table


def run(ctx: Context, request: Request) -> Outputs:
    """Carry out one command, or tell its sender why not. One who is banned gets no answer."""
    who = request.who
    if ctx.table.venue.member(who.avatar).banned:
        return
    ctx.table.see(who)
    polling.heard(ctx.table, who)
    try:
        request = consent.as_meant(ctx.table, request)
        if request.source == "hud" and not attachments.may_send(ctx, request):
            yield from attachments.turn_down(ctx, request)
            return
        links.check_presence(request)
        yield from _dispatch(ctx, request)
    except Refused as refusal:
        yield Tell(who.avatar, ctx.reader(who.avatar).explain(refusal, who), refused=True)
        if isinstance(refusal, SharedName) and (menu := mistakes.which_one(ctx, request, refusal)):
            yield menu


def typed_words(table: Table) -> dict[str, Word]:
    """The commands that may be typed at this table."""
    own = {word: entry.typed for word, entry in COMMANDS.items() if entry.typed}
    near = dict.fromkeys(mistakes.NEAR_MISSES, Word())
    return {**near, **table.game.show.words, **own}


def _dispatch(ctx: Context, request: Request) -> Outputs:
    entry = COMMANDS.get(request.word)
    if entry and (entry.typed or request.source != "chat"):
        return entry.run(ctx, request)
    if venue_rolls.is_for_their_die(ctx, request):
        return venue_rolls.instead_of_rolling(ctx, request)
    if request.word in ctx.table.game.show.words:
        return _play(ctx, request)
    if request.word in mistakes.NEAR_MISSES:
        return mistakes.suggest(ctx, request)
    raise Refused("unknown_command")


def _play(ctx: Context, request: Request) -> Outputs:
    table, show = ctx.table, ctx.table.game.show
    seat, word = table.require_seat(request.who), show.words[request.word]
    if table.paused and not word.in_pause:
        raise Refused("paused")
    if word.answers:
        questions.check_answer(table, request)
    stage = ctx.reader(request.who.avatar).stage(seat)
    command = show.read(stage, seat, request.word, request.text)
    yield from announce(ctx, table.act(command, ctx.now, lasting=word.lasting))
    if word.secret and request.aloud:
        private = f"/{table.venue.settings.channel} {request.word}"
        yield ctx.tell(request.who, "table.overheard", line=private)


def _touch(ctx: Context, request: Request) -> Outputs:
    """Do the obvious thing. The text is the piece that was touched."""
    table, match, avatar = ctx.table, ctx.table.match, request.who.avatar
    if table.owes_ballot(avatar):
        return questions.put(ctx, avatar)
    if match and match.plays(avatar):
        seat = match.seat_of(avatar)
        if table.running and match.is_away(seat):
            return joining.back(ctx, request)
        if not table.paused:
            show = match.game.show
            action = "" if request.early else show.touch(ctx.stage(seat), seat, request.text)
            if action or table.is_asked(avatar):
                word, text = split(action or "ask")
                return _dispatch(ctx, replace(request, word=word, text=text))
    return menus.own_menu(ctx, Request(request.who, "menu"))


def _page(ctx: Context, request: Request) -> Outputs:
    number, _, line = request.text.partition(" ")
    word, text = split(line)
    if not (number.isascii() and number.isdigit() and len(number) < 4) or word == "page":
        raise Refused("unknown_command")
    return _dispatch(ctx, replace(request, word=word, text=text, page=int(number)))


class Entry(NamedTuple):
    run: Callable[[Context, Request], Outputs]
    typed: Word | None = Word()
    """None for what only a button or a touch sends."""


_WITH_TEXT, _LASTING = Word(takes_text=True), Word(lasting=True)

COMMANDS = {
    "pause": Entry(pausing.pause),
    "resume": Entry(pausing.resume),
    "pose": Entry(posing.say_yes),
    "join": Entry(joining.join, _WITH_TEXT),
    "leave": Entry(joining.leave, _LASTING),
    "afk": Entry(joining.away, _LASTING),
    "back": Entry(joining.back),
    "more": Entry(pace.more),
    "kinds": Entry(kinds.choose, _WITH_TEXT),
    "unnamed": Entry(privacy.unnamed),
    "named": Entry(privacy.named),
    "lang": Entry(language.choose, _WITH_TEXT),
    "forget": Entry(privacy.forget, _WITH_TEXT),
    "menu": Entry(menus.own_menu),
    "seat": Entry(links.seat),
    "watch": Entry(menus.watch),
    "help": Entry(menus.show_help),
    "where": Entry(menus.where),
    "effects": Entry(menus.effects),
    "order": Entry(menus.order),
    "poll": Entry(polls.vote, _WITH_TEXT),
    "start": Entry(ready.start),
    "ready": Entry(ready.answer, _WITH_TEXT),
    "standings": Entry(evening.standings),
    "gr": Entry(runner.run, _WITH_TEXT),
    "host": Entry(hosting.login),
    "touch": Entry(_touch, None),
    "ask": Entry(questions.ask, None),
    "page": Entry(_page, None),
    "choices": Entry(menus.choices, None),
}
