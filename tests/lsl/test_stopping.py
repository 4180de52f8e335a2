"""Stopping is easy and starting is deliberate: words with no slash, near the board and far off."""

import pytest

from bridge.inworld import chat
from bridge.kit import scripts
from tests.lsl.hud import Hud
from tests.lsl.test_hearing import ASKED, FAR, SLOW, posing, sent
from tests.lsl.venue import one_flavour, told

STOPS = [
    *("stop", "STOP", "/me STOP", "no", "No!", "no no no", "(( stop ))", "ＳＴＯＰ", "/me no"),
    *("please stop", "stop it, secret", "Stopp", "nein", "¡Para!", "basta ya", "arrête", "non"),
    *("não", "chega", "やめて", "いいえ", "止めて", "嫌", "assez", "detente"),
]
TALK = ["no idea", "para mí también", "ist halt so", "the bus stop is far", "nonstop", "/me stops"]
RENAMED = [
    *("Kitten: {}", "/me Kitten {}", 'Kitten says, "{}"', "子猫「{}」", "{}"),
    *('/me Little Kitten says, "{} secret"', "Kitten: {} - secret"),
]


async def dancing(v):
    avatars = await v.stage(**ASKED)
    await v.say(avatars[1], "/yes")
    assert posing(v) == {"Ann", "Bob"}
    return avatars


async def test_a_bare_yes_is_no_consent_and_brings_the_dialog_back_with_time(venue):
    v = await venue()
    _, bob, cyd = await v.stage(**{**ASKED, "options": {"answer_seconds": 20}})
    await v.say(bob, "/more")
    await v.say(cyd, "is that new hair?")
    await v.region.run(v.table.deadline.left(v.region.now) - 1)
    dialogs = len(bob.dialogs)
    await v.say(bob, "Yes!")
    assert (posing(v), len(bob.dialogs)) == (set(), dialogs + 1)
    assert any(line.startswith("A plain yes") for line in told(bob))
    await v.region.run(15)
    await v.click(bob, "Yes")
    assert posing(v) == {"Ann", "Bob"}


@one_flavour
async def test_bare_yeses_cannot_hold_the_table_up_for_ever(venue):
    v = await venue()
    _, bob, _ = await v.stage(**{**ASKED, "options": {"answer_seconds": 20}})
    asked = v.table.asked
    for _ in range(7):
        await v.after(bob.say, "yes", seconds=10)
    assert v.table.asked != asked and not posing(v)


@one_flavour
async def test_a_plain_stop_turns_an_invitation_down(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await v.region.run(2)
    await v.say(bob, "stopp")
    assert (posing(v), "Roll" in bob.dialog.buttons) == (set(), True)


@pytest.mark.parametrize("line", STOPS)
@one_flavour
async def test_any_plausible_stop_ends_a_pose_with_one_reply(venue, line):
    v = await venue()
    ann, bob, _ = await dancing(v)
    speaker = (ann, bob)[STOPS.index(line) % 2]
    await v.say(speaker, line)
    assert not posing(v)
    assert sum(line.startswith("I took that as a stop") for line in told(speaker)) == 1
    assert "secret" not in sent(v)
    assert chat.overheard(line, 5, [], posing=True) == ("stop", "")


async def test_a_stop_from_one_who_is_not_posing_stays_in_the_region_like_other_talk(venue):
    v = await venue()
    ann, bob, cyd = await dancing(v)
    for line in TALK:
        await v.after(ann.say, line, seconds=0.5)
        assert chat.overheard(line, 5, [], posing=True) is None, line
    for avatar in (cyd, v.owner):
        await v.say(avatar, "stop")
    await v.say(bob, "/stop")
    for avatar in (ann, bob):
        await v.say(avatar, "no")
    assert "|bare|" not in sent(v)


@pytest.mark.parametrize("before", ["/me PAUSE", "/gr poll"])
@one_flavour
async def test_a_no_ends_a_pose_in_a_pause_or_a_vote_and_is_no_ballot(venue, before):
    v = await venue()
    ann, *_ = await dancing(v)
    await v.say(v.owner, before)
    await v.say(ann, "no")
    assert not posing(v)
    assert not v.table.poll or v.table.poll.votes[ann.key] is None


@pytest.mark.parametrize("line", ["no", "/no"])
@one_flavour
async def test_a_no_ends_a_pose_when_it_is_their_turn_to_roll(venue, line):
    v = await venue()
    ann, _, cyd = await dancing(v)
    await v.say(cyd, "/roll")
    await v.rig.wait(lambda: v.table.is_asked(ann.key), "Ann's turn")
    assert "Ann" in posing(v)
    await v.say(ann, line)
    assert not posing(v) and v.table.is_asked(ann.key)


async def test_a_renamer_pauses_for_its_wearer(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    collar = ann.wear({})
    for line in (form.format(word) for form in RENAMED for word in ("PAUSE", "pause", "一時停止")):
        await v.after(v.region.speak, collar, 0, line)
        assert v.title == "Paused by Ann.", line
        await v.after(v.region.speak, collar, 0, "/me RESUME", seconds=0.5)
        assert v.table.paused
        await v.say(ann, "/resume")
    await v.after(v.region.speak, collar, 0, "Kitten: let's not pause")
    assert not v.table.paused
    assert "Kitten" not in sent(v) and "secret" not in sent(v)


@pytest.mark.parametrize("line", ["Kitten: no", "/me Kitten STOP", 'Kitten says, "stop it"'])
@one_flavour
async def test_a_renamer_stops_for_its_wearer(venue, line):
    v = await venue()
    ann, *_ = await dancing(v)
    await v.after(v.region.speak, ann.wear({}), 0, line)
    assert not posing(v)


@pytest.mark.parametrize("through", ["hud", "stand"])
@pytest.mark.parametrize("renamed", [False, True])
async def test_far_off_a_pause_and_a_stop_are_passed_on(venue, through, renamed):
    v = await venue()
    seat = v.region.rez(v.owner, scripts.pose_stand(), 1, FAR, inventory={"Disco": "animation"})
    _, bob, _ = await dancing(v)
    if through == "hud":
        await Hud.worn(bob)
        bob.position = FAR
    else:
        await v.after(bob.sit, seat, seconds=4)
    speaker, name = (bob.wear({}), "Kitten: ") if renamed else (bob, "")
    await v.after(v.region.speak, speaker, 0, f"{name}pause please, secret")
    assert v.title == "Paused by Bob."
    await v.after(v.region.speak, speaker, 0, f"{name}いいえ")
    assert not posing(v)
    v.region.network.log.clear()
    await v.after(v.region.speak, speaker, 0, f"{name}no")
    assert "|bare|" not in sent(v) and "|relayed|" not in sent(v)
