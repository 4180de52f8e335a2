"""Putting a match on a table, and taking it off."""

from collections.abc import Container, Mapping

from bridge.games.registry import AnyGame
from bridge.games.rules import Entrant, Event, Refused, Seat
from bridge.store import games
from bridge.tables import codes, dice, naming, seating
from bridge.tables.evening import Evening
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Person
from bridge.tables.records import GameRecord, MatchState, codec
from bridge.tables.table import Outcome, Table
from bridge.text.wording import DEFAULT_THEME


def present(table: Table) -> list[Person]:
    return [who for who in table.party.values() if who.avatar not in table.snapshot.absent]


def has_agreed(who: Person, theme: str) -> bool:
    return theme in (DEFAULT_THEME, who.agreed)


def require_players(table: Table, people: int) -> None:
    """Raises Refused unless so many, and the next game's bots, are enough for it."""
    game = table.next.game
    least = 1 if game.fills_with_bots else game.players[0]
    if not people or people + table.next.bots < least:
        raise Refused("needs_players", least=least)


def start(table: Table, theme: str, now: float, sitting_out: Container[AvatarKey] = ()) -> Outcome:
    """A new match, in place of whatever is on the table. Raises Faults too.

    It is for all who are present and have agreed to the theme. The others stay in the party.
    """
    game, old = table.next.game, table.match
    naming.take_new_names(table)
    ready = [who for who in present(table) if has_agreed(who, theme)]
    ready = [who for who in ready if who.avatar not in sitting_out]
    require_players(table, len(ready))
    # Those who had to sit the last match out go first.
    ready.sort(key=lambda who: bool(old and old.seat_of(who.avatar)))
    people = ready[: game.players[-1]]
    bots = min(table.next.bots, game.players[-1] - len(people))
    if game.fills_with_bots:
        bots = max(bots, game.players[0] - len(people))
    setup = table.next.setup()
    clear(table, now)
    seats = {Seat(str(number)): who for number, who in enumerate(people, 1)}
    entrants = [seating.entrant(table, seat, who.avatar) for seat, who in seats.items()]
    entrants += [Entrant(Seat(f"b{number + 1}")) for number in range(bots)]
    table.snapshot.party = {who.avatar: who for who in ready} | table.snapshot.party
    match = _create(table, game, setup, theme, seats, now)
    state, events = game.rules.start(match.setup, entrants, match.dice)
    _begin(table, state, events, now)
    return Outcome(events)


def stage(
    table: Table,
    game: AnyGame,
    position: tuple[object, object],
    seats: Mapping[Seat, Person],
    loaded: dice.SeededDice,
    now: float,
    *,
    scripted: bool,
) -> None:
    """A scenario's match, at a given setup and state and with its own dice."""
    clear(table, now)
    table.next.choose_game(game.key)
    people = (who for seat, who in seats.items() if seat.isdigit())
    table.snapshot.party = {who.avatar: who for who in people}
    match = _create(table, game, position[0], DEFAULT_THEME, seats, now)
    match.dice, match.stored.scripted = loaded, scripted
    _begin(table, position[1], [], now)


def clear(table: Table, now: float) -> None:
    """Take the match off the table, finished or not."""
    if table.match and table.running:
        table.writes.append(games.set_ended(table.match.id, now))
    table.match = table.snapshot.sitting = table.deadline = None
    table.snapshot.poll = table.snapshot.evening_before = None
    table.snapshot.absent = dict.fromkeys(table.snapshot.absent, False)
    table.snapshot.pause.clear()


def start_evening(table: Table) -> None:
    """The standings begin again with the next win."""
    table.snapshot.evening, table.snapshot.evening_before = Evening(), None


def choose_seed(table: Table, seed: str) -> None:
    """Make the next match repeatable, for the demo and for trials."""
    table.snapshot.next_seed = seed


def _create(
    table: Table, game: AnyGame, setup: object, theme: str, seats: Mapping[Seat, Person], now: float
) -> Match:
    seed, table.snapshot.next_seed = table.snapshot.next_seed, dice.new_seed()
    record = GameRecord(
        setup=codec(game.rules.setup_type).dump_python(setup, mode="json"),
        theme=theme,
        seed=seed,
        salt="-".join(map(str, table.luck)),
        seal=dice.seal(seed),
        board_dice=table.next.dice == "board",
        venue_dice=table.next.dice == "venue" and game.players_roll,
    )
    stored = table.snapshot.sitting = MatchState(codes.new_id(), {})
    row = games.GameRow(
        stored.id, table.venue.id, table.id, game.key, now, None, record.model_dump_json()
    )
    table.writes.append(games.create(row))
    table.match = Match(game, record, stored, table.writes)
    for seat, who in seats.items():
        table.put_seat(seat, who)
    table.supply(table.luck)
    table.die_watch.told.clear()
    return table.match


def _begin(table: Table, state: object, events: list[Event], now: float) -> None:
    table.require_match().begin(state, events, now)
    table.snapshot.asked += 1
    table.restart_clock()
