"""The real scripts hear any chat without a fault, and pass on nothing but commands."""

import asyncio
from contextlib import AsyncExitStack
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.inworld import chat
from tests.fuzz.fuzzing import fuzz, texts

pytestmark = pytest.mark.lsl

SECRET = "whisper"
STARTS = ["", "", "/", "／", " /", "/me ", "/5 ", "((", "//", "\u3000/", ":", "/ "]
WORDS = ["roll", "ROLL2", "rolex", "ｒｏｌｌ", "pause", "Resume", "yes", "where", "lang", "kinds"]
SPACES = [" ", " ", "", "\n", "\t", "\xa0", "|", "+ ", "! ", "* ", "'"]
lines = st.builds(
    lambda *parts: "".join(parts).replace("\0", "")[:1000],
    st.sampled_from(STARTS),
    st.sampled_from(WORDS) | texts,
    st.sampled_from(SPACES),
    st.sampled_from(["", SECRET, SECRET]),
    st.just("") | texts,
)


@pytest.fixture(params=["sl", "opensim"])
def table(request):
    """A game that lasts for all of a test's examples, with a bystander and a player's HUD."""
    from bridge.kit import scripts
    from bridge.rehearsal.rig import rehearse

    async def set_up():
        rig = await stack.enter_async_context(rehearse(flavour=request.param))
        thing = await rig.add_board()
        players = await rig.seat(thing, "Ann", "Bob")
        players[0].wear(scripts.hud(), scripts.HUD_PRIMS)
        await rig.start(thing)
        return rig, thing, [*players, rig.region.add_avatar("Bystander")]

    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        yield runner.run, *runner.run(set_up())
        runner.run(stack.aclose())


@fuzz(8)
@given(st.lists(st.tuples(st.integers(0, 2), lines), min_size=12))
def test_any_chat(table, said):
    run, rig, thing, people = table
    log, played = rig.region.network.log, rig.board(thing).table

    async def talk():
        for who, line in said:
            people[who].say(line)
            await rig.region.run(0.8)
        await rig.region.run(3)
        people[2].say("/order")
        await rig.region.run(4)

    log.clear()
    run(talk())
    listened = list(chat.listened_for(played))
    reports = [line.split("|") for exchange in log for line in exchange.body.split("\n")[2:]]
    commands = [unquote(report[-1]) for report in reports if report[1] in ("say", "relayed")]
    assert commands[-1] == "order", "the board has stopped hearing"
    for report in reports:
        word, _, text = unquote(report[-1]).partition(" ")
        if report[1] == "say":
            assert len(report) == 7
            assert word in ("pause", "resume") or {word, f"{word}+", f"{word}!"} & {*listened}
        takes_text = report[1] == "say" and f"{word}+" in listened
        assert SECRET not in unquote("|".join(report)) or (takes_text and SECRET in text)
