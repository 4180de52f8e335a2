"""Telling of a move."""

from dataclasses import replace
from functools import partial
from typing import Any

from bridge.commands import evening, newcomers
from bridge.commands.context import Context, NotingCast
from bridge.commands.outputs import Link, Outputs, Prize, Say, Tell
from bridge.games.rules import Seat
from bridge.games.show import RUNNERS, Line, Stage
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey
from bridge.tables.table import Outcome

# A line that began with a player's name could be taken for a command, or for that player's chat.
MARK = "» "


def announce(ctx: Context, outcome: Outcome) -> Outputs:
    """Tell of the move that has just been made."""
    match, events = ctx.table.match, outcome.events
    if match and events:
        stage = _stage(ctx, match)
        yield from _narrate(ctx, outcome, match.game.show.narrate(stage, events))
        public = [event for event in events if not event.to]
        yield from match.game.show.motion(stage, public)
        yield from newcomers.teach(ctx, public)
    if match and outcome.won:
        yield from reveal_seed(ctx, match)
        yield from _congratulate(ctx, match)
        yield from evening.after_win(ctx)


def _stage(reader: Context, match: Match) -> Stage[Any, Any]:
    stage, table = reader.stage(), reader.table
    stage.seconds = table.seconds_for(match.question) if match.question else 0
    stage.paused = bool(table.pause.holders)
    return stage


def _narrate(ctx: Context, outcome: Outcome, own: list[Line]) -> Outputs:
    """`own` are the move's lines in the context's language."""
    table, match, told = ctx.table, ctx.table.require_match(), {ctx.language: own}

    def lines(reader: Context) -> list[Line]:
        if reader.language not in told:
            told[reader.language] = match.game.show.narrate(_stage(reader, match), outcome.events)
        return told[reader.language]

    def public(reader: Context, index: int) -> str:
        return MARK + lines(reader)[index].text.removeprefix(MARK)

    # One who has just left is seated, but no longer of the audience.
    readers = {*table.party, *table.runners(), *[who.avatar for who in match.seats.values()]}
    is_mixed = {ctx.language, *map(table.language_of, readers)} != {table.venue.language}
    concerned = _concerned(ctx, outcome) if is_mixed else []
    for index, (_, to) in enumerate(own):
        if not (to or is_mixed):
            yield Say(public(ctx, index))
        elif not to:
            yield ctx.public(partial(public, index=index), concerned)
        elif to == RUNNERS:
            yield from (Tell(key, lines(ctx.reader(key))[index].text) for key in table.runners())
        elif who := match.person(Seat(to)):
            yield Tell(who.avatar, lines(ctx.reader(who.avatar))[index].text)


def _concerned(ctx: Context, outcome: Outcome) -> list[AvatarKey]:
    """The gamerunners, and those whom a move's lines name. An event of no seat's is for all."""
    match = ctx.table.require_match()
    cast, public = NotingCast(match, ctx.language), [e for e in outcome.events if not e.to]
    match.game.show.narrate(replace(ctx.stage(), cast=cast), public)
    named = [who.avatar for who in map(match.person, sorted(cast.mentioned)) if who]
    is_for_all = outcome.won or not all(event.seat for event in public)
    return [*named, *(ctx.audience() if is_for_all else ctx.table.runners())]


def reveal_seed(ctx: Context, match: Match) -> Outputs:
    if seed := match.reveal_seed():
        yield ctx.public(lambda reader: reader.words("table.seed", seed=seed), ())


def _congratulate(ctx: Context, match: Match) -> Outputs:
    for seat in match.winners:
        if who := match.person(seat):
            if url := ctx.url(f"/g/{match.id}/winner.png?seat={seat}"):
                words = ctx.reader(who.avatar).words
                yield Link(who.avatar, words("table.card_link"), url, words("table.card"))
            if match.tokens:
                yield Prize(who.avatar)
