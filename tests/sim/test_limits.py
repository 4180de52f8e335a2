"""Each limit, with a script just inside it and one just past it."""

import pytest

from bridge.sim.clock import VirtualClock
from bridge.sim.region import Breach, Region

pytestmark = pytest.mark.lsl

SCRIPT = """
list kept;
string x(integer n) { string s = "x"; while (llStringLength(s) < n) s += s; return llGetSubString(s, 0, n - 1); }
list many(integer n) { list l; while (n--) l += ["b"]; return l; }
default {
    state_entry() { key me = llGetOwner(); integer i; vector one = <1, 1, 1>; %s llOwnerSay("fine"); }
    link_message(integer link, integer number, string text, key id) {}
}
"""  # noqa: E501
PRIM = "llSetLinkPrimitiveParamsFast"

# What the script does, the last value allowed, the first refused, and the breach's words.
LIMITS = [
    ('llSay(0, "é" + x(@));', 1021, 1022, "chat of 1024 bytes"),
    ("llRegionSayTo(me, 0, x(@));", 1023, 1024, "chat"),
    ('llRegionSay(@, "a");', 1, 0, "channel 0"),
    ('for (; i < @; ++i) llRegionSayTo(me, 0, "a"); llSleep(10);', 200, 201, "to one listener"),
    ("llSetText(x(@), one, 1);", 254, 255, "floating text"),
    (PRIM + "(2, [PRIM_TEXT, x(@), one, 1.0]);", 254, 255, "floating text"),
    ('llDialog(me, x(@), ["a"], 1);', 511, 512, "message of 512"),
    ("llTextBox(me, @, 1);", '"a"', '""', "empty message"),
    ('llDialog(me, "a", many(@), 1);', 12, 13, "13 buttons"),
    ('llDialog(me, "a", many(@), 1);', 1, 0, "0 buttons"),
    ('llDialog(me, "a", ["😀" + x(@)], 1);', 20, 21, "button of 25"),
    ('llDialog(me, "a", [@], 1);', '"a"', '""', "blank"),
    ('llDialog(me, "a", [@], 1);', '"1"', 1, "not a string"),
    ('llDialog(@, "a", ["a"], 1);', "me", '""', "no key"),
    ('llLoadURL(me, "a", x(@));', 255, 256, "address"),
    ('for (; i < @; ++i) llListen(i, "", "", "");', 65, 66, "listens"),
    ('for (; i < @; ++i) llMessageLinked(LINK_SET, i, "", "");', 64, 65, "overflows"),
    (PRIM + "(2, [PRIM_SIZE, <@, 1, 1>]);", 64, 64.1, "sides"),
    (PRIM + "(2, [PRIM_SIZE, <@, 1, 1>]);", 0.01, 0.009, "sides"),
    (PRIM + "(2, [PRIM_POS_LOCAL, <@, 0, 0>]);", 54, 54.1, "from the root"),
    (PRIM + "(2, [PRIM_COLOR, -1, @, 1.0]);", "one", '"<1,1,1>"', "takes the types"),
    (PRIM + "(2, [PRIM_TYPE, @, 0, one, 0.0, one, one]);", 3, 0, "takes the types"),
    (PRIM + "(2, [@, 0, 0.1]);", "PRIM_GLOW", 999, "no prim rule"),
    (PRIM + "(@, [PRIM_PHYSICS_SHAPE_TYPE, 1]);", 2, 1, "root prim"),
    (PRIM + "(1, [PRIM_TEXTURE, 0, @, one, one, 0.0]);", '"art"', '"none"', "no texture"),
    ("llGiveInventory(me, @);", '"art"', '"none"', "no item"),
    ('llRequestPermissions(me, @); llStartAnimation("dance");', 16, 4, "no permission"),
    ("llRequestPermissions(me, 16); llStartAnimation(@);", '"dance"', '"art"', "no animation"),
    ('llHTTPRequest("", [@, 1], "");', 6, 99, "not an HTTP option"),
    ("for (; i < @; ++i) kept += [x(500) + (string)i];", 40, 50, "memory"),
    ("string passing = x(@);", 4000, 14000, "memory"),
    ("while (@) {}", "i", "!i", "without a sleep"),
    ("i = 1 / (i + @);", 1, 0, "Math Error"),
    ("@;", "llGetPos()", "llGetAgentInfo(me)", "lacks llGetAgentInfo"),
    ("llGetEnv(@);", '"sim_channel"', '"estate_id"', "lacks"),
]
FILL = "for (; i < @; ++i) llLinksetDataWrite((string)(1000 + i), x(1020));"
BURST = 'for (; i < @; ++i) llHTTPRequest("", [], "");'
STEADY = 'for (; i < 99; ++i) { llHTTPRequest("", [], ""); llSleep(@); }'
CASES = [(flavour, *limit) for flavour in ("sl", "opensim") for limit in LIMITS] + [
    ("sl", FILL, 128, 129, "linkset data is full"),
    ("opensim", FILL, 32, 33, "linkset data is full"),
    ("sl", 'for (; i < @; ++i) llSay(0, "a");', 200, 201, "in open chat"),
    ("sl", BURST, 25, 26, "throttled"),
    ("opensim", BURST, 3, 4, "throttled"),
    ("sl", STEADY, 0.81, 0.79, "throttled"),
    ("opensim", STEADY, 1.0, 0.9, "throttled"),
    ("opensim", 'llHTTPRequest("", [@, "a"], "");', 0, "HTTP_ACCEPT", "not an HTTP option"),
]


async def run(flavour, body, copies=1):
    async with Region(VirtualClock(), flavour) as region:
        owner = region.add_avatar("Ann")
        inventory = {"art": "texture", "dance": "animation"}
        for _ in range(copies):
            region.rez(owner, {"main": SCRIPT % body}, prims=2, inventory=inventory)
        await region.run(200)
        return owner.heard[-1]


@pytest.mark.parametrize(("flavour", "body", "inside", "past", "words"), CASES)
async def test_limit(flavour, body, inside, past, words):
    assert (await run(flavour, body.replace("@", str(inside)))).text == "fine"
    with pytest.raises(Breach, match=f"Object/main.*{words}"):
        await run(flavour, body.replace("@", str(past)))


@pytest.mark.parametrize(("flavour", "each", "objects"), [("sl", 25, 40), ("opensim", 1, 5)])
async def test_an_owners_objects_share_a_throttle(flavour, each, objects):
    await run(flavour, BURST.replace("@", str(each)), objects)
    with pytest.raises(Breach, match="an owner"):
        await run(flavour, BURST.replace("@", str(each)), objects + 1)


@pytest.mark.parametrize(
    ("call", "sl", "opensim"),
    [
        ('llDialog(me, "a", ["a"], 1);', 1, 1),
        ('llTextBox(me, "a", 1);', 1, 1),
        ('llRequestSimulatorData("Sandbox", DATA_SIM_RATING);', 1, 1),
        ('llInstantMessage(me, "a");', 2, 2),
        ('llLoadURL(me, "a", "b");', 0.1, 1),
        ("llRequestPermissions(me, 128); llCreateLink(NULL_KEY, 1);", 0.1, 1),
        ('llRegionSayTo(me, 0, "a");', 0, 0),
        ('for (; i < 11; ++i) llSay(0, "a");', 0, 0),
        ('for (; i < 12; ++i) llSay(0, "a");', 0, 2),
    ],
)
async def test_forced_sleep(call, sl, opensim):
    slept = [(await run(flavour, call)).at - 1.8e9 for flavour in ("sl", "opensim")]
    assert slept == pytest.approx([sl, opensim], abs=1e-3)


async def test_an_owners_objects_share_the_limit_on_chat():
    body = 'for (; i < 100; ++i) llSay(0, "a");'
    await run("sl", body, 2)
    with pytest.raises(Breach, match="in open chat"):
        await run("sl", body, 3)


async def test_a_linkset_holds_256_prims():
    region = Region(VirtualClock())
    thing = region.rez(region.add_avatar("Ann"), {}, prims=256)
    with pytest.raises(Breach, match="256"):
        thing.link(1)


async def test_a_script_that_does_not_compile_is_named():
    region = Region(VirtualClock())
    with pytest.raises(Breach, match=r"(?s)broken: .*nowhere"):
        region.rez(region.add_avatar("Ann"), {"broken": "default { timer() { nowhere(); } }"})
