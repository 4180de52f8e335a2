"""What a player is told once: what follows Join, which token is theirs, and how to play."""

from collections.abc import Iterator, Mapping, Sequence

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.games.rules import Event
from bridge.tables.people import AvatarKey, Person


def greet(ctx: Context, who: Person) -> Outputs:
    """For one who has joined for the first time."""
    if not ctx.place.practice:
        keys = ["new.dialog" if ctx.table.running else "new.what_follows"]
        keys += [] if ctx.place.referee else ["new.no_walking"]
        yield Tell(who.avatar, " ".join(map(ctx.reader(who.avatar).words, keys)))


def tokens(ctx: Context) -> dict[AvatarKey, int]:
    """The number on each player's token; empty where there are no tokens."""
    match = ctx.table.match
    if match is None or ctx.place.referee:
        return {}
    show, stage = match.game.show, ctx.shown_stage()
    pieces = {piece.key for piece in show.pieces(stage)}
    rows = (row for row in show.standings(stage) if row.number and row.seat in pieces)
    return {who.avatar: row.number for row in rows if (who := match.person(row.seat))}


def name_tokens(ctx: Context, before: Mapping[AvatarKey, int]) -> Outputs:
    """Tell each player whose token is not the one that they had `before`."""
    for avatar, number in tokens(ctx).items():
        if number != before.get(avatar):
            yield Tell(avatar, ctx.reader(avatar).words("new.token", number=number))


def teach(ctx: Context, events: Sequence[Event]) -> Outputs:
    """At a practice table, explain what these public events are the first to show each person."""
    table = ctx.table
    if not (ctx.place.practice and table.running):
        return
    keys = [f"{table.game.key}.lesson.{name}" for event in events for name in _topics(event)]
    for avatar in table.party:
        words = ctx.reader(avatar).words
        for key in keys:
            if key in words and table.party.take_lesson(avatar, key):
                yield Tell(avatar, words("new.tip", text=words(key)))


def _topics(event: Event) -> Iterator[str]:
    yield event.kind
    for fact in event.facts.values():
        yield from (str(fact), f"{event.kind}_{fact}")
