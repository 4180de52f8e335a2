import pytest

from bridge.kit import scripts
from tests.lsl.venue import one_flavour, told

ASKED = {
    "board": {"pull": [9]},
    "dice": [9, 1, 1],
    "script": ["Ann: /roll", "Ann: /pick Bob, Disco"],
    "options": {"answer_seconds": 120, "turn_seconds": 120},
}


def stand(v, owner=None, animations=("disco", "Dance", "cuddle")):
    held = dict.fromkeys(animations, "animation")
    return v.region.rez(owner or v.owner, scripts.pose_stand(), inventory=held)


async def test_it_plays_only_after_a_yes_and_stops_for_a_pause_and_at_the_end(venue):
    v = await venue()
    seat = stand(v)
    ann, bob, cyd = await v.stage(**ASKED)
    await v.after(bob.sit, seat)
    assert not bob.animations
    await v.click(bob, "Yes")
    assert (bob.animations, ann.animations) == ({"disco"}, set())
    await v.after(cyd.say, "/me PAUSE", seconds=0.2)
    assert not bob.animations
    await v.region.run(3)
    await v.say(cyd, "/me RESUME")
    assert bob.animations == {"disco"}
    await v.say(ann, "/stop")
    assert not bob.animations


async def test_one_who_sits_later_gets_the_pose_and_the_next_sitter_does_not(venue):
    v = await venue()
    seat = stand(v)
    _, bob, cyd = await v.stage(**ASKED)
    await v.click(bob, "Yes")
    await v.after(bob.sit, seat)
    assert bob.animations == {"disco"}
    await v.after(bob.stand)
    await v.after(cyd.sit, seat)
    assert not bob.animations
    assert not cyd.animations


async def test_it_obeys_only_its_owners_boards(venue):
    v = await venue()
    seat = stand(v, owner=v.region.add_avatar("Neighbour"))
    _, bob, _ = await v.stage(**ASKED)
    bob.sit(seat)
    await v.click(bob, "Yes")
    assert not bob.animations


async def test_it_stops_while_the_bridge_is_gone_and_when_the_table_is_cleared(venue):
    v = await venue()
    seat = stand(v)
    _, bob, _ = await v.stage(**ASKED)
    bob.sit(seat)
    await v.click(bob, "Yes")
    v.region.network.down = True
    await v.region.run(45)
    assert not bob.animations
    v.region.network.down = False
    await v.region.run(70)
    assert bob.animations == {"disco"}
    await v.say(v.owner, "/gr end")
    assert not bob.animations


@pytest.mark.parametrize(
    ("held", "pick", "line"),
    [
        (["Explicit"], "Bob, Hug", "This seat has no animation named Hug, so it plays none."),
        (["cuddle", "x"], "Bob, Hug", "This seat has no animation named Hug, so it plays none."),
        (["Explicit"], "Bob", "You named no pose, so this seat plays none."),
    ],
)
async def test_it_plays_no_other_animation_and_tells_its_sitter_once(venue, held, pick, line):
    v = await venue()
    seat = stand(v, animations=held)
    _, bob, _ = await v.stage(**ASKED | {"script": ["Ann: /roll", f"Ann: /pick {pick}"]})
    await v.after(bob.sit, seat)
    bob.click("Yes")
    assert not await v.region.until(lambda: bob.animations, 10)
    assert (told(bob).count(line), bob.frozen) == (1, False)


async def test_the_owner_of_an_old_stand_is_told_where_it_is(venue):
    v = await venue()
    source = scripts.pose_stand()["snl-pose-stand"].replace("RELEASE = 3;", "RELEASE = 2;")
    old = v.region.rez(v.owner, {"snl-pose-stand": source}, 1, (130, 126, 25), "Sofa")
    new = stand(v)
    ann, bob, _ = await v.stage(**ASKED)
    await v.click(bob, "Yes")
    bob.sit(old)
    ann.sit(new)
    assert not await v.region.until(lambda: bob.animations, 10)
    (line,) = (said.text for said in v.owner.heard if "old snl-pose-stand" in said.text)
    assert line.startswith("Sofa, at (130, 126, 25),")
    assert ann.animations == {"disco"}


async def couple(v):
    """Ann and Bob dance on two stands, and it is Cyd's turn."""
    hers, his = stand(v), stand(v)
    ann, bob, cyd = await v.stage(**ASKED)
    ann.sit(hers)
    bob.sit(his)
    await v.click(bob, "Yes")
    assert ann.animations == bob.animations == {"disco"}
    return ann, bob, cyd


@one_flavour
@pytest.mark.parametrize("by", ["gamerunner", "partner"])
@pytest.mark.parametrize("word", ["/resume", "/pose", "Play pose"])
async def test_only_her_own_word_restarts_a_pose_that_she_paused(venue, by, word):
    v = await venue()
    ann, bob, _ = await couple(v)
    await v.after(ann.say, "/me PAUSE", seconds=125)
    (bob if by == "partner" else v.owner).say("/resume")
    assert not await v.region.until(lambda: ann.animations or bob.animations, 5)
    assert not v.table.paused
    assert sum("Disco won't animate you" in line for line in told(ann)) == 1
    await (v.say if word[0] == "/" else v.click)(ann, word)
    assert ann.animations == bob.animations == {"disco"}


@one_flavour
async def test_after_an_undo_the_pose_is_back_and_furniture_waits_for_both(venue):
    v = await venue()
    ann, bob, cyd = await couple(v)
    for avatar, line in ((cyd, "/roll"), (ann, "/roll"), (v.owner, "/gr undo")):
        await v.say(avatar, line)
    assert v.player("Ann")["posed"]
    for avatar, line in ((ann, "/pause"), (ann, "/resume"), (bob, "/pose")):
        avatar.say(line)
        assert not await v.region.until(lambda: ann.animations or bob.animations, 3)
    assert "once your partner has said so too" in told(bob)[-1]
    await v.say(ann, "/pose")
    assert ann.animations == bob.animations == {"disco"}


@one_flavour
@pytest.mark.parametrize("line", ["/stop", "/pause"])
async def test_a_partners_yes_does_not_animate_one_who_has_thought_again(venue, line):
    v = await venue()
    seat = stand(v)
    ann, bob, _ = await v.stage(**ASKED)
    ann.sit(seat)
    await v.say(ann, line)
    await v.say(v.owner, "/gr resume")
    await v.say(bob, "/accept")
    assert (v.player("Ann")["posed"], ann.animations) == (True, set())
    await v.say(ann, "/pose")
    assert ann.animations == {"disco"}


@one_flavour
async def test_coming_back_from_afk_does_not_restart_a_pose(venue):
    v = await venue()
    _, bob, _ = await couple(v)
    for line in ("/afk", "/back"):
        await v.say(bob, line)
        assert not bob.animations
    await v.click(bob, "Play pose")
    assert bob.animations == {"disco"}


@one_flavour
async def test_an_attachment_cannot_restart_its_wearers_pose(venue):
    v = await venue(runners=["ann"])
    ann, _, _ = await couple(v)
    worn = ann.wear({})
    await v.say(ann, "/pause")
    for word in ("resume", "pose"):
        await v.after(v.region.speak, worn, -7655002, f"do|{word}")
    assert (v.table.paused, ann.animations) == (False, set())


@one_flavour
async def test_a_yes_outlasts_a_restart_of_the_bridge_and_so_does_its_lack(venue):
    v = await venue()
    ann, _, _ = await couple(v)
    for lines, expected in (([], {"disco"}), ([(ann, "/pause"), (v.owner, "/gr resume")], set())):
        for avatar, line in lines:
            await v.say(avatar, line)
        v.rig.server.bridge.switchboard.tables.drop(v.rig.board(v.thing))
        await v.after(v.owner.say, "/order", seconds=5)
        assert ann.animations == expected


@one_flavour
async def test_it_has_the_memory_for_a_region_full_of_poses(venue):
    from bridge.sim.limits import MEMORY_BUDGET

    v = await venue()
    seat = stand(v)
    await v.region.run(1)
    for _ in range(60):
        text = f"play|{v.region.new_key()}|9|{'n' * 63}|dance|1|{'x' * 150}"
        await v.after(v.region.speak, v.thing, -7655100, text, seconds=0.1)
    memory = seat.scripts["snl-pose-stand"].memory
    assert memory.code + 10_000 < memory.peak <= MEMORY_BUDGET, (memory.code, memory.peak)
