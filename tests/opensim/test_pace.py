"""How long people wait on a real OpenSimulator. Run with -s: the times are printed, not judged."""

import asyncio
import time
from functools import partial

import aiohttp
import pytest

from bridge.kit.archive import KitObject
from tests.opensim.night import NO_HOLDS, report
from tests.opensim.viewer import until

pytestmark = pytest.mark.opensim

FURNITURE = """
default {
    state_entry() { llListen(-7655100, "", "", ""); }
    listen(integer channel, string name, key id, string text) { llOwnerSay("furniture: " + text); }
}
"""


def first_after(moment, players):
    """When the first line or dialog since then reached any of them."""
    times = (each.at for p in players for each in (*p.heard[-30:], *p.dialogs[-3:]))
    return min((at for at in times if at > moment), default=None)


async def test_from_a_click_to_its_answer(night):
    players = await night.open(4, options=NO_HOLDS)
    for thought, clicks in ((0.6, 30), (3.5, 10)):
        waits = []
        for _ in range(clicks):
            player, *_ = await until(night.asked)
            await asyncio.sleep(player.dialog.at + thought - time.monotonic())
            clicked = time.monotonic()
            night.answer(player)
            waits.append(await until(partial(first_after, clicked, players)) - clicked)
        report(f"A click {thought} s after its dialog, to the board's answer", *waits)
    assert "timeout" not in await night.verbs()


async def test_from_a_page_to_the_furniture(night):
    everywhere = {"snl": {"board": f"pull = {list(range(1, 13))}"}}
    players, owner = await night.open(3, files=everywhere), night.owner
    await night.opensim.rez(owner, KitObject("Sofa", scripts={"sofa": FURNITURE}))
    await night.play(lambda: night.table.match.poses())
    poser = night.table.match.person(night.table.match.poses()[0].seats[0])
    player = next(player for player in players if player.key == poser.avatar)
    player.say("/seat")
    [url] = await until(lambda: player.urls)

    async def press(line, heard):
        since, pressed = len(owner.heard), time.monotonic()
        assert (await browser.post(f"{url}/do", json={"line": line})).status == 200
        await until(lambda: owner.has_heard(f"furniture: {heard}", since))
        return time.monotonic() - pressed

    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        await browser.get(url)
        await browser.post(url)
        waits = []
        for rest in (0.1, 0.6, 1.1, 1.7, 2.3, 3.2):
            await asyncio.sleep(rest)
            waits.append(await press("pause", "pause"))
            await press("resume", "resume")
        report("A PAUSE from a page, to the furniture", *waits)
        await press("pause", "pause")
        await asyncio.sleep(11.2)
        assert night.table.deadline is None
        report("A Stop from a page, with no clock running", await press("stop", "end"))
