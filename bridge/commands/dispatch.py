"""Every command that anyone at a table may give, and the way from a request to its handler."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bridge.commands import (
    attachments,
    cards,
    clock,
    die,
    evening,
    members,
    menus,
    pages,
    party,
    poll,
    poses,
    questions,
    rounds,
    rules,
    runner,
    season,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Outputs, Tell
from bridge.commands.request import NEAR_MISSES, Request, split
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt, Word
from bridge.tables.people import SharedName
from bridge.tables.table import Table


def run(ctx: Context, request: Request) -> Outputs:
    """Carry out one command, or tell its sender why not. One who is banned gets no answer."""
    who = request.who
    if ctx.table.venue.member(who.avatar).banned:
        return
    ctx.table.hear(who)
    try:
        request = _as_meant(ctx.table, request)
        if request.source == "hud" and not attachments.may_send(ctx, request):
            yield from attachments.turn_down(ctx, request)
            return
        attachments.check_presence(request)
        yield from _dispatch(ctx, request)
    except Refused as refusal:
        yield Tell(who.avatar, ctx.reader(who.avatar).explain(refusal, who), refused=True)
        if isinstance(refusal, SharedName) and (menu := _which_one(ctx, request, refusal)):
            yield menu


def typed_words(table: Table) -> dict[str, Word]:
    """The commands that may be typed at this table."""
    own = {word: entry.typed for word, entry in COMMANDS.items() if entry.typed}
    near = dict.fromkeys(NEAR_MISSES, Word())
    return {**near, **table.game.show.words, **own}


def _as_meant(table: Table, request: Request) -> Request:
    """A typed yes or no is for the ballot that its sender owes, and a no ends their pose.

    Raises Refused if the game has a question for them too, since it could answer either.
    """
    word, avatar = request.word, request.who.avatar
    if word not in ("yes", "no") or request.source not in ("chat", "hud"):
        return request
    is_asked = table.is_asked(avatar)
    if table.poll and table.owes_ballot(avatar):
        if is_asked and not (table.poll.is_check or table.require_match().die):
            raise Refused("two_questions")
        return replace(request, word="poll", text=word)
    if (
        word == "no"
        and poses.is_posing(table, avatar)
        and (not is_asked or table.require_match().die)
    ):
        return replace(request, word="stop")
    return request


def _dispatch(ctx: Context, request: Request) -> Outputs:
    entry = COMMANDS.get(request.word)
    if entry and (entry.typed or request.source != "chat"):
        return entry.run(ctx, request)
    if die.is_for_their_die(ctx, request):
        return die.instead_of_rolling(ctx, request)
    if request.word in ctx.table.game.show.words:
        return _play(ctx, request)
    if request.word in NEAR_MISSES:
        return _suggest(ctx, request)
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
            return party.back(ctx, request)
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


def _suggest(ctx: Context, request: Request) -> Outputs:
    meant = NEAR_MISSES[request.word]
    is_theirs = ctx.table.is_runner(request.who) or not meant.startswith("gr ")
    if not is_theirs or (meant == "roll" and meant not in ctx.table.game.show.words):
        meant = "help"
    yield ctx.tell(
        request.who, "table.did_you_mean", typed=request.word.replace("*", "…"), meant=meant
    )


def _which_one(ctx: Context, request: Request, shared: SharedName) -> Menu | None:
    """A button for each person whom a typed name fits, which gives the command again."""
    start = request.line.find(" ", len("gr ") if request.word == "gr" else 0)
    name = re.compile(rf"(?<![^\s,]){re.escape(shared.typed)}(?![^\s,])", re.IGNORECASE)
    if not (found := name.search(request.line, max(start, 0))):
        return None
    before, after = request.line[: found.start()], request.line[found.end() :]
    choices = [Choice(label, before + target + after) for target, label in shared.fits.items()]
    words = ctx.reader(request.who.avatar).words
    text = words("table.which_one", names=words.one_of(shared.fits.values()))
    return ctx.menu(request, Prompt(text, choices))._replace(question=ctx.table.asked)


class Entry(NamedTuple):
    run: Callable[[Context, Request], Outputs]
    typed: Word | None = Word()
    """None for what only a button or a touch sends."""


_WITH_TEXT, _LASTING = Word(takes_text=True), Word(lasting=True)

COMMANDS = {
    "pause": Entry(clock.pause),
    "resume": Entry(clock.resume),
    "pose": Entry(poses.say_yes),
    "join": Entry(party.join, _WITH_TEXT),
    "leave": Entry(party.leave, _LASTING),
    "afk": Entry(party.away, _LASTING),
    "back": Entry(party.back),
    "more": Entry(clock.more),
    "kinds": Entry(poses.choose_kinds, _WITH_TEXT),
    "cards": Entry(cards.choose, _WITH_TEXT),
    "unnamed": Entry(members.unnamed),
    "named": Entry(members.named),
    "lang": Entry(members.choose_language, _WITH_TEXT),
    "forget": Entry(members.forget, _WITH_TEXT),
    "menu": Entry(menus.own_menu),
    "seat": Entry(pages.seat),
    "watch": Entry(menus.watch),
    "help": Entry(menus.show_help),
    "rules": Entry(rules.tell),
    "where": Entry(menus.where),
    "effects": Entry(menus.effects),
    "order": Entry(menus.order),
    "poll": Entry(poll.vote, _WITH_TEXT),
    "start": Entry(rounds.ask_for_game),
    "ready": Entry(rounds.answer, _WITH_TEXT),
    "standings": Entry(evening.standings),
    "season": Entry(season.choose, _WITH_TEXT),
    "stats": Entry(season.stats),
    "gr": Entry(runner.run, _WITH_TEXT),
    "host": Entry(pages.login),
    "touch": Entry(_touch, None),
    "ask": Entry(questions.ask, None),
    "page": Entry(_page, None),
    "choices": Entry(menus.my_choices, None),
}
