"""The steps for a board in docs/upgrading.md, one at a time as a host would take them."""

from pathlib import Path

import pytest

from bridge.kit import checks, scripts

FIRST_SCRIPTS = Path(__file__).parent / "1" / "lsl"
FIRST_PRIMS = 26


@pytest.mark.lsl
@pytest.mark.parametrize("flavour", ["sl", "opensim"])
async def test_a_board_of_release_1_is_renewed_where_it_stands(flavour):
    from bridge.rehearsal.rig import WHOLE_KIT, rehearse
    from bridge.tables.settings import Settings

    async with rehearse(Settings(), flavour=flavour) as rig:
        old, new = scripts.board(FIRST_SCRIPTS), scripts.board()
        thing = await rig.add_board(FIRST_PRIMS, sources=old)
        avatars = await rig.seat(thing, "Ann", "Bob")
        table = rig.board(thing).table

        def problems():
            found = checks.check_build(rig.board(thing).channel.facts, Settings(), None)
            return [finding.problem for finding in found]

        [advice] = checks.check_build(rig.board(thing).channel.facts, Settings(), None)
        assert "It plays on" in advice.problem and not advice.is_fault
        for name in {**old, **new}:
            thing.add_script(name, new[name])
            await rig.region.run(20)
        thing.inventory.update(WHOLE_KIT)
        if flavour == "opensim":
            thing.link(scripts.BOARD_PRIMS - FIRST_PRIMS)
        else:  # The Kit page's way.
            thing.put(rig.region.rez(rig.owner, scripts.builder()).copy(rig.owner, thing.position))
            thing.add_script("snl-build", scripts.builder()["snl-build"])
            await rig.region.run(3)
            rig.owner.touch(thing)
        await rig.wait(lambda: not problems(), "the board to lack nothing")

        assert (rig.board(thing).table.id, len(table.party)) == (table.id, 2)
        await rig.start(thing)
        await rig.region.run(5)
        for avatar in avatars:
            avatar.say("/roll")
        await rig.wait(lambda: "snl-roll" in avatars[0].sounds, "the die to be heard")
