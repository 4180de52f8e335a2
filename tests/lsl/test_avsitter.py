"""The pose stand in AVsitter furniture.

These run against a stand-in. With AVSITTER_DIR set to the AVsitter2 folder of AVsitter's
source, they also run against its own scripts.
"""

import os
import re
from pathlib import Path

import pytest

from bridge.kit import scripts

FOLDER = os.environ.get("AVSITTER_DIR")
LONG = "A slow waltz in the moonlight"
POSES = f"POSE Rest|rest\nPOSE Disco|disco\nPOSE {LONG}|waltz\nSYNC Hug|hug\n"


def own_scripts(monkeypatch):
    """Its source is written for an optimiser, and calls functions that ours have no use for."""
    from bridge.sim.language import Rotation, vector
    from bridge.sim.world import FUNCTIONS, prims

    details = FUNCTIONS["llGetObjectDetails"]
    body_shape = 26
    for name, function in {
        "llGetLocalPos": lambda script: vector((0, 0, 0)),
        "llGetLocalRot": lambda script: Rotation((0.0, 0.0, 0.0, 1.0)),
        "llGetStatus": lambda *_: 0,
        "llSetKeyframedMotion": lambda *_: None,
        "llPassTouches": lambda *_: None,
        "llSetLinkCamera": lambda *_: None,
        "llGetObjectDetails": lambda script, key, wanted: (
            [0.0] if wanted == [body_shape] else details(script, key, wanted)
        ),
    }.items():
        monkeypatch.setitem(FUNCTIONS, name, function)
    monkeypatch.setattr(prims, "_move_sitter", lambda *_: None)
    found = {}
    for name in ("[AV]sitA", "[AV]sitB"):
        source = Path(FOLDER, f"{name}.lsl").read_text().replace("string #", "string ")
        found[name] = found[f"{name} 1"] = re.sub(r"(?m)^list .*//OSS::", "", source)
    return found


class Sofa:
    """Two seats, and a board that only says what the test tells it to."""

    def __init__(self, region, sources):
        self.region, self.sources = region, sources
        self.owner, self.ann, self.bob, self.cyd = map(region.add_avatar, ["O", "A", "B", "C"])
        self.board = region.rez(self.owner, {})

    async def build(self, poses=POSES):
        held = dict.fromkeys(["rest", "disco", "waltz", "hug"], "animation") | {"AVpos": "notecard"}
        sources = self.sources | scripts.pose_stand()
        self.thing = self.region.rez(self.owner, sources, 2, inventory=held)
        self.thing.notecards["AVpos"] = f"MTYPE 1\nSITTER 0\n{poses}SITTER 1\n{poses}"
        await self.region.run(10)

    async def do(self, act, *arguments):
        act(*arguments)
        await self.region.run(3)

    async def sit(self, *avatars):
        for avatar in avatars:
            await self.do(avatar.sit, self.thing)

    async def hear(self, text):
        await self.do(self.region.speak, self.board, -7655100, text)

    async def pose(self, name, *avatars):
        for avatar in avatars:
            await self.hear(f"play|{avatar.key}|9|{name}|dance|1|No {name} here.")


@pytest.fixture(params=["stand-in", "avsitter"] if FOLDER else ["stand-in"])
async def sofa(request, monkeypatch):
    from bridge.sim import limits
    from bridge.sim.clock import VirtualClock
    from bridge.sim.region import Region

    sources = {"[AV]sitA": Path(__file__).with_name("avsitter.lsl").read_text()}
    if request.param == "avsitter":
        sources = own_scripts(monkeypatch)
        monkeypatch.setattr(limits, "MEMORY_BUDGET", 2 * limits.SCRIPT_MEMORY)
    async with Region(VirtualClock()) as region:
        yield Sofa(region, sources)


async def test_a_seat_keeps_its_pose_for_the_next_sitter_unless_the_stand_is_there(sofa):
    await sofa.build()
    sofa.thing.scripts.pop("snl-pose-stand").stop()
    await sofa.sit(sofa.ann, sofa.bob)
    await sofa.do(sofa.thing.post, "link_message", 1, 90000, "Disco", key_of(sofa.bob))
    await sofa.do(sofa.bob.stand)
    await sofa.sit(sofa.cyd)
    assert (sofa.ann.animations, sofa.cyd.animations) == ({"rest"}, {"disco"})


def key_of(avatar):
    from bridge.sim.language import Key

    return Key(avatar.key)


@pytest.mark.parametrize(("name", "animation"), [("Disco", "disco"), ("Hug", "hug")])
async def test_only_those_who_said_yes_are_posed_even_for_a_moment(sofa, name, animation):
    await sofa.build()
    await sofa.sit(sofa.ann, sofa.bob)
    await sofa.pose(name, sofa.bob)
    assert (sofa.ann.animations, sofa.bob.animations) == ({"rest"}, {animation})
    await sofa.do(sofa.bob.stand)
    sofa.cyd.sit(sofa.thing)
    assert not await sofa.region.until(
        lambda: animation in sofa.ann.animations | sofa.cyd.animations, 5
    )
    assert sofa.cyd.animations == {"rest"}


@pytest.mark.parametrize("name", ["Disco", "Hug", LONG])
async def test_a_pause_and_the_end_stop_a_pose(sofa, name):
    await sofa.build()
    await sofa.pose(name, sofa.ann, sofa.bob)
    await sofa.sit(sofa.ann, sofa.bob)
    posed = set(sofa.ann.animations)
    assert posed == sofa.bob.animations != {"rest"}
    await sofa.hear("pause")
    assert sofa.ann.animations == sofa.bob.animations == {"rest"}
    await sofa.hear("resume")
    assert sofa.ann.animations == sofa.bob.animations == posed
    for avatar in (sofa.ann, sofa.bob):
        await sofa.hear(f"end|{avatar.key}|9|1")
    assert sofa.ann.animations == sofa.bob.animations == {"rest"}


async def test_a_pause_stops_a_pose_from_the_furnitures_own_menu(sofa):
    await sofa.build()
    await sofa.sit(sofa.ann)
    await sofa.do(sofa.thing.post, "link_message", 1, 90000, "Disco", key_of(sofa.ann))
    assert sofa.ann.animations == {"disco"}
    await sofa.hear("pause")
    assert sofa.ann.animations == {"rest"}


async def test_a_pose_that_the_furniture_lacks_ends_the_one_before_and_the_sitter_is_told(sofa):
    await sofa.build()
    await sofa.sit(sofa.ann)
    await sofa.pose("Disco", sofa.ann)
    await sofa.pose("Tango", sofa.ann)
    assert sofa.ann.animations == {"rest"}
    assert [said.text for said in sofa.ann.heard if said.to] == ["No Tango here."]


async def test_a_reset_of_the_script_puts_sitters_at_rest_and_they_can_pose_again(sofa):
    await sofa.build()
    await sofa.sit(sofa.ann)
    await sofa.pose("Disco", sofa.ann)
    await sofa.do(sofa.thing.reset, "snl-pose-stand")
    assert sofa.ann.animations == {"rest"}
    await sofa.pose("Hug", sofa.ann)
    assert sofa.ann.animations == {"hug"}


async def test_furniture_with_no_rest_poses_nobody_and_its_owner_is_told(sofa):
    await sofa.build(POSES.replace("Rest", "Sit"))
    await sofa.sit(sofa.ann)
    await sofa.pose("Disco", sofa.ann)
    assert sofa.ann.animations == {"rest"}
    assert "a pose named Rest" in sofa.owner.heard[-1].text
