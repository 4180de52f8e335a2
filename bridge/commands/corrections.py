"""A gamerunner calls time, takes a step back, or acts on one person.

Without a name, each such command offers a choice.
"""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bridge.commands import (
    questions,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import LookAround, Output, Outputs, Tell, TextBox
from bridge.commands.request import Request
from bridge.games.rules import NO_SEAT, Command, Refused, Seat
from bridge.games.show import Choice, Prompt, Stage
from bridge.tables import seating
from bridge.tables.people import AvatarKey, Crowd, Person
from bridge.tables.records import Move
from bridge.text.names import is_just


def skip(ctx: Context, request: Request) -> Outputs:
    table = ctx.table
    if table.paused:
        raise Refused("paused")
    if table.question is None:
        raise Refused("nothing_asked")
    questions.check_aim(ctx, request)
    key = "runner.skipped" if table.question.seats else "runner.went_on"
    outcome = table.expire(ctx.now)
    yield ctx.say(key, name=ctx.name(request.who))
    yield from announce(ctx, outcome)


def undo(ctx: Context, request: Request) -> Outputs:
    """Offers Give turn first if a lost turn would get a seen die, unless the text is `anyway`."""
    match, insists = ctx.table.require_match(), request.text.lower() == "anyway"
    if request.early or (insists and request.question not in (0, ctx.table.asked)):
        raise Refused("moved_on")
    seat = NO_SEAT if insists else match.undo_gives_seen_die()
    if seat not in match.order or "turn" not in match.game.show.runner_words:
        yield from _undo(ctx, request)
        return
    words = ctx.reader(request.who.avatar).words
    choices = [
        Choice(words("correct.button.turn"), f"gr turn #{seat}"),
        Choice(words("correct.button.undo_anyway"), "gr undo anyway"),
        Choice(words("runner.button.cancel"), "gr cancel"),
    ]
    prompt = Prompt(words("correct.die_seen", name=match.names.name(seat)), choices)
    yield ctx.menu(replace(request, question=ctx.table.asked), prompt)


def _undo(ctx: Context, request: Request) -> Outputs:
    match, posed, before = ctx.table.require_match(), _posed(ctx), _own_stages(ctx)
    moves, outcome = ctx.table.undo(ctx.now)
    events = [event for move in moves for event in move.events]

    def word(reader: Context) -> str:
        parts = [
            _undone(reader, ctx.name(request.who), moves[0]),
            match.game.show.undo_warning(reader.words, events),
            reader.words("runner.seed_known") if match.stored.revealed else "",
            reader.headline(),
        ]
        return " ".join(filter(None, parts))

    yield ctx.public(word)
    yield from announce(ctx, outcome)
    for seat, stage in _own_stages(ctx).items():
        if (who := match.person(seat)) and (
            changes := match.game.show.changes(before[seat], stage, seat)
        ):
            yield ctx.tell(who, "correct.undone.for_you", changes=changes)
    for who in filter(None, map(match.person, sorted(_posed(ctx) - posed))):
        yield ctx.tell(who, "runner.posed_again")


def correct(ctx: Context, request: Request) -> Outputs:
    """Offer the players, and then all that can be corrected about one of them."""
    match, reader = ctx.table.require_match(), ctx.reader(request.who.avatar)
    if not request.text:
        yield ctx.offer_seats(request, "correct.ask.whom", match.order)
        return
    seat = ctx.find(request.text)
    if seat not in match.order:
        raise Refused("not_in_game", name=match.names.name(seat))
    prompt = match.game.show.correction(reader.stage(), seat) or Prompt(match.names.name(seat), [])
    own = [Choice(reader.words("correct.button.gone"), f"gr gone #{seat}")]
    choices = [*prompt.choices, *(own if match.person(seat) else [])]
    yield ctx.menu(request, Prompt(prompt.text, choices), reader.button("back", "gr correct"))


def gone(ctx: Context, request: Request) -> Outputs:
    """`/gr gone NAME` marks a player as crashed, which a region can take a minute to notice."""
    match = ctx.table.require_match()
    if not request.text:
        yield ctx.offer_seats(request, "correct.ask.gone", filter(match.person, match.order))
        return
    seat = ctx.find(request.text)
    if not (who := match.person(seat)) or seat not in match.order:
        raise Refused("not_in_game", name=match.names.name(seat))
    outcome = seating.mark_absent(ctx.table, who.avatar, ctx.now, gone=True)
    if not outcome.events:
        raise Refused("away_already", name=match.names.name(seat))
    yield from announce(ctx, outcome)


def game_command(ctx: Context, request: Request, word: str) -> Outputs:
    """One of the game's own `/gr` commands. It asks for whatever was left out."""
    match, reader = ctx.table.require_match(), ctx.reader(request.who.avatar)
    show, stage = match.game.show, replace(reader.stage(), paused=ctx.table.paused)
    entry, avatar = show.runner_words[word], request.who.avatar
    if not request.text and entry.about_player:
        yield ctx.offer_seats(request, "correct.ask.whom", match.order)
    elif not request.text and entry.ask:
        yield TextBox(avatar, f"{reader.words.resolve(entry.ask)}\n{reader.order()}", request.word)
    elif (seat := _only_a_name(stage, request.text)) and (
        ask := show.correction(stage, seat, word)
    ):
        if ask.choices:
            yield ctx.menu(request, ask, reader.button("back", f"gr correct #{seat}"))
        else:
            yield TextBox(avatar, ask.text, f"{request.word} #{seat}")
    else:
        command = show.read(stage, NO_SEAT, word, request.text)
        yield from announce(ctx, ctx.table.act(command, ctx.now))


def _only_a_name(stage: Stage[Any, Any], text: str) -> Seat:
    """The seat, if `text` is a name alone; NO_SEAT if its last word may be a value."""
    with suppress(Refused):
        seat = stage.cast.find(text)
        if " " not in text or is_just(text, stage.cast.name(seat)):
            return seat
    return NO_SEAT


def _own_stages(ctx: Context) -> dict[Seat, Stage[Any, Any]]:
    """Each player's own stage. An undo replaces the state, so these keep showing the old one."""
    seats = ctx.table.require_match().seats.items()
    return {seat: ctx.reader(who.avatar).stage(seat) for seat, who in seats}


def _undone(ctx: Context, name: str, move: Move) -> str:
    (seat, verb, args), match = move.command, ctx.table.require_match()
    # What was picked or voted may be a secret, and so may be who was asked.
    if seat and any(not event.to for event in move.events):
        key = (
            f"runner.undid_{verb}"
            if verb in ("roll", "accept", "refuse")
            else "runner.undid_player"
        )
        return ctx.words(key, name=name, player=ctx.seat_name(seat))
    if not seat and (word := match.game.show.runner_words.get(verb)) and word.about_player:
        player = ctx.seat_name(Seat(args[0]))
        return ctx.words("runner.undid_correction", name=name, player=player)
    key = f"runner.undid_{verb}" if verb in ("timeout", "remove", "set") else "runner.undid"
    return ctx.words(key, name=name)


def _posed(ctx: Context) -> set[Seat]:
    return {seat for pose in ctx.table.require_match().poses() for seat in pose.seats}


def remove(ctx: Context, request: Request) -> Outputs:
    table, match = ctx.table, ctx.table.match
    if match and table.running:
        if request.text:
            yield from announce(ctx, seating.remove(table, ctx.find(request.text), ctx.now))
        else:
            yield ctx.offer_seats(request, "runner.remove_whom", match.order)
    elif request.text:
        who = Crowd(table.party).find(request.text)
        line = ctx.say("runner.removed", name=ctx.name(request.who), player=who.name)
        yield from announce(ctx, seating.leave(table, who.avatar, ctx.now))
        yield line
    else:
        yield ctx.offer_people(request, "runner.remove_whom_from_table", table.party)


def allow(ctx: Context, request: Request) -> Outputs:
    match = ctx.table.require_match()
    if request.text:
        command = Command(NO_SEAT, "allow", (ctx.find(request.text),))
        yield from announce(ctx, ctx.table.act(command, ctx.now))
    else:
        out = [seat for seat in match.seats if seat not in match.order]
        yield ctx.offer_seats(request, "runner.allow_whom", out)


def ban(ctx: Context, request: Request) -> Outputs:
    table = ctx.table
    if who := (yield from _choose_nearby(ctx, request, "runner.ban_whom")):
        if who.avatar in (table.owner, request.who.avatar):
            raise Refused("not_bannable")
        table.members.set_banned(who, True, ctx.now)
        yield ctx.say("runner.banned", name=ctx.name(request.who), player=ctx.name(who))


def unban(ctx: Context, request: Request) -> Outputs:
    words = ctx.reader(request.who.avatar).words
    banned = {
        avatar: Person(avatar, name or words("runner.avatar", key=avatar[:8]))
        for avatar, name in ctx.table.venue.banned().items()
    }
    if not request.text:
        yield ctx.offer_people(request, "runner.unban_whom", banned)
        return
    who = Crowd(banned).find(request.text)
    ctx.table.members.set_banned(who, False, ctx.now)
    yield ctx.say("runner.unbanned", name=ctx.name(request.who), player=who.name)


def grant(ctx: Context, request: Request) -> Outputs:
    if not request.text:
        yield ctx.offer_people(request, "runner.token_whom", ctx.table.everyone())
        return
    who = Crowd(ctx.table.everyone()).find(request.text)
    table, match = ctx.table, ctx.table.match
    if match and table.running and match.plays(who.avatar) and match.game.tokens:
        command = Command(NO_SEAT, "grant", (match.seat_of(who.avatar),))
        yield from announce(ctx, table.act(command, ctx.now))
    else:
        table.members.add_tokens(who, 1, ctx.now)
        yield ctx.say_about(who, "runner.token", name=ctx.name(request.who), player=ctx.name(who))


def hand_over(ctx: Context, request: Request) -> Outputs:
    if who := (yield from _choose_nearby(ctx, request, "runner.hand_whom")):
        ctx.table.roles.hand_to(who.avatar)
        ctx.table.members.enrol(who, ctx.now)
        yield ctx.say("runner.handed", name=ctx.name(request.who), player=ctx.name(who))
        yield ctx.tell(who, "runner.yours")


def dismiss(ctx: Context, avatar: AvatarKey) -> Outputs:
    """The host takes the table back from one who was handed it."""
    ctx.table.roles.dismiss(avatar)
    yield Tell(avatar, ctx.reader(avatar).words("runner.dismissed"))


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
    yield ctx.offer_people(request, key, people)
    return None
