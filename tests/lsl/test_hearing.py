"""Every PAUSE, yes and no is heard as meant, wherever a player counts as present."""

import pytest

from bridge.inworld import chat
from bridge.kit import scripts
from tests.lsl.venue import one_flavour, told

SLOW = {"options": {"answer_seconds": 120, "turn_seconds": 120}}
PULL = {"board": {"pull": [9]}, "dice": [9, 1, 1, 1], **SLOW}
ASKED = {"script": ["Ann: /roll", "Ann: /pick Bob, Disco"], **PULL}
FAR = (128, 154, 22)

PAUSES = [
    *("/me PAUSE", "/ME *pause*, please", "/me: “Pause!”", "/pause", "/5 PAUSE", "/me PAUSE？"),
    *("/me 「PAUSE」", "/me PAUSE😀", "/me PAUSE\nI need a moment", "/me\u3000PAUSE"),
    *("/me\xa0PAUSE", "/5 (( pause ))", "(( /me PAUSE ))", "pause", " PAUSE!! ", "(( Pause ))"),
    *("ＰＡＵＳＥ", "【pause】", "／ｍｅ　ＰＡＵＳＥ", "/me PAUSEして", "pause pause"),
    *("pause please", "PAUSE - need a sec", "I need a PAUSE!", "/me needs a PAUSE", "Ann: pause"),
    *('Ann says, "pause"', "ちょっと、一時停止", "/me sighs" + " and sighs" * 40 + " PAUSE"),
]
TALK = [
    *("/me pauses", "/me needs a pause", "/mepause", "the PAUSE button", "no pause"),
    *('type "pause" if you need to', "MENOPAUSE", "/join+|leave!", "ランチタイム"),
    *("let's not pause", "paused", "and/or pause", "me pause", "/5 a pause", "resume", "..."),
]


def sent(v):
    return "\n".join(exchange.body for exchange in v.region.network.log)


def posing(v):
    return {v.table.match.names.name(s) for pose in v.table.match.poses() for s in pose.seats}


async def test_every_form_of_pause_is_heard(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    for line in PAUSES:
        await v.say(ann, line)
        assert v.table.paused, line
        assert chat.overheard(line, 5, []) == ("pause", ""), line
        await v.say(ann, "(( /me\u3000RESUME ))")
        assert not v.table.paused
    assert "moment" not in sent(v)


async def test_talk_that_holds_the_word_stays_in_the_region(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    v.region.network.log.clear()
    for line in TALK:
        await v.after(ann.say, line, seconds=0.5)
        assert chat.overheard(line, 5, []) is None, line
    await v.region.run(3)
    assert "|say|" not in sent(v)


async def test_other_commands_take_the_same_spaces(venue):
    v = await venue()
    ann, bob, _ = await v.stage(**PULL)
    await v.say(ann, "\u3000／ｒｏｌｌ！")
    await v.say(ann, "/pick\u3000Bob,\xa0Disco\nmy secret")
    assert "Disco" in bob.dialog.text
    assert "secret" not in sent(v)


@one_flavour
async def test_a_bare_no_is_a_refusal(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await v.region.run(2)
    await v.say(bob, "no")
    assert (posing(v), "Roll" in bob.dialog.buttons) == (set(), True)


@one_flavour
async def test_a_yes_during_a_vote_is_no_yes_to_a_pose(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await v.say(v.owner, "/gr poll")
    await v.region.run(3)
    assert v.table.poll
    await v.say(bob, "yes")
    assert not posing(v)


@one_flavour
async def test_a_command_that_is_nearly_ours_is_answered_and_only_its_stem_is_sent(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    for line, meant in (("/commands secret", "/help"), ("/rolsecret", "/roll")):
        await v.say(ann, line)
        assert meant in told(ann)[-1]
    assert "secret" not in sent(v)


@one_flavour
async def test_no_other_yes_leaves_the_region(venue):
    v = await venue()
    ann, bob, cyd = await v.stage(**PULL)
    await v.say(ann, "yes")
    await v.say(ann, "/roll")
    await v.say(bob, "yes")
    ann.say("/pick Bob, Disco")
    await v.rig.wait(lambda: bob.dialog and "Disco" in bob.dialog.text, "the question")
    await v.say(bob, "yes")  # They were typing it before they could have read the question.
    for avatar, line in ((ann, "yes"), (bob, "yes?"), (bob, "yes but later"), (bob, "/me yes")):
        await v.say(avatar, line)
    collar = bob.wear({})
    await v.after(v.region.speak, collar, 0, "yes")
    await v.after(v.region.speak, collar, 0, "/yes")
    await v.say(cyd, "pause")
    await v.say(bob, "yes")
    assert "yes" not in sent(v)
    await v.say(cyd, "/resume")
    await v.click(bob, "No, thanks")
    await v.say(bob, "yes")
    assert "yes" not in sent(v)


@pytest.mark.parametrize("message", ["do|yes", "do|accept", "heard|yes", "do|page 0 accept"])
@one_flavour
async def test_a_yes_never_comes_through_an_attachment(venue, message):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    bob.position, dialogs = FAR, len(bob.dialogs)
    await v.after(v.region.speak, bob.wear({}), -7655002, message, seconds=4)
    assert (posing(v), v.table.is_asked(bob.key)) == (set(), True)
    assert any("did not count" in line for line in told(bob))
    assert "Yes" in bob.dialogs[dialogs].buttons


@one_flavour
async def test_one_out_of_earshot_is_told_once_kept_informed_and_can_pause(venue):
    v = await venue()
    ann, _, cyd = await v.stage(dice=[3], **SLOW)
    cyd.position = FAR
    await v.region.run(4)
    assert told(cyd)[-1].startswith("You are too far")
    await v.click(ann, "Roll")
    assert v.public[-1] in told(cyd)
    assert v.public[-1] not in told(ann)
    await v.click(cyd, "Pause")
    assert v.table.paused
    assert sum("too far" in line for line in told(cyd)) == 1


async def test_a_distant_stand_passes_on_a_pause_and_a_stop_but_no_talk(venue):
    v = await venue()
    seat = v.region.rez(v.owner, scripts.pose_stand(), 1, FAR, inventory={"Disco": "animation"})
    _, bob, _ = await v.stage(**ASKED)
    await v.click(bob, "Yes")
    await v.after(bob.sit, seat, seconds=4)
    assert bob.animations == {"Disco"}
    for line in ("my secret", "/pick secret", "/me PAUSE？"):
        await v.say(bob, line)
    assert (v.table.paused, bob.animations, bob.frozen) == (True, set(), False)
    await v.say(bob, "/5 stop")
    assert not posing(v)
    assert "secret" not in sent(v)


@one_flavour
async def test_a_crash_is_told_from_walking_off(venue):
    v = await venue()
    _, bob, cyd = await v.stage(["Ann", {"name": "Bob", "space": 80}, "Cyd"], **ASKED)
    cyd.position = (128, 250, 22)
    await v.after(bob.leave, seconds=4)
    assert [line for line in told(v.owner) if "Crashed" in line and "Bob" in line]
    assert not [line for line in told(v.owner) if "Crashed" in line and "Cyd" in line]
    assert (v.player("Cyd")["away"], v.player("Bob")["space"]) == (True, 80)


@pytest.mark.parametrize("placeholder", ["???", "Loading...", "(???) (???)"])
@one_flavour
async def test_a_name_that_is_still_loading_is_no_name(venue, placeholder):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    dee = v.region.add_avatar("Dee")
    ann.name = dee.name = placeholder
    await v.say(dee, "/join")
    await v.say(ann, "/pause")
    assert v.title == "Paused by Ann."
    dee.name = "Dee Marsh"
    await v.say(dee, "/where")
    assert v.table.match.names.name(v.table.match.seat_of(dee.key)) == "Dee Marsh"
    assert not any(placeholder in line for line in v.public)


@one_flavour
async def test_the_viewers_language_comes_with_chat_touches_and_clicks(venue):
    v = await venue()
    ann = v.region.add_avatar("Ann")
    for language, act in (
        ("de", lambda: ann.say("/help")),
        ("ja", lambda: ann.touch(v.thing)),
        ("pt", lambda: ann.click(ann.dialog.buttons[0])),
    ):
        ann.language = language
        await v.after(act)
        assert v.table.party.seen[ann.key].language == language


def test_the_hud_and_the_stand_read_a_line_as_the_ears_do():
    sources = (scripts.board()["snl-ears"], *scripts.hud().values(), *scripts.pose_stand().values())
    found = [text.partition("string gist(")[2].partition("\n}")[0] for text in sources]
    assert len({text for text in found if text}) == 1
    assert sum(map(bool, found)) == 3
