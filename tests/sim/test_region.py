import time

import pytest

from bridge.clock import Clock
from bridge.sim.clock import VirtualClock
from bridge.sim.region import Breach, Region

pytestmark = pytest.mark.lsl

PARROT = """
integer count;
default {
    state_entry() { llListen(0, "", "", ""); llListen(5, "", "", ""); llSay(5, "to myself"); }
    listen(integer channel, string name, key id, string text) {
        llOwnerSay(llDumpList2String([channel, name, llStringLength(text), ++count], " "));
        llLinksetDataWrite("count", (string)count);
    }
    touch_start(integer n) {
        llDialog(llDetectedKey(0), (string)llDetectedLinkNumber(0), ["Yes"], 5);
    }
    changed(integer change) { llOwnerSay("changed " + (string)change); }
    on_rez(integer parameter) { llOwnerSay("rezzed " + llLinksetDataRead("count")); }
}
"""


@pytest.fixture
async def region():
    async with Region(VirtualClock()) as region:
        yield region


@pytest.fixture
def ann(region):
    return region.add_avatar("Ann ✨", "ann.lee")


async def heard(avatar, seconds=5):
    await avatar.region.run(seconds)
    texts = [said.text for said in avatar.heard if said.key != avatar.key]
    avatar.heard.clear()
    return texts


async def test_chat_has_a_channel_a_range_and_a_length(region, ann):
    region.rez(ann, {"parrot": PARROT})
    assert await heard(ann) == []
    ann.say("/5 roll")
    ann.say("/me " + "é" * 600)
    ann.position = (148, 128, 22)
    ann.say("near")
    ann.position = (148.1, 128, 22)
    ann.say("far")
    assert await heard(ann) == ["5 Ann Lee 4 1", "0 Ann Lee 513 2", "0 Ann Lee 4 3"]


async def test_a_new_dialog_replaces_the_last_but_the_old_can_be_clicked(region, ann):
    single, linked = (region.rez(ann, {"parrot": PARROT}, prims) for prims in (1, 3))
    seen = []
    ann.on_dialog.append(seen.append)
    for thing, link in ((single, 1), (linked, 1), (linked, 3)):
        ann.touch(thing, link)
        await region.run(2)
    assert [dialog.text for dialog in seen] == ["0", "1", "3"]
    linked.take()
    ann.heard.clear()
    ann.click("Yes")
    assert ann.dialog is seen[0]
    ann.click("Yes", seen[1])
    assert len(await heard(ann)) == 2
    with pytest.raises(ValueError, match="sees no 'No'"):
        ann.click("No")


async def test_a_copy_keeps_state_and_data_and_a_reset_keeps_only_data(region, ann):
    first = region.rez(ann, {"parrot": PARROT})
    await region.run(1)
    ann.say("a")
    await region.run(1)
    first.take()
    bo = region.add_avatar("Bo")
    second = region.rez_again(first, owner=bo)
    bo.say("b")
    assert await heard(bo) == ["rezzed 1", "changed 128", "0 Bo Resident 1 2"]
    assert second.key != first.key
    second.reset()
    await region.run(1)
    assert (second.data, first.data) == ({"count": "2"}, {"count": "1"})
    bo.say("b")
    assert await heard(bo) == ["0 Bo Resident 1 1"]


async def test_a_state_change_drops_listens_and_queued_events(region, ann):
    source = """
    default { state_entry() {
        llListen(0, "", "", ""); llMessageLinked(LINK_THIS, 0, "", ""); state other; }
        link_message(integer a, integer b, string c, key d) {}
        state_exit() { llOwnerSay("out"); } }
    state other { state_entry() { llOwnerSay("in"); }
        link_message(integer a, integer b, string c, key d) { llOwnerSay("queued"); }
        listen(integer a, string b, key c, string d) { llOwnerSay("heard"); } }
    """
    region.rez(ann, {"main": source})
    region.at(1, lambda: ann.say("hello"))
    assert await heard(ann) == ["out", "in"]


async def test_a_restart_freezes_scripts_and_their_time_starts_again(region, ann):
    source = """default { state_entry() { llSetTimerEvent(4); }
        timer() { llOwnerSay((string)llRound(llGetTime())); }
        changed(integer change) { llOwnerSay("changed " + (string)change); } }"""
    region.rez(ann, {"main": source})
    assert await heard(ann, 5) == ["4"]
    region.restart(20)
    assert await heard(ann, 19) == []
    assert await heard(ann, 5) == ["changed 1024", "0", "3"]


async def test_a_seated_avatar_is_a_link_that_may_be_animated_but_not_moved(region, ann):
    source = """default { state_entry() { llSitTarget(<0, 0, 1>, ZERO_ROTATION); }
        changed(integer change) {
            llOwnerSay((string)[llGetNumberOfPrims(), llGetObjectPrimCount(llGetKey())]);
            llRequestPermissions(llAvatarOnSitTarget(), PERMISSION_TRIGGER_ANIMATION); }
        run_time_permissions(integer granted) { llStartAnimation("dance1"); }
        touch_start(integer n) { llSetLinkPrimitiveParamsFast(2, [PRIM_POS_LOCAL, <1, 1, 1>]); } }
    """
    seat = region.rez(ann, {"main": source})
    await region.run(1)
    ann.sit(seat)
    assert await heard(ann) == ["21"]
    assert ann.animations == {"dance1"}
    ann.touch(seat)
    with pytest.raises(Breach, match="seated avatar"):
        await region.run(1)


async def test_only_the_wearers_attachments_hear_what_is_said_to_them(region, ann):
    bo = region.add_avatar("Bo")
    for avatar in (ann, bo):
        avatar.wear({"parrot": PARROT})
    await region.run(1)
    ann.heard.clear(), bo.heard.clear()
    teller = 'default { state_entry() { llRegionSayTo(llGetOwner(), 5, "psst"); } }'
    region.rez(ann, {"main": teller}, position=(0, 0, 0))
    assert [text[:10] for text in await heard(ann)] == ["5 Object 4"]
    assert await heard(bo) == []


async def test_the_seed_decides_chance():
    async def draw(seed):
        async with Region(VirtualClock(), seed=seed) as region:
            ann = region.add_avatar("Ann")
            source = "default { state_entry() { llOwnerSay((string)llFrand(9.0)); } }"
            region.rez(ann, {"main": source})
            return await heard(ann)

    assert await draw(1) == await draw(1) != await draw(2)


async def test_regions_on_one_clock_run_together(region, ann):
    other = Region(region.clock, name="Other")
    source = "default { state_entry() { llSleep(3); llSay(0, llGetRegionName()); } }"
    other.rez(other.add_avatar("Bo"), {"main": source})
    assert await heard(ann) == []
    assert [said.text for said in other.chat] == ["Other"]


@pytest.mark.parametrize(("clock", "pace"), [(Clock, 0), (VirtualClock, 1)])
async def test_it_can_keep_to_the_wall(clock, pace):
    async with Region(clock(), pace=pace) as region:
        source = 'default { state_entry() { llSleep(0.1); llSay(0, "awake"); } }'
        region.rez(region.add_avatar("Ann"), {"main": source})
        began = time.monotonic()
        assert await region.until(lambda: region.chat, 30)
        assert time.monotonic() - began >= 0.09


REZZER = """
default {
    touch_start(integer n) {
        llRezAtRoot("Mayfly", llGetPos() + <0, 0, 2>, ZERO_VECTOR, ZERO_ROTATION, 7);
    }
    object_rez(key id) { llOwnerSay("made " + llKey2Name(id)); }
}
"""
MAYFLY = """
default {
    on_rez(integer n) { llOwnerSay((string)(n + llGetStartParameter())); llSetTimerEvent(5); }
    timer() { llDie(); }
}
"""


@pytest.mark.parametrize("allowed", [True, False])
async def test_an_object_is_rezzed_from_contents_where_the_land_allows(region, allowed):
    ann, region.allows_rezzing = region.add_avatar("Ann"), allowed
    box = region.rez(ann, {"main": REZZER})
    box.put(region.rez(ann, {"main": MAYFLY}, name="Mayfly"))
    ann.touch(box)
    await region.run(1)
    assert sorted(said.text for said in ann.heard) == (["14", "made Mayfly"] if allowed else [])
    assert len(region.things) == 1 + allowed
    await region.run(6)
    assert list(region.things.values()) == [box]
