"""A board from one box that holds another, and a copy of it in a stranger's hands."""

import asyncio
import time

import pytest

from bridge.kit import contents, scripts
from bridge.store import giveaways
from tests.opensim.night import report
from tests.opensim.viewer import until

pytestmark = pytest.mark.opensim

CODE = "AAAA-BBBB-CCCC-DDDD"


async def build(night):
    """The Kit page's steps, but for the pictures."""
    host, pasted = night.owner, contents.pasted_scripts()
    del pasted["snl-pose-stand"]
    night.board = box = await host.make_box((130, 128, 22))
    await host.paste(pasted.pop("snl-build"), box)
    await until(lambda: host.has_heard("Put a copy of this box inside it"))
    host.put(await host.take(box, copy=True), box)
    for source in pasted.values():
        await host.paste(source, box)
    await asyncio.sleep(6)
    began = time.monotonic()
    host.touch(box)
    await host.grant()
    await host.grant()
    await until(lambda: host.has_heard("board is built") and host.has_heard("HUD is built"), 200)
    report("From the touch to a board and a HUD", time.monotonic() - began)
    await asyncio.sleep(2)
    [hud] = host.things() - {box}
    assert (len(host.prims(box)), len(host.prims(hud))) == (scripts.BOARD_PRIMS, scripts.HUD_PRIMS)
    await host.permit_all(hud)
    host.put(await host.take(hud), box)


async def test_a_board_is_built_and_given_away(night):
    host, db = night.owner, night.server.bridge.db
    await build(night)
    await night.pair()
    facts = night.session.channel.facts
    assert (facts.missing_scripts(), len(facts.scripts)) == ([], len(scripts.board()))
    assert (facts.objects, len(facts.links)) == (["SNL HUD"], scripts.BOARD_PRIMS - 1)

    await db.commit([giveaways.allow(night.venue, 5), giveaways.offer(night.venue, CODE, 5)])
    copy = await host.rez(await host.take(night.board, copy=True), (128, 150, 22))
    await until(lambda: "Another copy" in host.text(copy))
    await host.ask(copy)
    host.click("Pair as new")
    await until(lambda: host.dialog)
    host.type(f"{night.server.url}/giveaway/{CODE}")
    await until(lambda: host.has_heard("now a board to give away"))
    await host.permit_all(copy)
    stranger = await night.opensim.add_avatar("Sam Stranger", (60, 60, 24))
    friend = await night.opensim.add_avatar("Fay Friend", (60, 62, 24))
    gift = await host.give(await host.take(copy), stranger)

    began = time.monotonic()
    night.board = await stranger.rez(gift, (62, 60, 21.5))
    night.owner = stranger
    await asyncio.sleep(3)
    assert "“The Club”" in (await stranger.ask(night.board)).text
    stranger.click("Set it up")
    await night.laid_out()
    for player in (stranger, friend):
        await night.join(player)
    await night.start()
    await night.play(lambda: friend.has_heard(" rolls "))
    report("From rezzing a giveaway to its first roll", time.monotonic() - began)
    assert night.table.venue.name == "Venue 1"
    assert "/host/login/" in stranger.urls[0]
    friend.say("/hud")
    await friend.grant()
    await until(friend.worn)
