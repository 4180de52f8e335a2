"""Release 1's Level Up! asked one holder of a Bob-omb at a time. Its matches get today's call."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from bridge.games.levelup.rules.cards import POWER_UPS
from bridge.store import move_log, packing, schema
from bridge.store.connect import open_database
from bridge.store.rewrites import last_call
from bridge.tables.history import History
from tests.games.levelup.playing import RULES, Dice

RELEASE_1 = Path(__file__).parents[1] / "released/1/bridge.sqlite3"
WON = "f932445fdfe60d0cf2993bb2"


@pytest.mark.parametrize("packed", [False, True])
async def test_each_stored_call_goes_on_to_a_win_and_all_else_stays(packed, tmp_path, monkeypatch):
    path = shutil.copy(RELEASE_1, tmp_path)
    with monkeypatch.context() as earlier:
        steps = schema.MIGRATIONS[: schema.MIGRATIONS.index(last_call.STEPS)]
        earlier.setattr(schema, "MIGRATIONS", steps)
        db = await open_database(path)
        if packed:
            await packing.pack_ended(db)
        before = await move_log.read(db, WON)
        await db.close()
    db = await open_database(path)
    history = await History.read(db, WON)
    await db.close()

    calls = 0
    for index, (old, new) in enumerate(zip(before, history.rows, strict=True)):
        was, now = json.loads(old.state), json.loads(new.state)
        bomber, asked = was.pop("bomber"), now.pop("last_call", [])
        now.pop("bomber", None)
        assert (new.move, now, bool(asked)) == (old.move, was, bomber is not None)
        if not asked:
            continue
        calls += 1
        setup, state, dice, chance = history.setup, history.state(index), Dice(), Random(0)
        assert bomber in asked
        assert all(set(state.players[place].hand) & set(POWER_UPS) for place in asked)
        while question := RULES.question(setup, state):
            seat = question.seats[0]
            RULES.apply(setup, state, RULES.bot(setup, RULES.view(state, seat), seat, chance), dice)
        assert RULES.winners(state)
    assert calls == 7
