import pytest

from bridge.rehearsal.rig import rehearse
from bridge.tables.settings import Settings
from tests.lsl.evening import NAMES, Evening
from tests.lsl.venue import Venue, told


@pytest.mark.parametrize(("with_runner", "flavour"), [(True, "opensim"), (False, "sl")])
async def test_ten_play_three_games_and_nobody_is_hurried_or_dropped(with_runner, flavour):
    async with rehearse(Settings(players_run=True), flavour=flavour) as rig:
        v = Venue(rig, await rig.add_board())
        evening = Evening(v, with_runner=with_runner, play_seconds=10)
        await evening.play()
        assert evening.seated == [10, 10, 10]
        assert "… Ivy needs a moment. The check waits 2 minutes from now." in v.public
        assert "✚ Jo is here again." in v.public
        assert sum("The vote passes" in line for line in v.public) == (0 if with_runner else 4)
        standings = next(line for line in v.public if "after 3 games" in line)
        assert all(name in standings for name in NAMES)
        await v.say(evening.ann, "/standings")
        await v.region.run(3)
        assert told(evening.ann)[-1].endswith("/evening.png") and evening.ann.urls
