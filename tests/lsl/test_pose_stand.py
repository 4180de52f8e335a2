from bridge.kit import scripts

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


async def test_one_who_sits_later_gets_the_animation_of_the_poses_kind(venue):
    v = await venue()
    seat = stand(v, animations=("Dance", "cuddle"))
    _, bob, cyd = await v.stage(**ASKED)
    await v.click(bob, "Yes")
    await v.after(bob.sit, seat)
    assert bob.animations == {"Dance"}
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
