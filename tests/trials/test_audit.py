"""Each promise that the trials check is broken here once, and the trial must say so."""

import asyncio
import copy
import shutil
import sqlite3
from contextlib import closing

import pytest

from bridge.tables import poll
from bridge.tables.pages import PrivatePage
from bridge.tables.poll import Poll
from bridge.tables.venue import Members
from tests.trials.served import StillClock, served
from trials import Failed
from trials.club.audit import audit
from trials.club.ledger import Order
from trials.club.table import Plan, open_tables


class TickingClock(StillClock):
    def now(self):
        self.time += 0.01
        return self.time


async def evening(database, games, meanwhile=None):
    """Mario SNL to a win, then Level Up! until the gamerunner ends it, and so on."""
    clock, plan = TickingClock(), Plan(turn_seconds=100, lengths=(8,), think_seconds=0)
    async with served(database, 0, clock) as here:
        (table,) = await open_tables(here, str(database), 1, 1, plan, clock)
        if meanwhile:
            await meanwhile(table, clock)
        while len(table.club.ledger.rounds) < games:
            await table.step()
    return table.club.ledger


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    database = tmp_path_factory.mktemp("played") / "db"
    return database, asyncio.run(evening(database, 3))


@pytest.fixture
def stored(played, tmp_path):
    return str(shutil.copy(played[0], tmp_path)), copy.deepcopy(played[1])


async def test_a_sound_evening_passes(stored):
    database, ledger = stored
    report = await audit(database, [ledger])
    assert "3 games (2 of snl, 1 of levelup), 1 of them won" in report
    assert ledger.by_page and len(ledger.forgotten) == 2


SET_STANDINGS = "UPDATE boards SET snapshot = json_set(snapshot, '$.evening.standings"
SECOND = "game = (SELECT id FROM games WHERE kind = 'levelup')"
DAMAGE = {
    f"DELETE FROM moves WHERE number = 5 AND {SECOND}": "was acknowledged, but",
    f"UPDATE moves SET number = 99 WHERE number = 2 AND {SECOND}": "was acknowledged, but",
    "INSERT INTO moves SELECT game, 99, undone, move, state FROM moves"
    f" WHERE number = 5 AND {SECOND}": "nobody gave",
    "DELETE FROM games WHERE kind = 'levelup'": "3 games were started and 2",
    "UPDATE games SET ended = NULL": "has not ended",
    "UPDATE setups SET text = json_set(text, '$.seconds', 11)"
    " WHERE id IN (SELECT setup FROM games WHERE kind = 'levelup')": "lacks the host's options",
    f"DELETE FROM taken_seats WHERE seat = '1' AND {SECOND}": "not those who said",
    "UPDATE seat_names SET avatar = 'other ' || avatar WHERE avatar <> ''": "not those who said",
    "UPDATE taken_seats SET unnamed = 1 - unnamed": "has unnamed set to",
    f"{SET_STANDINGS}.games', json('[]'))": "standings",
    f"{SET_STANDINGS}.tallies[0].wins', 2)": "standings",
    "UPDATE games SET record = json_set(record, '$.look.title', 'A')": "lacks the host's look",
    "DELETE FROM scores": "the season has other games",
    "UPDATE tallies SET points = points + 1": "the season has",
    "UPDATE members SET listed = 1 - coalesce(listed, 0)": "just those who asked",
    "UPDATE venues SET name = :name": "is forgotten",
    "UPDATE venues SET name = :key": "is forgotten",
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_the_audit_sees_damage(stored, damage):
    database, ledger = stored
    with closing(sqlite3.connect(database)) as db, db:
        assert db.execute(damage, ledger.forgotten[0]._asdict()).rowcount
    with pytest.raises(Failed, match=DAMAGE[damage]):
        await audit(database, [ledger])


async def test_the_audit_sees_a_name_that_was_deleted_but_not_wiped(stored):
    database, ledger = stored
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("CREATE TABLE notes AS SELECT ? AS name", [ledger.forgotten[0].name])
        db.execute("DELETE FROM notes")
    with pytest.raises(Failed, match="files kept"):
        await audit(database, [ledger])


async def test_the_audit_sees_the_wrong_game(stored):
    database, ledger = stored
    ledger.rounds[1].settings.game = "snl"
    with pytest.raises(Failed, match="the host chose snl"):
        await audit(database, [ledger])


async def test_an_unanswered_command_may_be_stored_once_or_not_at_all(stored):
    database, ledger = stored
    orders = ledger.rounds[1].orders
    orders[2] = orders[2]._replace(sure=False)
    orders.insert(2, Order(orders[2].avatar, "up", sure=False))
    assert "each of 2 that a browser got no answer to" in await audit(database, [ledger])
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(f"UPDATE moves SET number = number * 100 WHERE {SECOND}")
        db.execute(
            "INSERT INTO moves SELECT game, 301, undone, move, state FROM moves"
            f" WHERE number = 300 AND {SECOND}"
        )
    with pytest.raises(Failed, match="was acknowledged, but"):
        await audit(database, [ledger])


async def test_the_audit_sees_a_lost_turn(tmp_path):
    async def doze(table, clock):
        clock.time += 103
        await table.board.deliver()

    ledger = await evening(tmp_path / "db", 1, doze)
    with pytest.raises(Failed, match="1 turns were lost"):
        await audit(str(tmp_path / "db"), [ledger])


def forgets_who_crashed(follow):
    def careless(check, party):
        follow(check, party)
        check.expected = []

    return careless


def nothing(_):
    return lambda *arguments, **options: None


BREAKS = {
    "opens in a second browser": (PrivatePage, "is_open_in", lambda _: lambda *_: True),
    "the public page names": (Members, "set_unnamed", nothing),
    "does not wait for": (poll, "_ask_party", forgets_who_crashed),
    "started no game": (Poll, "carried", lambda _: False),
}


@pytest.mark.parametrize("failure", BREAKS)
async def test_the_people_notice_a_broken_promise(failure, monkeypatch, tmp_path):
    owner, name, spoil = BREAKS[failure]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.raises(Failed, match=failure):
        await evening(tmp_path / "db", 3)


async def test_the_people_notice_a_seat_that_outlives_its_guest(monkeypatch, tmp_path):
    async def keep_the_seat(table, clock):
        club = table.club
        *_, guest = club.people
        club.pages[guest] = next(iter(club.pages.values()))  # A regular's, which stays open.
        monkeypatch.setattr(club.chance, "random", lambda: 0.0)  # The host removes the name.
        await club.next_round()

    with pytest.raises(Failed, match="seat is still open"):
        await evening(tmp_path / "db", 1, keep_the_seat)
