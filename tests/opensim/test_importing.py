"""The kit's .oxp, built prim by prim as Firestorm builds it, and then played on."""

import asyncio

import pytest

from bridge import doctor
from bridge.inworld import renewing
from bridge.kit import contents
from bridge.tables.settings import Settings
from tests.kit import firestorm
from tests.opensim.viewer import until

pytestmark = pytest.mark.opensim


async def build(host, linkset):
    things = []
    for prim in linkset:
        things.append(thing := await host.make_box(prim.at, prim.size, prim.shape))
        host.label(thing, prim.name, prim.description)
        for item in prim.contents:
            if item.kind == "lsltext":
                await host.paste(item.data.decode(), thing, item.name)
            else:
                host.put(await host.upload(*item), thing)
            await asyncio.sleep(0.25)
    await host.link(things)
    await host.permit_all(things[0])
    return things[0]


async def import_board(host, file):
    hud, board = [await build(host, each) for each in firestorm.read(file, (123, 128, 23))]
    host.put(await host.take(hud), board)
    await asyncio.sleep(3)
    return board


async def test_a_board_is_imported_played_on_and_renewed(night):
    host, bridge = night.owner, night.server.bridge
    file = await asyncio.to_thread(contents.import_file, "", Settings())
    night.board = old = await import_board(host, file)
    await night.pair()
    friend = await night.opensim.add_avatar("Fay Friend")
    for player in (host, friend):
        await night.join(player)
    friend.say("/hud")
    await friend.grant()
    await until(friend.worn)
    await night.start()
    await night.play(lambda: friend.has_heard(" rolls "))
    [checkup] = await doctor.check_boards(bridge.db, night.venue, Settings(), bridge.clock.now())
    print(f"\nFree memory: {checkup.info.scripts}, land impact {checkup.info.impact}")
    print(checkup.health)
    assert checkup.findings == [] and checkup.info.impact and checkup.health.trips

    match, code = (
        night.table.match.id,
        await renewing.new_code(bridge.switchboard, night.venue, checkup.id),
    )
    night.board = await build(host, firestorm.read(file, (123, 130, 24))[1])
    await asyncio.sleep(5)
    host.touch(night.board)
    await until(lambda: host.dialog and host.dialog.text_box)
    host.type(f"{night.server.url}/pair/{code}")
    await until(lambda: host.has_heard("taken over"))
    await until(lambda: "replaced" in host.text(old))
    assert night.table.match.id == match
