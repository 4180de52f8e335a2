"""A gamerunner calls time, or takes a step back."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Say
from bridge.commands.request import Request
from bridge.games.rules import Refused, Seat
from bridge.tables import corrections, timing
from bridge.tables.records import Move


def skip(ctx: Context, request: Request) -> Outputs:
    table = ctx.table
    if table.paused:
        raise Refused("paused")
    if table.question is None:
        raise Refused("nothing_asked")
    outcome = timing.expire(table, ctx.now)
    yield ctx.say("runner.skipped", name=ctx.name(request.who))
    yield from announce(ctx, outcome)


def undo(ctx: Context, request: Request) -> Outputs:
    match, posed = ctx.table.require_match(), _posed(ctx)
    moves, outcome = corrections.undo(ctx.table, ctx.now)
    events = [event for move in moves for event in move.events]
    parts = [
        _undone(ctx, ctx.name(request.who), moves[0]),
        match.game.show.undo_warning(ctx.words, events),
        ctx.words("runner.seed_known") if match.stored.revealed else "",
        ctx.headline(),
    ]
    yield Say(" ".join(filter(None, parts)))
    yield from announce(ctx, outcome)
    for who in filter(None, map(match.person, sorted(_posed(ctx) - posed))):
        yield ctx.tell(who, "runner.posed_again")


def _undone(ctx: Context, name: str, move: Move) -> str:
    seat, verb, _ = move.command
    # What was picked or voted may be a secret, and so may be who was asked.
    if seat and any(not event.to for event in move.events):
        player = ctx.table.require_match().names.name(seat)
        return ctx.words("runner.undid_player", name=name, player=player)
    key = f"runner.undid_{verb}" if verb in ("timeout", "remove", "set") else "runner.undid"
    return ctx.words(key, name=name)


def _posed(ctx: Context) -> set[Seat]:
    return {seat for pose in ctx.table.require_match().poses() for seat in pose.seats}
