"""What a player is told once: what follows Join, whether to walk, and which token is theirs."""

from collections.abc import Mapping

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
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
    if match is None or ctx.place.referee or ctx.place.practice:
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
