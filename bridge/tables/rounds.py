"""Putting a match on a table, and taking it off."""

from collections.abc import Container, Mapping
from dataclasses import replace

from bridge.games.game import Faults
from bridge.games.registry import AnyGame
from bridge.games.rules import Entrant, Event, Refused, Seat
from bridge.store import games
from bridge.tables import closing, codes, dice, naming, rota, seating
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Person
from bridge.tables.records import GameRecord, MatchState, codec
from bridge.tables.table import Outcome, Table
from bridge.tables.terms import Terms
from bridge.text.wording import DEFAULT_THEME


def present(table: Table) -> list[Person]:
    return [who for who in table.party.values() if who.avatar not in table.snapshot.absent]


def offered_setup(table: Table) -> object:
    """The setup of the match that one who joins now would play. Raises Faults."""
    return table.match.setup if table.match and table.running else table.next.setup()


def match_terms(table: Table) -> Terms:
    """They have the match's own theme, even where the region's rating hides it for now."""
    match = table.require_match()
    options = match.game.show.terms(match.setup)
    return Terms(match.game.key, match.record.theme, options, _is_public(table))


def next_terms(table: Table, theme: str) -> Terms:
    game = table.next.game
    try:
        options = game.show.terms(table.next.setup())
    except Faults:  # No such match can start.
        options = ()
    return Terms(game.key, theme, options, _is_public(table))


def note_terms(table: Table, terms: Terms | None) -> tuple[Terms, Terms]:
    """The terms that the party last heard of, and those that it is now to hear of.

    With None, news of the next match must wait, but not that names go on the web.
    """
    old = table.snapshot.told or terms or match_terms(table)
    new = table.snapshot.told = terms or replace(old, public=_is_public(table))
    return old, new


def _is_public(table: Table) -> bool:
    return bool(table.venue.settings.pages or table.venue.sites)


def are_enough(table: Table, people: int) -> bool:
    """Whether so many, and the next game's bots, can play it."""
    return people > 0 and people + table.next.bots >= _fewest(table.next.game)


def require_players(table: Table, people: int) -> None:
    if not are_enough(table, people):
        raise Refused("needs_players", least=_fewest(table.next.game))


def _fewest(game: AnyGame) -> int:
    return 1 if game.fills_with_bots else game.players[0]


def start(table: Table, theme: str, now: float, sitting_out: Container[AvatarKey] = ()) -> Outcome:
    """A new match, in place of whatever is on the table. Raises Faults too.

    It is for all who are present and have agreed to its terms. The others stay in the party.
    """
    game, old = table.next.game, table.match
    naming.take_new_names(table)
    terms = next_terms(table, theme)
    ready = [who for who in present(table) if not terms.beyond(who.agreed)]
    ready = [who for who in ready if who.avatar not in sitting_out]
    require_players(table, len(ready))
    setup = table.next.setup()
    # Those who did not play the last match have the first turns.
    ready.sort(key=lambda who: bool(old and old.seat_of(who.avatar)))
    people, unseated = rota.draw(table, ready, game.players[-1])
    bots = min(table.next.bots, game.players[-1] - len(people))
    if game.fills_with_bots:
        bots = max(bots, game.players[0] - len(people))
    clear(table, now)
    seats = {Seat(str(number)): who for number, who in enumerate(people, 1)}
    entrants = [seating.entrant(table, seat, who.avatar) for seat, who in seats.items()]
    entrants += [Entrant(Seat(f"b{number + 1}")) for number in range(bots)]
    table.snapshot.party = {who.avatar: who for who in ready} | table.snapshot.party
    match = _create(table, game, setup, theme, seats, now)
    match.stored.unseated = [who.avatar for who in unseated]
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
    closing.start_anew(table.snapshot)


def follow_evening(table: Table, now: float) -> bool:
    """True if the evening has just run out, and a gamerunner's choices with it."""
    return closing.follow(table.snapshot, now)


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
    return table.match


def _begin(table: Table, state: object, events: list[Event], now: float) -> None:
    table.require_match().begin(state, events, now)
    table.snapshot.asked += 1
    table.snapshot.quiet_since = now
    table.restart_clock()
