"""Our short cuts must give what lummao's own functions give."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lummao.vendor.lslopt import lslbasefuncs as base

from bridge.sim.clock import VirtualClock
from bridge.sim.language import PURE, Key, vector
from bridge.sim.region import Region

pytestmark = pytest.mark.lsl

TEXT = st.lists(st.sampled_from([*"1a|%é😀 +", "%C3", "%A9", "%00"]), max_size=6).map("".join)
INDEX = st.integers(-6, 6)
ITEM = st.one_of(TEXT, INDEX, TEXT.map(Key), st.sampled_from([1.0, -0.0, vector((1, 2, 3))]))
LIST = st.lists(ITEM, max_size=5)
ARGUMENTS = {
    **{f"llList2{kind}": (LIST, INDEX) for kind in ("String", "Integer", "Float", "Key", "Vector")},
    "llList2List": (LIST, INDEX, INDEX),
    "llDeleteSubList": (LIST, INDEX, INDEX),
    "llListFindList": (LIST, st.lists(ITEM, max_size=1)),
    "llDumpList2String": (LIST, TEXT),
    "llParseStringKeepNulls": (TEXT, st.just(["|"]), st.sampled_from([[], ["+"]])),
    "llEscapeURL": (TEXT,),
    "llUnescapeURL": (TEXT,),
}


@pytest.mark.parametrize("name", ARGUMENTS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_short_cut(name, data):
    arguments = [data.draw(each) for each in ARGUMENTS[name]]
    assert repr(PURE[name](*arguments)) == repr(getattr(base, name)(*arguments))


@pytest.mark.parametrize(
    ("flavour", "body", "expected"),
    [
        ("sl", "integer i = 2; integer j = i++; out = [j, i]; out += [--i];", "2 3 2"),
        ("sl", "integer i = 2147483647; out = [i + 1, -7 / 2];", "-2147483648 -3"),
        ("sl", "integer i; @again; if (++i < 3) jump again; out = [i];", "3"),
        ("sl", "integer i = 1; if (i <= 1) out += 1; if (i > 1) out += 2;", "1"),
        ("sl", "from++; out = [pass(from = from + 1)];", "4"),
        ("sl", 'out = [llStringLength("é😀"), llEscapeURL("-")];', "2 %2D"),
        ("opensim", 'out = [llStringLength("é😀"), llEscapeURL("-")];', "3 -"),
        ("opensim", 'out = [llEscapeURL(llGetSubString("😀", 0, 0))];', "%EF%BF%BD"),
        ("opensim", "out = [llGetFreeMemory() > 1000000];", "1"),
        ("sl", 'out = llParseStringKeepNulls("", ["|"], []) + 1;', " 1"),
        ("opensim", 'out = llParseStringKeepNulls("", ["|"], []) + 1;', "1"),
        ("sl", 'if ((key)"x") out += 1; out += (float)"2x";', "2.000000"),
        ("opensim", 'if ((key)"x") out += 1; out += (float)"2x";', "1 0.000000"),
    ],
)
async def test_compiled_code(flavour, body, expected):
    source = f"""integer from; integer pass(integer in) {{ return in * 2; }}
    default {{ state_entry() {{ list out; {body} llSay(0, llDumpList2String(out, " ")); }} }}"""
    async with Region(VirtualClock(), flavour) as region:
        region.rez(region.add_avatar("Ann"), {"main": source})
        await region.run(1)
    assert region.chat[0].text == expected
