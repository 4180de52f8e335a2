"""Six avatars, each with a viewer in another language."""

from random import Random

import pytest

from bridge.sim.players import Player
from bridge.text.wording import wording
from tests.lsl.venue import one_flavour, told

VIEWERS = {"Ann": "en", "Bea": "de", "Cruz": "es", "Dom": "fr", "Edu": "pt", "Fumi": "ja"}


async def begin(v):
    avatars = await v.rig.seat(v.thing, *VIEWERS)
    for avatar in avatars:
        avatar.language = VIEWERS[avatar.name]
        await v.say(avatar, "/order")
        Player(avatar, Random(avatar.name))
    await v.rig.start(v.thing)
    return avatars


@one_flavour
@pytest.mark.parametrize("game", ["snl", "levelup"])
async def test_each_reads_their_own_language_and_pauses_in_it(venue, game):
    v = await venue(game=game)
    avatars = await begin(v)
    await v.region.run(40)
    await v.say(avatars[-1], "一時停止")
    assert v.table.paused
    for avatar in avatars:
        say, lines = wording(avatar.language), [said.text for said in avatar.heard]
        assert lines.count(say("table.paused", name="Fumi")) == 1
        assert say("table.button.pause") in avatar.dialogs[-1].buttons
        assert not any("…" in dialog.text for dialog in avatar.dialogs)
        assert not set(told(avatar)) & set(v.public)


@one_flavour
async def test_each_silent_voter_is_nudged_in_their_own_language(venue):
    v = await venue(game="levelup")
    avatars = await begin(v)
    await v.rig.wait(lambda: len(v.table.question.seats) == 6, "a vote")
    for avatar in avatars:
        avatar.on_dialog.clear()
    await v.region.run(25)
    for avatar in avatars:
        assert "10" + wording(avatar.language)("pace.nudge") in told(avatar)
