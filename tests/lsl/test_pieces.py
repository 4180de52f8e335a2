"""What the board looks and sounds like, judged by what a viewer would show."""

import math
from random import Random

import pytest

from board_art import geometry
from board_art.atlas import CELLS
from board_art.atlas.d12 import FACES
from bridge.inworld import sight
from bridge.inworld.channel import Channel
from bridge.inworld.layout import FIRST_SHEET, SHEET
from bridge.rehearsal.rig import WHOLE_KIT
from bridge.sim.players import Player
from bridge.sim.prim import SPHERE, turned
from bridge.sim.viewer import Camera, WorldView, windows
from tests.lsl.venue import last_heard, one_flavour, told


def cell(face):
    """Which cell of the sheet a face shows."""
    shown = pytest.approx((*face.repeats[:2], *face.offset[:2]), abs=2e-4)
    found = (name for name, at in CELLS.items() if (*at.repeats, *at.offset) == shown)
    return next(found, "") if face.texture.startswith(FIRST_SHEET) and face.alpha else ""


def showing(v, start, face=1):
    return [prim for prim in v.thing.prims[1:] if cell(prim.faces[face]).startswith(start)]


def cells(v, start):
    return sorted(cell(prim.faces[1]) for prim in showing(v, start))


def view(v):
    side = v.thing.prims[0].size[0]
    places = (v.thing.in_region([side * share for share in at]) for at in (sight.EYE, sight.FOCUS))
    return WorldView(Camera(*places), [v.thing])


def from_the_edge(v, avatar):
    avatar.position = v.thing.in_region((0, -11, 0.9))
    return WorldView(Camera.of(avatar), [v.thing])


def rows(seen):
    """The lines of the standings, as they are read: each name with the figures beside it."""
    labels = sorted((label for label in seen.labels() if label.alpha == 1), key=lambda at: at.x)
    names = sorted((at for at in labels if "#" in at.text), key=lambda at: (at.x > 683, at.y))
    beside = (next(b for b in labels if b.x > a.x + 60 and abs(b.y - a.y) < 1) for a in names)
    return [f"{name.text} | {figures.text}" for name, figures in zip(names, beside, strict=True)]


def assert_all_is_read(v, seen):
    """Nothing on the scoreboard is faded, covered, off its panel or over other text."""
    [panel] = showing(v, "scoreboard")
    left, top, right, bottom = seen.box(panel)
    texts = [label for label in seen.labels() if label.prim.size[0] > 20]
    assert len(texts) == sum(
        bool(line.strip())
        for prim in v.thing.prims[1:]
        if prim.size[0] > 20
        for line in prim.text.splitlines()
    )
    for label in texts:
        assert (label.alpha, windows.covering(label.box)) == (1, []), label.text
        assert left < label.box[0] < label.box[2] < right and top < label.y < bottom, label.text
        assert [b.text for b in texts if windows.overlap(label.box, b.box)] == [label.text]


def number_on(die):
    """Of the d12's faces, the one that looks at the players, and it must be upright."""
    turns = [[turned(way, die.rotation) for way in face] for face in FACES]
    number = min(range(12), key=lambda index: turns[index][0][1] - turns[index][0][2] * 0.3)
    assert turns[number][1][2] > 0.8
    return number + 1


def legible(v):
    seen = view(v)
    return [label for label in seen.labels() if label.alpha == 1 and label.y > 0]


def above(v, space):
    x, y = geometry.centre(space)
    at = pytest.approx(((x - 0.5) * 16, (0.5 - y) * 16), abs=0.01)
    return [prim for prim in v.thing.prims[1:] if prim.alpha and tuple(prim.position[:2]) == at]


async def click(v, avatar, prim_or_place, seconds=4):
    seen, place = view(v), getattr(prim_or_place, "position", prim_or_place)
    await v.after(seen.click, avatar, *seen.pixel(v.thing.in_region(place)), seconds=seconds)


async def test_twenty_long_names_and_the_turn_are_read_from_where_the_whole_board_is_seen(venue):
    v = await venue(whole=True, media=True)
    names = [chr(65 + number) + "桜wé"[number % 3] * 30 for number in range(20)]
    await v.stage([{"name": name, "space": 3 * at + 1} for at, name in enumerate(names)])
    await v.region.run(4)
    read = rows(view(v))
    assert [row.split(" #")[1] for row in read] == [
        f"{number} | {3 * number - 2} · ♥4" for number in range(20, 0, -1)
    ]
    assert [row[:3] for row in read if "▶" in row] == ["▶ A"]
    assert_all_is_read(v, view(v))
    assert any(label.text.endswith("to roll") for label in legible(v))
    assert cells(v, "rim-") == sorted(f"rim-{number}" for number in range(20))
    assert all(face.bright for prim in v.thing.prims if prim.alpha for face in prim.faces[:1])


@one_flavour
@pytest.mark.parametrize("language", ["en", "de", "ja"])
async def test_ten_players_a_legend_and_every_space_are_clear_of_the_viewers_windows(
    venue, language
):
    v = await venue(whole=True, language=language)
    names = [f"{letter}wendolyn Featherstonehaugh" for letter in "ABCDEFGHIJ"]
    ann, *_ = avatars = [v.region.add_avatar(name, position=v.thing.position) for name in names]
    for avatar in avatars:
        await v.say(avatar, "/join")
    await v.say(v.owner, "/gr start")
    await v.region.run(4)
    seen, edge = view(v), from_the_edge(v, ann)
    icons = [prim for prim in v.thing.prims[1:] if prim.alpha and prim.texture == "snl-classic"]
    assert len(rows(seen)) == len(icons) + 1 == 10
    assert_all_is_read(v, seen)
    assert_all_is_read(v, edge)
    for space in range(101):
        x, y = geometry.centre(space)
        x, y = seen.pixel(v.thing.in_region(((x - 0.5) * 16, (0.5 - y) * 16, 0)))
        assert windows.covering((x - 25, y - 20, x + 25, y + 20)) == []
    [die] = showing(v, "d12")
    assert windows.covering(seen.box(die)) == windows.covering(edge.box(die)) == []


@one_flavour
async def test_each_icon_of_the_legend_is_beside_its_meaning(venue):
    v = await venue(whole=True)
    await v.region.run(3)
    seen, meanings = view(v), {}
    for prim in v.thing.prims[1:]:
        if prim.alpha and prim.texture == "snl-classic":
            (_, top, right, bottom), (x, y, _) = seen.box(prim), prim.faces[1].offset
            [text] = [at.text for at in legible(v) if top < at.y < bottom and at.x > right]
            near = (
                n for n in range(1, 101) if math.dist(geometry.centre(n), (x + 0.5, 0.5 - y)) < 0.02
            )
            meanings[text] = next(near)
    assert meanings.items() >= {("Pull: ask to dance", 29), ("Steal a heart", 17), ("Warp", 55)}


@pytest.mark.parametrize("game", ["snl", "levelup"])
async def test_five_on_the_bench_see_the_whole_board_until_they_stand(venue, game):
    v = await venue(whole=True)
    await v.stage(game=game)
    await v.region.run(4)
    bench, whole = v.prim("Sit to see"), view(v).camera
    assert bench.click_sits != v.region.flavour.opensim
    watchers = [v.region.add_avatar(f"Watcher {number}") for number in range(5)]
    for avatar in watchers:
        await v.after(avatar.sit, v.thing, v.thing.prims.index(bench) + 1, seconds=1)
    v.thing.inventory["snl-other"] = "texture"
    await v.after(v.thing.post, "changed", 1, seconds=8)  # All is drawn afresh.
    middle = v.thing.in_region(bench.position)
    for avatar in watchers:
        camera = Camera.of(avatar)
        assert (*camera.eye, *camera.target) == pytest.approx((*whole.eye, *whole.target), abs=0.05)
        assert avatar.position[::2] == pytest.approx((middle[0], middle[2] + 0.75), abs=0.05)
    assert sorted(round(avatar.position[1] - middle[1]) for avatar in watchers) == [-2, -1, 0, 1, 2]
    watchers[0].stand()
    assert Camera.of(watchers[0]).eye[2] < whole.eye[2] - 10
    await v.host_saves(riding=False)
    await v.region.run(35)
    assert v.thing.sitters == []
    assert not any(prim.sit_target or prim.camera or prim.click_sits for prim in v.thing.prims)
    assert not any("Sit to" in prim.text for prim in v.thing.prims)
    assert not any(told(avatar) for avatar in watchers)


@one_flavour
async def test_a_roll_of_ten_players_sends_15_operations_and_1300_bytes_at_most(venue, monkeypatch):
    v = await venue(whole=True)
    names = [f"{letter}wen Featherstone" for letter in "ABCDEFGHIJ"]
    avatars = await v.rig.seat(v.thing, *names)
    players = [Player(avatar, Random(avatar.name), think=(5, 6)) for avatar in avatars]
    v.table.next.choose_seed("light")
    await v.rig.start(v.thing)
    await v.region.run(4)
    sent, send = [], Channel.send
    monkeypatch.setattr(Channel, "send", lambda own, *ops: (sent.extend(ops), send(own, *ops)))
    await v.rig.wait(lambda: sum(player.rolls for player in players) == 40, "forty rolls", 900)
    # This counts all else that happens between the rolls too.
    assert len(sent) / 40 <= 15
    assert len("\n".join(sent).encode()) / 40 <= 1300


async def test_anyone_may_ask_for_the_rules_of_the_board_that_is_played(venue):
    v = await venue()
    passer = v.region.add_avatar("Passer", position=v.thing.position)
    await v.say(passer, "/rules")
    assert "\nSteal a heart (on 17, 42, 71)\n" in last_heard(passer)
    await v.stage(board={"warp": [13]})
    await v.say(passer, "/rules")
    assert last_heard(passer).endswith("/pause.\nWarp: roll the d100 and land there (on 13)")


async def test_a_touch_on_the_die_rolls_and_the_ring_follows(venue):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": 1}, {"name": "Bob", "space": 33}]
    ann, _ = await v.stage(players, dice=[3], board={"ladders": {"4": 25}})
    await v.region.run(3)
    [die] = showing(v, "d12")
    resting = tuple(die.position)
    assert len(above(v, 1)) == 2
    await click(v, ann, die, seconds=0.1)
    await v.rig.wait(lambda: tuple(die.position) != resting, "the die to tumble", 3)
    await v.rig.wait(lambda: v.prim("Ann").particles, "sparks on the ladder", 4)
    await v.region.run(4)
    assert (number_on(die), tuple(die.position)) == (3, resting)
    assert ann.sounds == ["snl-roll", "snl-ladder"]
    assert [len(above(v, space)) for space in (1, 25, 33)] == [0, 1, 2]
    assert rows(view(v)) == ["▶ Bob #2 | 33 · ♥4", "Ann #1 | 25 · ♥4"]
    assert not any(prim.particles or prim.glow for prim in v.thing.prims)


@one_flavour
async def test_the_die_has_as_many_sides_as_the_one_that_was_thrown(venue):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": 94}, {"name": "Bob", "space": 1}]
    ann, bob = await v.stage(players, dice=[2, 12, 47], board={"warp": [13]})
    await v.after(ann.say, "/roll", seconds=5)
    [cube] = showing(v, "die-")
    assert sorted(cell(face) for face in cube.faces[:6]) == [f"die-{n}" for n in range(1, 7)]
    x, y = view(v).pixel(v.thing.in_region(cube.position))
    assert cell(cube.faces[view(v).hit(x, y).face]) == "die-2"
    await v.after(bob.say, "/roll", seconds=6)
    assert number_on(*showing(v, "d12")) == 12
    await v.after(bob.say, "/roll", seconds=6)
    assert [cell(face) for face in showing(v, "die-", 0)[0].faces[:2]] == ["die-47", ""]


@one_flavour
async def test_a_board_with_the_first_sheet_shows_nothing_that_it_lacks(venue):
    v = await venue()
    v.thing.inventory[FIRST_SHEET] = "texture"
    await v.after(v.thing.post, "changed", 1, seconds=6)
    ann, *_ = await v.stage(dice=[11])
    await v.after(ann.say, "/roll", seconds=5)
    assert (cells(v, "d12"), len(showing(v, "die-11", 0)), len(rows(view(v)))) == ([], 1, 3)


@one_flavour
async def test_a_win_has_a_cup_on_the_winners_number_until_it_is_undone(venue):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": 5}, {"name": "Bob", "space": 99}]
    ann, bob = await v.stage(players, dice=[2, 1])
    for avatar in (ann, bob):
        await v.after(avatar.say, "/roll", seconds=5)
    plinths = [prim for prim in showing(v, "rim-") if prim.size[0] > 2]
    assert [(cell(prim.faces[1]), prim.position[:2]) for prim in plinths] == [("rim-1", (0, 0))]
    assert rows(view(v))[0] == "★ Bob #2 | 100 · ♥4"
    await v.after(v.owner.say, "/gr undo", seconds=5)
    assert not any(prim.size[0] > 2 for prim in showing(v, "rim-"))


@pytest.mark.parametrize(
    ("space", "dice", "sound"),
    [(20, [2], "slide"), (30, [3, 10], "box"), (99, [1], "win"), (40, [12], "bill")],
)
async def test_each_moment_looks_and_sounds_like_something(venue, space, dice, sound):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": space}, {"name": "Bob", "space": 95}]
    ann, _ = await v.stage(players, dice=dice, board={"slides": {"22": 3}, "box": [33]})
    for _ in dice:
        await v.after(ann.say, "/roll", seconds=1.1)
    await v.rig.wait(lambda: any(prim.particles for prim in v.thing.prims), "sparks", 8)
    await v.region.run(7)
    assert ann.sounds[-1] == f"snl-{sound}"
    assert not any(prim.particles for prim in v.thing.prims)
    assert [p for p in v.thing.prims if p.alpha and p.shape == SPHERE] == showing(v, "d12")


@one_flavour
async def test_a_host_can_mute_the_board(venue):
    v = await venue(whole=True, sounds=False)
    ann, *_ = await v.stage(dice=[3])
    await v.say(ann, "/roll")
    assert (number_on(*showing(v, "d12")), ann.sounds) == (3, [])


async def test_with_the_live_page_on_top_a_click_on_it_still_rolls(venue):
    v = await venue(media=True)
    ann, *_ = await v.stage(dice=[3])
    await click(v, ann, (0, 0, 0.05))
    assert v.thing.prims[0].media
    assert v.player("Ann")["space"] == 3


async def test_level_up_shows_every_card_and_then_a_vote(venue):
    v = await venue(whole=True)
    levels = {"5": ["Mario"], "3": ["Luigi", "Peach", "Daisy", "Toad"], "2": ["Yoshi"]}
    ann, bob, cyd = await v.stage(game="levelup", levels=levels, blocks={"1": ["coin"] * 2})
    await v.region.run(4)
    seen = view(v)
    for card in showing(v, "card-"):
        assert windows.covering(seen.box(card)) == []
        assert seen.hit(*seen.pixel(v.thing.in_region(card.position))).prim is card
    assert not any(prim.glow for prim in v.thing.prims)
    assert cells(v, "blocks-") == ["blocks-2"]
    assert_all_is_read(v, seen)
    await click(v, ann, *showing(v, "card-0"))
    assert cells(v, "card-0") == ["card-0"] * 2
    for avatar, vote in ((ann, "yes"), (bob, "no"), (cyd, "yes")):
        await v.say(avatar, f"/5 {vote}")
    assert (cells(v, "sign-"), ann.sounds) == (["sign-no"], ["snl-vote", "snl-slide"])
    assert "YES 2 · NO 1" in [label.text for label in legible(v)]


@one_flavour
async def test_the_steps_alone_are_solid_and_are_low_enough_to_walk_up(venue):
    v = await venue(game="levelup", side=20)
    await v.region.run(3)
    solid = sorted((p for p in v.thing.prims[1:] if p.solid), key=lambda p: p.position[1])
    tops = [prim.position[2] + prim.size[2] / 2 - 0.05 for prim in solid]
    assert tops == pytest.approx([0.3 * step for step in range(1, 8)], abs=0.01)
    await v.after(v.owner.say, "/gr game snl", seconds=5)
    assert not any(prim.solid for prim in v.thing.prims[1:])


async def test_the_owner_is_told_once_what_is_lacking_and_the_board_takes_it_up(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[3])
    assert sum(prim.alpha for prim in v.thing.prims[1:]) == 3
    assert "Ann to roll" in v.thing.prims[0].text
    v.thing.inventory |= WHOLE_KIT
    await v.after(v.thing.post, "changed", 1, seconds=6)
    await v.say(ann, "/roll")
    assert (len(cells(v, "rim-")), ann.sounds, v.title) == (3, ["snl-roll"], "Bob to roll")
    assert [sum(name in line for line in told(v.owner)) for name in (SHEET, "snl-win")] == [
        1,
        1,
    ]


async def test_trouble_is_shown_in_place_of_the_title(venue):
    v = await venue(whole=True)
    v.region.network.down = True
    await v.after(v.owner.touch, v.thing, seconds=30)
    assert "on hold" in v.title
    assert not any("touch to join" in prim.text for prim in v.thing.prims)


async def test_linking_furniture_brings_a_word_on_land_impact(venue):
    v = await venue()
    v.thing.link(1)
    v.thing.prims[-1].name = "Sofa"
    await v.region.run(6)
    assert sum("land impact" in line for line in told(v.owner)) == 1


@one_flavour
async def test_twenty_six_prims_hold_all_that_level_up_needs(venue):
    v = await venue(prims=26, whole=True)
    blocks = {str(level): ["coin"] for level in range(1, 6)}
    await v.stage(game="levelup", levels={"1": ["Mario"]}, blocks=blocks)
    await v.region.run(5)
    assert sum(prim.alpha for prim in v.thing.prims[1:]) == 25
    assert "Ann" in v.thing.prims[0].text
