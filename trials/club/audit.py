"""Holds the database against what the bridge promised."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bridge.games.rules import is_bot
from bridge.store import boards, scores, venues
from bridge.store.connect import is_postgres, open_database
from bridge.store.database import Database
from bridge.tables.evening import Standings
from bridge.tables.history import History
from bridge.tables.records import codec
from bridge.tables.table import Snapshot
from trials import Failed, require
from trials.club.ledger import Ledger, Order, Round

_NOT_ORDERS = {"start", "go_on", "sudden", "gone", "away", "back", "leave", "accepts"}
"""Moves that follow from how things stand, and would be refused a second time."""


async def audit(database: str, ledgers: Sequence[Ledger]) -> str:
    """Returns what was checked, in words. Raises Failed."""
    if not is_postgres(database):
        path = Path(database)  # Before it is opened, which tidies it.
        data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
        _check_forgotten(ledgers, data, "the database's files")
    db = await open_database(database)
    try:
        return await check(db, ledgers, postgres=is_postgres(database))
    finally:
        await db.close()


async def check(db: Database, ledgers: Sequence[Ledger], *, postgres: bool = False) -> str:
    for number, ledger in enumerate(ledgers, 1):
        try:
            await _check_table(db, ledger)
        except Failed as fault:
            raise Failed(f"table {number}: {fault}") from None
    tables = (
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        if postgres
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    for (table,) in await db.fetch(tables):
        rows = await db.fetch(f"SELECT * FROM {table}")
        _check_forgotten(ledgers, repr(rows).encode(), f"the table {table}")
    return _summary(ledgers)


def _check_forgotten(ledgers: Sequence[Ledger], data: bytes, where: str) -> None:
    data = data.lower()
    for who in (who for ledger in ledgers for who in ledger.forgotten):
        for trace in (who.name, who.key):
            require(trace.lower().encode() not in data, f"{where} kept {trace}, who is forgotten")


async def _check_table(db: Database, ledger: Ledger) -> None:
    rows = await db.fetch("SELECT id FROM games WHERE board = ? ORDER BY started", ledger.table)
    started = [played.id for played in ledger.rounds]
    require(
        [game for (game,) in rows] == started,
        f"{len(started)} games were started and {len(rows)} are stored",
    )
    wins: Counter[str] = Counter()
    for played in ledger.rounds:
        history = await History.read(db, played.id)
        assert history
        _check_setup(played, history)
        _check_seats(ledger, played, history)
        _check_orders(ledger, played, history)
        require(history.row.ended or not played.won, "a game that was won has not ended")
        wins.update(history.seats[seat].avatar for seat in history.serials)
    board = await boards.get(db, ledger.table)
    assert board
    evening = codec(Snapshot).validate_json(board.snapshot).evening.standings
    counted: Counter[str] = Counter()
    for tally in evening.tallies:
        counted[tally.who.avatar] += tally.wins
    require(
        evening.games == [played.id for played in ledger.rounds if played.won] and counted == wins,
        "the evening's standings do not count each win once",
    )
    await _check_season(db, ledger, board.venue, evening)


async def _check_season(db: Database, ledger: Ledger, venue: str, evening: Standings) -> None:
    """The venue has had this one evening."""
    scored = await db.fetch("SELECT DISTINCT game FROM scores WHERE venue = ?", venue)
    require({game for (game,) in scored} == {*evening.games}, "the season has other games")
    for tally in evening.tallies:
        if tally.who.avatar:
            rows = await scores.of_person(db, venue, tally.who.avatar)
            summed = sum(row.points for row in rows), sum(row.won for row in rows)
            require(summed == tally.merit, f"the season has {summed}, not {tally.merit}")
    listed = {member.avatar for member in await venues.members(db, venue) if member.listed}
    wished = {avatar for avatar, wish in ledger.in_season.items() if wish}
    require(listed == wished, "the season's table does not name just those who asked")


def _check_setup(played: Round, history: History) -> None:
    game, settings = history.game, played.settings
    require(game.key == settings.game, f"the host chose {settings.game}, and {game.key} was played")
    require(history.setup == settings.setup(game, {}), "a game lacks the host's options")
    require(history.record.look == settings.look(game), "a game lacks the host's look")


def _check_seats(ledger: Ledger, played: Round, history: History) -> None:
    people = [who for seat, who in history.seats.items() if not is_bot(seat)]
    kept = played.ready - {who.key for who in ledger.forgotten}
    require(
        len(people) == min(len(played.ready), history.game.players[-1])
        and all(who.avatar in kept for who in people if who.avatar)
        and sum(not who.avatar for who in people) <= len(played.ready - kept),
        "a game's players are not those who said that they were ready",
    )
    for who in people:
        wanted = not who.avatar or who.avatar in played.unnamed
        require(who.unnamed == wanted, f"{who.name}'s seat has unnamed set to {who.unnamed}")


def _check_orders(ledger: Ledger, played: Round, history: History) -> None:
    commands = [history.move(index).command for index in range(len(history.rows))]
    lost = sum(command.verb == "timeout" for command in commands)
    require(not lost, f"{lost} turns were lost to the clock")
    stored = [
        Order(history.seats[seat].avatar if seat else "", verb)
        for seat, verb, _ in commands
        if verb not in _NOT_ORDERS and not is_bot(seat)
    ]
    gone = {who.key for who in ledger.forgotten}
    given = [it._replace(avatar="") if it.avatar in gone else it for it in played.orders]
    if not ledger.in_order:
        given, stored = (sorted(orders, key=lambda it: it.avatar) for orders in (given, stored))
    # How much of the log the orders so far can account for, with and without the unsure ones.
    places = {0}
    for order in given:
        found = {n + 1 for n in places if n < len(stored) and stored[n][:2] == order[:2]}
        at = max(places)
        places = found if order.sure else found | places
        require(places, f"{order} was acknowledged, but the log has {stored[at : at + 2]} there")
    require(len(stored) in places, f"nobody gave {stored[max(places) :][:2]}, which the log has")


def _summary(ledgers: Sequence[Ledger]) -> str:
    rounds = [played for ledger in ledgers for played in ledger.rounds]
    orders = [order for played in rounds for order in played.orders]
    games = ", ".join(
        f"{count} of {game}" for game, count in Counter(it.settings.game for it in rounds).items()
    )
    return (
        f"{len(rounds)} games ({games}), {sum(it.won for it in rounds)} of them won, each had the "
        f"host's choices and the players who were ready. Each of {sum(it.sure for it in orders)} "
        f"acknowledged commands, {sum(it.by_page for it in ledgers)} of them from a browser, is "
        f"stored once, and each of {sum(not it.sure for it in orders)} that a browser got no "
        f"answer to at most once. Cards done: {sum(it.verb == 'done' for it in orders)}. "
        f"Guests forgotten without a trace: "
        f"{sum(len(it.forgotten) for it in ledgers)}. Nobody lost a turn."
    )
