"""The trials in the simulated region. Each raises Failed on a fault."""

import pytest

pytestmark = pytest.mark.lsl

FAULTS = [
    "script_reset",
    "region_restart",
    "taken_and_rezzed",
    "copy_beside",
    "new_owner",
    "no_bridge",
    "proxy_errors",
    "cut_and_reordered",
    "twenty_at_once",
    "flood",
    "long_emote",
    "ten_boards",
]


@pytest.mark.parametrize("number", range(20))
async def test_a_game_on_a_lossy_line(number):
    from trials.grid import FLAVOURS, lossy

    assert "stored once" in await lossy.play(2 + number % 19, FLAVOURS[number % 2], number)


@pytest.mark.parametrize("name", FAULTS)
async def test_a_fault_of_a_bad_night(name):
    from trials.grid import night

    assert list(night.FAULTS) == FAULTS
    assert await night.suffer(name, "opensim" if name == "ten_boards" else "sl", 0)


async def test_scripts_stay_small():
    from trials.grid import evening

    assert "snl-link" in await evening.spend(0.7, 0)
