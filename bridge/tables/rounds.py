"""Put a new game on a table."""

from collections.abc import Sequence
from dataclasses import replace

from bridge.games.registry import AnyGame
from bridge.games.rules import Entrant, Event, Refused
from bridge.store import games
from bridge.tables import codes, dice
from bridge.tables.people import Person
from bridge.tables.play import Play
from bridge.tables.records import GameRecord, Sitting, codec
from bridge.tables.table import Table


def start(table: Table, theme: str, people: Sequence[Person]) -> list[Event]:
    """A new round for `people`, in place of whatever is on the table. Raises Faults too."""
    game = table.next_game
    people = people[: game.players[-1]]
    bots = min(table.snapshot.bots, game.players[-1] - len(people))
    if game.fills_with_bots:
        bots = max(bots, game.players[0] - len(people))
    if not people or len(people) + bots < game.players[0]:
        raise Refused("needs_players", least=1 if game.fills_with_bots else game.players[0])
    setup = table.next_setup()
    seats = {str(number): replace(who) for number, who in enumerate(people, 1)}
    entrants = [
        Entrant(seat, (member := table.venue.member(who.avatar)).tokens, member.accepts)
        for seat, who in seats.items()
    ]
    entrants += [Entrant(f"b{number + 1}") for number in range(bots)]
    play = lay(table, game, setup, theme, seats)
    state, events = game.rules.start(play.setup, entrants, play.dice)
    begin(table, state, events)
    return events


def lay(table: Table, game: AnyGame, setup: object, theme: str, seats: dict[str, Person]) -> Play:
    """Put a game on the table. `begin` must follow."""
    table.clear()
    seed, table.snapshot.next_seed = table.snapshot.next_seed, dice.new_seed()
    record = GameRecord(
        setup=codec(game.rules.setup_type).dump_python(setup, mode="json"),
        theme=theme,
        seed=seed,
        salt="-".join(map(str, table.luck)),
        seal=dice.seal(seed),
        board_dice=table.venue.settings.dice == "board",
    )
    sitting = table.snapshot.sitting = Sitting(codes.new_id(), {})
    row = games.GameRow(
        sitting.id, table.venue.id, table.id, game.key, table.now, None, record.model_dump_json()
    )
    table.writes.append(games.create(row))
    table.play = Play(game, record, sitting, table.writes)
    for seat, who in seats.items():
        table.put_seat(seat, who)
    table.draw(table.luck)
    return table.play


def begin(table: Table, state: object, events: list[Event]) -> None:
    table.game_on().begin(state, events, table.now)
    table.snapshot.asked += 1
    table.restart_clock()
