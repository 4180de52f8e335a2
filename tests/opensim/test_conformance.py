"""One probe runs in the real OpenSimulator and in its simulation, and must report the same."""

from pathlib import Path
from string import Template

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.kit.archive import KitObject
from tests.opensim.viewer import until

pytestmark = [pytest.mark.opensim, pytest.mark.lsl]

PROBE = Template(Path(__file__).with_name("probe.lsl").read_text())
PLACE = (126.0, 126.0, 22.0)
HUD_CENTRE = 35
WORN = """
default {
    state_entry() { llListen(8, "", "", ""); llListen(0, "Probe", "", ""); }
    listen(integer channel, string name, key id, string text) {
        llRegionSayTo(id, 7, text + " " + (string)llGetObjectPrimCount(llGetKey()));
    }
}
"""
REPLIES = {
    "cut": (200, ("a" + "é" * 1500).encode(), "text/plain"),
    "whole": (200, ("a" + "é" * 1500).encode(), "text/plain"),
    "lines": (200, "a\r\nb\rc\fd\x85e\u2028f\vg\n".encode(), "text/plain"),
    "missing": (404, b"no such table", "text/plain"),
    "broken": (503, b"busy", "text/html"),
    "binary": (200, b"a\xffb", "image/png"),
}


async def reply(request):
    echo = (200, await request.read(), "text/plain")
    status, body, kind = REPLIES.get(request.match_info["path"], echo)
    return web.Response(status=status, body=body, content_type=kind, charset="utf-8")


async def in_the_real_one(region, probe):
    owner = await region.add_avatar("Ann Host")
    worn = await region.rez(owner, KitObject("HUD", prims=2, scripts={"worn": WORN}))
    await owner.wear(await owner.take(worn["HUD"]), HUD_CENTRE)
    things = await region.rez(owner, KitObject("Probe", "words", PLACE, 3, {"probe": probe}))
    owner.touch(things["Probe"])
    await until(lambda: owner.heard and owner.heard[-1].text == "done", 60)
    return [said.text for said in owner.heard]


async def in_the_simulation(probe):
    from bridge.sim.clock import VirtualClock
    from bridge.sim.region import Breach, Region

    async with Region(VirtualClock(), "opensim", rating="PG") as region:
        owner = region.add_avatar("Ann Host")
        owner.wear({"worn": WORN}, prims=2)
        thing = region.rez(owner, {"probe": probe}, 3, PLACE, "Probe", "words")
        await region.run(2)
        owner.touch(thing)
        with pytest.raises(Breach, match="throttled"):
            await region.run(60)
    return [said.text for said in owner.heard] + ["done"]


async def test_the_simulation_reports_what_opensimulator_does(opensim):
    app = web.Application()
    app.router.add_route("*", "/{path}", reply)
    async with TestServer(app, host="127.0.0.1") as server:
        probe = PROBE.substitute(server=server.make_url("/"))
        real = await in_the_real_one(opensim, probe)
        simulated = await in_the_simulation(probe)
    differences = [f"real {line}" for line in real if line not in simulated]
    differences += [f"ours {line}" for line in simulated if line not in real]
    assert real == simulated, "\n".join(sorted(differences, key=lambda line: line[5:12]))
