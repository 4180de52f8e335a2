"""Telling of a move."""

from collections.abc import Iterable

from bridge.commands.context import Context
from bridge.commands.outputs import Link, Outputs, Prize, Say, Tell
from bridge.games.rules import Seat
from bridge.games.show import RUNNERS
from bridge.tables.match import Match
from bridge.tables.table import Outcome

# A line that began with a player's name could be taken for a command, or for that player's chat.
MARK = "» "


def announce(ctx: Context, outcome: Outcome) -> Outputs:
    """Tell of the move that has just been made."""
    match, events = ctx.table.match, outcome.events
    if match and events:
        show, stage = match.game.show, ctx.stage()
        for text, to in show.narrate(stage, events):
            if not to:
                yield Say(MARK + text.removeprefix(MARK))
            elif to == RUNNERS:
                yield from (Tell(avatar, text) for avatar in ctx.table.runners())
            elif who := match.person(Seat(to)):
                yield Tell(who.avatar, text)
        public = [event for event in events if not event.to]
        yield from show.trails(stage, public)
        yield from show.cues(stage, public)
    if match and outcome.won:
        yield from reveal_seed(ctx, match)
        yield from _congratulate(ctx, match)


def announce_each(ctx: Context, outcomes: Iterable[Outcome]) -> Outputs:
    """Each move is made only when the one before it has been told of."""
    for outcome in outcomes:
        yield from announce(ctx, outcome)


def reveal_seed(ctx: Context, match: Match) -> Outputs:
    if seed := match.reveal_seed():
        yield Say(ctx.words("table.seed", seed=seed, url=ctx.url(f"/g/{match.id}")).strip())


def _congratulate(ctx: Context, match: Match) -> Outputs:
    for seat in match.winners:
        if who := match.person(seat):
            if url := ctx.url(f"/g/{match.id}/winner.png?seat={seat}"):
                words = ctx.reader(who.avatar).words
                yield Link(who.avatar, words("table.card_link"), url, words("table.card"))
            if match.tokens():
                yield Prize(who.avatar)
