"""A gamerunner's changes to a match: undo, options and Winner's Tokens."""

from bridge.games.game import Option, Value, spell_value
from bridge.games.rules import NO_SEAT, Command, Refused, Seat, is_bot
from bridge.tables import members
from bridge.tables.people import Person
from bridge.tables.records import Move
from bridge.tables.table import NOTHING, Outcome, Table


def undo(table: Table, now: float) -> tuple[list[Move], Outcome]:
    """Returns the moves that were taken back, oldest first."""
    match, party, before = table.require_match(), table.snapshot.party, table.before_move()
    moves, events = match.undo(now)
    _, verb, args = moves[0].command
    if verb == "roll" and match.record.venue_dice:
        table.die.distrust()
    returned = match.person(Seat(args[0])) if verb == "remove" else None
    if returned and table.was_removed(returned.avatar):
        match.stored.removed.remove(returned.avatar)
        party[returned.avatar] = returned
    if verb == "set" and args[0] in match.options():
        table.next.choose_option(match.game, args[0], match.options()[args[0]])
    for seat in list(match.order):
        if not is_bot(seat) and match.seats[seat].avatar not in party:
            match.attempt(Command(seat, "leave"), now)
    outcome = table.after_move(before, events, now)
    table.snapshot.asked += 1
    table.followed = None
    table.restart_clock()
    return moves, outcome


def set_option(table: Table, option: Option, value: Value, now: float) -> Outcome:
    """For the running match, if there is one, and for the table's later ones."""
    game, outcome = table.offered_game, NOTHING
    if table.running and not option.mid_game:
        raise Refused("not_mid_game")
    if table.running and value != table.options().get(option.name):
        outcome = table.act(Command(NO_SEAT, "set", (option.name, spell_value(value))), now)
    table.next.choose_option(game, option.name, value)
    return outcome


def grant_token(table: Table, who: Person, now: float) -> Outcome:
    """A move if they play a game that has tokens; otherwise it goes straight to the venue."""
    match = table.match
    if match and table.running and match.plays(who.avatar) and match.game.tokens:
        return table.act(Command(NO_SEAT, "grant", (match.seat_of(who.avatar),)), now)
    members.add_tokens(table, who, 1, now)
    return NOTHING
