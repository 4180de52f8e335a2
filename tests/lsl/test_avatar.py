"""An avatar who has read no manual."""

import itertools
import math

import pytest

from tests.lsl.venue import last_heard, one_flavour, told

PULL = {"board": {"pull": [9]}, "dice": [9, 1, 1, 1]}


async def test_a_first_touch_joins_nobody(venue):
    v = await venue()
    ann = v.region.add_avatar("Ann")
    await v.touch(ann)
    assert set(ann.dialog.buttons) == {"Join", "Join unnamed", "Watch", "Language", "Pause"}
    assert "Adults only" in ann.dialog.text
    assert ann.dialog.text.endswith("unless you join unnamed.")
    assert not v.table.party
    await v.click(ann, "Join unnamed")
    assert v.table.party[ann.key].unnamed


async def test_the_classic_theme_needs_an_adult_region(venue):
    v = await venue(theme="classic")
    ann = v.region.add_avatar("Ann")
    await v.touch(ann)
    assert "hearts" in ann.dialog.text
    assert "clothing" not in ann.dialog.text


@one_flavour
async def test_the_classic_theme_needs_each_players_yes(venue):
    v = await venue(theme="classic", rating="ADULT")
    ann = v.region.add_avatar("Ann")
    await v.say(ann, "/join")
    assert not v.table.party
    assert "clothing" in ann.dialog.text
    assert "say yes to this adult theme" in ann.dialog.text
    assert ann.dialog.text.endswith("unless you join unnamed.")
    await v.click(ann, "Join")
    assert v.table.party[ann.key].terms.theme == "classic"


@one_flavour
async def test_a_yes_to_the_party_theme_is_no_yes_to_the_classic(venue):
    v = await venue(rating="ADULT")
    ann, _ = await v.rig.seat(v.thing, "Ann", "Bob")
    await v.host_saves(theme="classic")
    await v.say(v.owner, "/gr start")
    assert not v.table.running
    assert "beyond what you said yes to" in told(ann)[-1]
    assert "say yes to this adult theme" in ann.dialog.text


@pytest.mark.parametrize(
    "typed", ["/roll", "/Roll1", " /ROLL2 ", "/5 roll", "/5 /roll2", "/roll 12"]
)
async def test_rolls_work_as_people_type_them(venue, typed):
    v = await venue()
    ann, *_ = await v.stage(dice=[7])
    await v.say(ann, typed)
    assert v.player("Ann")["space"] == 7


async def test_only_commands_leave_the_region(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[7])
    talker = v.region.rez(ann, {}, name="Ann")
    for line in ("my secret", "/me has a secret", "/secret", "/5 secret", "/roll for my secret"):
        await v.say(ann, line)
    await v.after(v.region.speak, talker, 0, "/leave")
    await v.after(v.region.speak, talker, 0, "/me PAUSE")
    assert "secret" not in "".join(exchange.body for exchange in v.region.network.log)
    assert (v.player("Ann")["space"], v.table.paused) == (7, False)


async def test_from_an_attachment_only_a_pause_counts(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[7])
    collar = ann.wear({})
    for line in ("/roll", "/me PAUSE", "/me RESUME"):
        await v.after(v.region.speak, collar, 0, line)
    assert v.player("Ann")["space"] == 0
    assert v.title == "Paused by Ann."


async def test_a_token_walks_and_then_climbs(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[4], board={"ladders": {"4": 25}})
    token = v.prim("Ann")
    token.track.clear()
    await v.after(ann.click, "Roll", seconds=5)
    times, points = zip(*token.track, strict=True)
    assert [round(x, 1) for x, _, _ in points[:4]] == [-6.3, -4.9, -3.5, -2.1]
    assert all(later - earlier > 0.1 for earlier, later in itertools.pairwise(times[:5]))
    assert points[-1][1] > points[3][1] + 2
    assert token.text.startswith("Ann ♥4")
    assert v.title == "Bob to roll"


@one_flavour
async def test_twenty_tokens_on_a_space_do_not_hide_each_other(venue):
    v = await venue()
    await v.stage([{"name": f"P{n}", "space": 50} for n in range(20)])
    await v.region.run(5)
    tokens = [prim for prim in v.thing.prims[1:] if prim.alpha]
    assert len(tokens) == 20
    for one, other in itertools.combinations(tokens, 2):
        assert math.dist(one.position, other.position) >= one.size[0]


async def test_the_countdown_shows_and_warns_and_the_turn_is_lost(venue):
    v = await venue()
    ann, *_ = await v.stage()
    await v.region.run(8)
    assert v.title.split("\n")[0] == "Ann to roll"
    assert 5 <= int(v.title.split("\n")[1]) <= 7
    await v.region.run(11)
    assert told(ann)[:-1] == ["10 seconds to go. Type /more if you need longer."]
    assert v.title == "Bob to roll"


async def test_a_double_click_rolls_once(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[8, 3], board={"roll_again": [8]})
    ann.touch(v.thing)
    ann.say("/roll")
    await v.touch(ann)
    assert v.player("Ann")["space"] == 8
    assert "Roll" in ann.dialog.buttons


async def test_a_yes_typed_before_the_question_is_no_consent(venue):
    v = await venue()
    ann, bob, _ = await v.stage(script=["Ann: /roll"], **PULL)
    ann.say("/pick Bob")
    await v.say(bob, "/accept")
    assert not v.player("Bob")["posed"]
    assert "did not count" in told(bob)[-1]


async def test_a_pose_is_told_to_both_and_to_the_furniture(venue):
    v = await venue()
    ann, bob, _ = await v.stage(script=["Ann: /roll"], **PULL)
    await v.click(ann, "Bob", "Disco")
    assert all(word in bob.dialog.text for word in ("Ann", "Disco", "space 9"))
    await v.click(bob, "Yes")
    assert any("Bob" in line and "Disco" in line and "space 9" in line for line in told(ann))
    sent = [signal.split("|")[:5] for signal in v.signals[-2:]]
    assert sent == [["play", who.key, "9", "Disco", "dance"] for who in (ann, bob)]
    await v.touch(bob)
    await v.click(bob, "Pause")
    assert v.signals[-1] == "pause"
    assert {signal.split("|")[1] for signal in v.signals[-3:-1]} == {ann.key, bob.key}
    await v.touch(bob)
    await v.click(bob, "Stop posing")
    assert not v.table.match.poses()


@one_flavour
async def test_a_puller_may_stay(venue):
    v = await venue()
    script = ["Ann: /roll", "Ann: /pick Bob", "Bob: /accept", "Cyd: /roll"]
    ann, *_ = await v.stage(script=script, **PULL)
    await v.click(ann, "Stay")
    assert v.title == "Bob to roll"


async def test_a_touch_brings_back_the_question_and_a_menu_gives_way_to_it(venue):
    v = await venue()
    ann, *_ = await v.stage(script=["Ann: /roll"], **PULL)
    question = ann.dialog
    await v.touch(ann)
    assert ann.dialog is not question
    assert ann.dialog.buttons == question.buttons
    await v.click(ann, "Menu")
    wanted = {"Where am I", "In effect", "Order", "Away", "Help", "Leave", "Pause"}
    assert wanted <= set(ann.dialog.buttons)
    await v.click(ann, "Where am I")
    assert "space 9" in told(ann)[-1]
    assert ann.dialog.buttons == question.buttons


async def test_a_click_on_an_old_dialog_does_nothing_but_its_pause_works(venue):
    v = await venue()
    ann, bob = await v.stage(["Ann", "Bob"], dice=[1, 2, 3])
    first = ann.dialog
    await v.touch(ann)
    await v.touch(bob)
    await v.after(ann.click, "Roll", first)
    assert v.player("Ann")["space"] == 1
    await v.click(bob, "Roll")
    assert told(bob)[-1] == "That question is closed."
    await v.touch(ann)
    await v.click(ann, "Pause")
    assert v.table.paused


async def test_a_long_pick_pages_and_tells_like_names_apart(venue):
    v = await venue(options={"snl": {"answer_seconds": 120}})
    twin = "✿ 桜の花びら Sakura-of-the-Valley ✿"
    people = [v.region.add_avatar(twin, f"sakura.{n}") for n in range(18)]
    people += [v.region.add_avatar("Pause", "pause.x"), v.region.add_avatar("", "blank.name")]
    for avatar in people:
        await v.say(avatar, "/join")
    await v.host_saves(files={"snl": {"board": f"steal = {list(range(1, 13))}"}})
    await v.after(v.owner.say, "/gr start", seconds=8)
    [thief] = [avatar for avatar in people if avatar.dialog]
    await v.click(thief, "Roll")
    seen, labels = "", []
    for _ in range(3):
        seen += thief.dialog.text
        labels += [b for b in thief.dialog.buttons if b not in ("More ▸", "Menu", "Pause")]
        await v.click(thief, "More ▸")
    assert len(set(labels)) == 20  # nineteen others, and Nobody
    assert all(f"({a.username})" in seen for a in people[:18] if a is not thief)
    assert all("Pause" in dialog.buttons for dialog in thief.dialogs)


async def test_one_who_walks_off_or_crashes_is_away_until_back(venue):
    v = await venue()
    _, bob, cyd = await v.stage(options={"turn_seconds": 60})
    bob.position = (250, 250, 22)
    await v.after(cyd.leave, seconds=6)
    assert (v.player("Bob")["away"], v.player("Cyd")["away"]) == (True, True)
    assert any("Away: " in line for line in told(v.owner))
    await v.after(cyd.arrive, seconds=6)
    assert (v.player("Bob")["away"], v.player("Cyd")["away"]) == (True, False)


@one_flavour
async def test_a_touch_ends_being_away(venue):
    v = await venue()
    _, bob, _ = await v.stage(script=["Bob: /afk"])
    await v.touch(bob)
    assert not v.player("Bob")["away"]


async def test_the_board_stops_its_own_countdown_when_the_bridge_is_gone(venue):
    v = await venue()
    ann, *_ = await v.stage()
    await v.region.run(6)
    v.region.network.down = True
    await v.after(ann.say, "/me PAUSE", seconds=0.3)
    assert v.title.count("\n") == 0
    assert v.signals[-1] == "pause"
    await v.region.run(100)
    v.region.network.down = False
    await v.region.run(70)
    assert v.title == "Paused by Ann."


async def test_a_pause_drops_a_resume_that_has_not_gone(venue):
    v = await venue()
    ann, bob, _ = await v.stage(script=["Ann: /pause"])
    await v.region.run(5)
    bob.say("/order")
    ann.say("/resume")
    await v.say(bob, "/pause")
    assert v.title == "Paused by Ann, Bob."


async def test_the_winner_gets_the_card_and_the_token_object(venue):
    v = await venue(inventory={"Winner's Token": "object"})
    ann, _ = await v.stage([{"name": "Ann", "space": 99}, "Bob"], dice=[1])
    await v.after(ann.touch, v.thing, seconds=6)
    assert ann.gifts == ["Winner's Token"]
    assert ann.urls == [f"{v.rig.server.url}/g/{v.table.match.id}/winner.png?seat=1"]
    assert v.table.match.record.seed in v.public[-1]


@one_flavour
async def test_a_player_sets_the_kinds_of_pose_that_they_accept(venue):
    poses = "name,kind,spaces\nWaltz,dance,\nTree,yoga,\n"
    v = await venue(files={"snl": {"poses": poses}})
    [ann] = await v.rig.seat(v.thing, "Ann")
    await v.region.run(2)
    assert {"✔ dance", "✘ yoga"} <= set(ann.dialog.buttons)
    await v.click(ann, "✘ yoga", "✔ dance", "Done")
    assert last_heard(ann) == "You accept: yoga."
    await v.say(ann, "/leave")
    await v.say(ann, "/join")
    assert ann.dialog is None
