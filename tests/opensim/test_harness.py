import pytest
from PIL import Image

from bridge.kit.archive import KitObject
from tests.opensim.process import require_confinement

BOARD = """
default {
    state_entry() {
        llSitTarget(<0, 0, 1>, ZERO_ROTATION);
        llListen(5, "", "", "");
        llSay(0, llDumpList2String(["ready", llGetOwner(),
            llGetInventoryPermMask("art", MASK_NEXT) & 0xE000, llGetTexture(0), llGetTexture(1),
            llGetColor(0), llGetAlpha(0), llGetTextureScale(0)], " "));
    }
    touch_start(integer count) {
        key who = llDetectedKey(0);
        integer channel = -1 - (integer)llFrand(1000000.0);
        llListen(channel, "", who, "");
        if (who == llGetOwner()) llTextBox(who, "Code?", channel);
        else llDialog(who, "Link " + (string)llDetectedLinkNumber(0) + "\\né|😀",
            ["Roll", "A|B"], channel);
    }
    listen(integer channel, string name, key id, string text) {
        llSetLinkPrimitiveParamsFast(3, [PRIM_POS_LOCAL, <1, 2, 3>,
            PRIM_TEXT, text, <1, 1, 1>, 1.0]);
        llRegionSayTo(id, 0, "got " + text);
    }
    changed(integer change) {
        if (change & CHANGED_LINK) llSay(0, "seat " + (string)llAvatarOnSitTarget());
    }
}
"""
HUD = """
default {
    touch_start(integer count) {
        llOwnerSay("worn at " + (string)llGetAttached());
        llSetLinkPrimitiveParamsFast(2, [PRIM_TEXT, "pressed", <1, 1, 1>, 1.0]);
    }
}
"""


def test_it_refuses_to_start_beside_a_real_network():
    require_confinement(["lo"])
    with pytest.raises(pytest.fail.Exception, match="would listen on eth0"):
        require_confinement(["lo", "eth0"])


@pytest.mark.opensim
async def test_npcs_use_an_object_from_an_archive(opensim):
    async def said(text):
        found = await opensim.until(lambda: any(text in s.text for s in opensim.chat), 20)
        assert found, (text, opensim.chat, opensim.errors)

    ann, bo = await opensim.add_avatar("Ann Host"), await opensim.add_avatar("Bo", (130, 128, 22))
    art = {"art": Image.new("RGB", (256, 256), "red")}
    kit = KitObject("Board <1> & é", "", (124, 124, 21.5), 3, {"board": BOARD}, art, (4, 4, 0.1))
    board = await opensim.rez(ann, kit)
    await said(f"ready {ann.key} {0xE000} art 5748decc-f629-461c-9a36-a35a221fe21f")
    await said("<1.000000, 1.000000, 1.000000> 1.000000 <1.000000, 1.000000, 0.000000>")

    await ann.touch(board)
    assert await opensim.until(lambda: ann.dialog, 10)
    await ann.type("http://x/pair/1")
    await said("got http://x/pair/1")

    await bo.touch(board, link=2)
    dialog = await opensim.until(lambda: bo.dialog, 10)
    assert (dialog.text, dialog.buttons) == ("Link 2\né|😀", ["Roll", "A|B"])
    await bo.click("A|B")
    await said("got A|B")
    root, second, third = await board.prims()
    assert (root.name, second.name, third.text) == (kit.name, "Object", "A|B")
    assert root.size == pytest.approx((4, 4, 0.1))
    assert third.position == pytest.approx((1, 2, 3), abs=1e-3)

    await bo.move((170, 128, 22))
    await bo.say("/5 far")
    await bo.move((126, 128, 22))
    await bo.say("/5 near")
    await said("got near")
    assert [line.text for line in bo.heard] == ["got A|B", "got near"]

    await bo.sit(board)
    await said(f"seat {bo.key}")
    await bo.leave()
    await said("seat 00000000")

    hud = await ann.wear({"hud": HUD}, prims=2)
    await ann.touch(hud, link=2)
    await said("worn at 35")
    assert (await hud.prims())[1].text == "pressed"
    assert opensim.errors == []
