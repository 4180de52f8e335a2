import sqlite3
from contextlib import closing

import pytest

from tests.trials.served import StillClock, served
from trials import Failed, kills
from trials.club.table import Plan
from trials.party import audit


async def test_nothing_is_lost_to_a_few_kills(tmp_path):
    plan = Plan(turn_seconds=4, lengths=(2,), think_seconds=0.03)
    outcome = await kills.run(tmp_path, kills=5, tables=2, seed=1, plan=plan)
    assert outcome.long_outages == 1
    assert "of snl" in outcome.audited and "of levelup" in outcome.audited


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM moves WHERE number = 5",
        "INSERT INTO moves SELECT game, 6, undone, move, state FROM moves WHERE number = 5",
        "UPDATE moves SET number = 9 WHERE number = 0",
    ],
)
async def test_the_audit_sees_a_command_lost_repeated_or_out_of_place(tmp_path, damage):
    async with served(tmp_path / "db") as here:
        await here.parties[0].play(5)
    assert await audit(here.database, here.parties) == 6
    with closing(sqlite3.connect(here.database)) as db, db:
        db.execute(damage)
    with pytest.raises(Failed, match="6 commands acknowledged"):
        await audit(here.database, here.parties)


async def test_the_audit_sees_a_lost_turn(tmp_path):
    clock = StillClock()
    async with served(tmp_path / "db", clock=clock, options={"turn_seconds": 3}) as here:
        clock.time += 5.5
        await here.parties[0].settle()
    with pytest.raises(Failed, match="lost 1 turns"):
        await audit(here.database, here.parties)
