"""After a yes, the board stands each player in their place and animates them, with no upload."""

import math
from dataclasses import replace

import pytest

from board_art import geometry
from bridge.games.snl.files import POSES
from bridge.games.snl.files.poses import read_poses, to_tables
from bridge.kit import scripts
from bridge.rehearsal.rig import WHOLE_KIT
from tests.lsl.test_riding import PLAYERS, is_on_token, mount, times_told
from tests.lsl.venue import one_flavour

OURS = to_tables(read_poses(POSES.shipped["gentle"]))
DANCING, STILL = {"stand", "dance6"}, {"stand"}


async def agree(v, riders=(), poses=OURS, name="Twist"):
    """Ann pulls Bob to space 9, and he says yes."""
    options = {"pose_seconds": 60, "turn_seconds": 300}
    avatars = await v.stage(PLAYERS, board={"pull": [9]}, dice=[4, 3], poses=poses, options=options)
    ann, bob, cyd = avatars
    for index in riders:
        await mount(v, avatars[index])
    await v.say(ann, "/roll")
    await v.after(ann.say, f"/pick Bob, {name}", seconds=4)
    await v.after(bob.say, "/accept", seconds=5)
    return ann, bob, cyd


def is_waiting(v):
    return not v.table.question.seats


async def test_two_take_their_places_face_to_face_on_the_floor_and_play_goes_on(venue):
    v = await venue()
    ann, bob, cyd = await agree(v)
    by_click = not v.region.flavour.opensim
    assert [times_told(a, "To take your place") for a in (ann, bob, cyd)] == [1, 1, 0]
    assert times_told(ann, "Sit Here") == (not by_click)
    assert [v.prim(a.name).click_sits for a in (ann, bob, cyd)] == [by_click, by_click, False]
    await mount(v, ann)
    await v.region.run(3)
    assert (ann.animations, bob.animations, is_waiting(v)) == (DANCING, set(), True)
    await mount(v, bob)
    await v.region.run(2)
    assert (bob.animations, is_waiting(v)) == (DANCING, False)
    x, y = geometry.centre(9)
    middle = [(a + b) / 2 for a, b in zip(ann.position, bob.position, strict=True)]
    on_floor = v.thing.in_region(((x - 0.5) * 16, (0.5 - y) * 16, 0.05 + 1.9 / 2))
    assert middle == pytest.approx(on_floor, abs=0.01)
    for one, other in ((ann, bob), (bob, ann)):
        ahead = [at + 1.1 * way for at, way in zip(one.position, one.facing, strict=True)]
        assert math.dist(ahead, other.position) < 0.01
        assert v.prim(one.name).size[2] < 0.03


async def test_those_who_sat_only_for_the_pose_are_left_there_and_a_rider_rides_on(venue):
    v = await venue()
    ann, bob, _ = await agree(v, riders=[1])
    assert (bob.animations, times_told(bob, "To take your place")) == (DANCING, 0)
    await mount(v, ann)
    place = ann.position
    await v.say(bob, "/stop")
    assert (ann.seat, ann.position, ann.animations) == (None, place, set())
    assert (is_on_token(v, bob), bob.animations, bob.frozen) == (True, set(), False)
    assert bob.facing == pytest.approx((0, 1, 0), abs=1e-5)
    assert not any(prim.click_sits for prim in v.thing.prims)


async def test_standing_up_is_a_stop_even_before_the_bridge_has_heard(venue):
    v = await venue()
    ann, bob, _ = await agree(v, riders=[0, 1])
    assert not is_waiting(v)
    v.region.network.down = True
    await v.after(ann.stand, seconds=0.3)
    await mount(v, ann)
    assert ann.animations <= STILL
    v.region.network.down = False
    await v.rig.wait(lambda: not v.table.match.poses(), "the pose to end")
    await v.region.run(8)
    assert ann.animations == bob.animations == set()


async def test_a_pause_stills_both_where_they_stand(venue):
    v = await venue()
    ann, bob, _ = await agree(v, riders=[0, 1])
    places = ann.position, bob.position
    await v.after(ann.say, "/me PAUSE", seconds=0.5)
    assert ann.animations == bob.animations == STILL
    await v.region.run(5)
    assert (ann.position, bob.position) == places
    await v.say(ann, "/me RESUME")
    assert ann.animations == bob.animations == DANCING


@pytest.mark.parametrize("reset", ["snl-poses", "snl-pieces", None])
async def test_a_board_that_is_cut_off_stops_and_goes_on_once_it_is_back(venue, reset):
    v = await venue()
    ann, bob, _ = await agree(v, riders=[0, 1])
    v.region.network.down = True
    await v.after(v.thing.reset if reset else bool, reset, seconds=1 if reset else 60)
    assert ann.animations | bob.animations <= STILL
    assert not (ann.frozen or bob.frozen)
    v.region.network.down = False
    await v.rig.wait(lambda: ann.animations == bob.animations == DANCING, "the dance", 90)


@one_flavour
async def test_a_built_in_animation_is_started_again_since_it_does_not_loop(venue):
    v = await venue()
    stand = v.region.rez(v.owner, scripts.pose_stand())
    ann, bob, cyd = await agree(v, riders=[0])
    bob.sit(stand)
    for _ in range(2):
        await v.region.run(4)
        assert ann.animations == bob.animations == DANCING
        for avatar in (ann, bob):
            avatar.animations.remove("dance6")
    await v.say(cyd, "/me PAUSE")
    assert (bob.animations, bob.frozen) == (set(), False)


@one_flavour
async def test_an_animation_in_the_board_never_plays_in_place_of_ours(venue):
    v = await venue(inventory={"dance6": "animation", "Twist": "animation"})
    ann, *_ = await agree(v, riders=[0, 1])
    assert (ann.animations, times_told(ann, "no animation named Twist")) == (STILL, 1)


@one_flavour
async def test_a_rider_may_get_off_to_use_the_furniture_for_a_venues_own_pose(venue):
    v = await venue()
    stand = v.region.rez(v.owner, scripts.pose_stand(), inventory={"Hug": "animation"})
    ann, *_ = await agree(v, riders=[0], poses=[{"name": "Hug", "kind": "cuddle"}], name="Hug")
    assert (is_on_token(v, ann), ann.animations) == (True, set())
    await v.after(ann.stand)
    await v.after(ann.sit, stand)
    assert ann.animations == {"Hug"}


@one_flavour
async def test_poses_happen_where_riding_is_off(venue):
    v = await venue(riding=False)
    ann, *_ = await agree(v)
    await mount(v, ann)
    assert ann.animations == DANCING
    await v.say(ann, "/stop")
    assert (ann.seat, [prim for prim in v.thing.prims if prim.sit_target]) == (None, [])


@one_flavour
async def test_all_twenty_players_can_be_animated_at_once(venue):
    v = await venue(whole=True)
    players = [{"name": f"{chr(65 + n)}x", "space": 9 if n else 5, "clothes": 0} for n in range(20)]
    options = {"answer_seconds": 120, "turn_seconds": 300}
    first, *rest = await v.stage(players, dice=[4], poses=OURS, options=options)
    await v.say(first, "/roll")
    for avatar in rest:
        await v.say(first, f"/pick {avatar.name}, Twist")
        await v.say(avatar, "/accept")
    for avatar in (first, *rest):
        await mount(v, avatar)
    await v.after(v.thing.reset, "snl-poses", seconds=20)
    assert [avatar.animations for avatar in (first, *rest)] == [DANCING] * 20
    await v.after(first.say, "/me PAUSE", seconds=1.5)
    assert all(avatar.animations == STILL for avatar in (first, *rest))


@one_flavour
async def test_a_dropped_pair_is_played_with_each_in_the_part_that_they_were_shown(venue):
    pair = ["Tango lead", "Tango follow"]
    v = await venue(inventory=dict.fromkeys(pair, "animation"))
    assert any("Tango follow, Tango lead" in said.text for said in v.owner.heard)
    await v.host_saves(animations=dict.fromkeys(pair, "dance"))
    ann, bob = avatars = await v.stage(PLAYERS[:2], board={"pull": [9]}, dice=[4])
    v.table.match.setup = replace(v.table.match.setup, poses=v.table.next.setup().poses)
    for avatar in avatars:
        await mount(v, avatar)
    await v.say(ann, "/roll")
    await v.after(ann.say, "/pick Bob, Tango (follow)", seconds=4)
    assert "Their part is “follow”, and yours is “lead”." in bob.dialog.text
    await v.after(bob.say, "/accept", seconds=4)
    assert (ann.animations - STILL, bob.animations - STILL) == ({"Tango follow"}, {"Tango lead"})


async def test_a_board_full_of_animations_lists_some_and_plays_on(venue):
    names = [f"{number:02} {'ダンス' * (number % 2)} long dance" for number in range(200)]
    v = await venue(inventory=WHOLE_KIT | dict.fromkeys(names, "animation"))
    assert 10 < len(v.rig.board(v.thing).channel.facts.animations) < 200
    ann, *_ = await agree(v, riders=[0, 1])
    assert ann.animations == DANCING
