"""What the board looks and sounds like, judged by what a viewer would show."""

import pytest
from PIL import Image

from board_art import geometry
from board_art.atlas import CELLS
from board_art.palette import token_colour
from bridge.rehearsal.pictures import FOLDER, drawings, whole_board
from bridge.rehearsal.rig import WHOLE_KIT
from bridge.sim.viewer import WorldView
from tests.lsl.venue import one_flavour, told


def cell(face):
    """Which cell of the sheet a face shows."""
    shown = pytest.approx((*face.repeats[:2], *face.offset[:2]), abs=2e-4)
    found = (name for name, at in CELLS.items() if (*at.repeats, *at.offset) == shown)
    return next(found, "") if face.texture == "snl_sheet" and face.alpha else ""


def showing(v, start, face=1):
    return [prim for prim in v.thing.prims[1:] if cell(prim.faces[face]).startswith(start)]


def cells(v, start):
    return sorted(cell(prim.faces[1]) for prim in showing(v, start))


def view(v):
    return WorldView(whole_board(v.thing), [v.thing])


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
    rows = [label for label in legible(v) if "#" in label.text]
    numbers = [row.text.lstrip("▶ ").split()[0] for row in sorted(rows, key=lambda r: (r.x, r.y))]
    assert numbers == [f"#{number}" for number in range(20, 0, -1)]
    assert all(a.x == b.x or a.box[2] < b.box[0] for a in rows for b in rows if a.x <= b.x)
    assert all(row.text[-1].isdigit() for row in rows)
    assert [row.text[:6] for row in rows if "▶" in row.text] == ["▶ #1 A"]
    assert any(label.text.endswith("to roll") for label in legible(v))
    assert cells(v, "rim-") == sorted(f"rim-{number}" for number in range(20))
    assert all(face.bright for prim in v.thing.prims if prim.alpha for face in prim.faces[:1])


async def test_a_touch_on_the_die_rolls_and_the_markers_follow(venue):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": 1}, {"name": "Bob", "space": 33}]
    ann, _ = await v.stage(players, dice=[3], board={"ladders": {"4": 25}})
    await v.region.run(3)
    [die] = showing(v, "die-0")
    assert die.glow and len(above(v, 1)) == 3
    await click(v, ann, die, seconds=0.1)
    await v.rig.wait(lambda: die.rotation[3] != 1, "the die to tumble", 3)
    await v.rig.wait(lambda: v.prim("Ann").particles, "sparks on the ladder", 4)
    await v.region.run(4)
    assert (cells(v, "die-"), tuple(die.rotation)) == (["die-3"], (0, 0, 0, 1))
    assert (cells(v, "sign-"), ann.sounds) == (["sign-ladder"], ["snl-roll", "snl-ladder"])
    assert [len(above(v, space)) for space in (1, 25, 33)] == [0, 2, 3]
    assert not any(prim.particles for prim in v.thing.prims)
    await v.say(v.owner, "/gr undo")
    assert (cells(v, "sign-"), above(v, 25)) == ([], [])
    await v.say(ann, "/me PAUSE")
    assert not any(prim.glow for prim in v.thing.prims)


@pytest.mark.parametrize(
    ("space", "dice", "sound", "sign"),
    [
        (20, [2], "slide", "slide"),
        (30, [3, 10], "box", "egg"),
        (99, [1], "win", "win"),
        (40, [12], "bill", ""),
    ],
)
async def test_each_moment_looks_and_sounds_like_something(venue, space, dice, sound, sign):
    v = await venue(whole=True)
    players = [{"name": "Ann", "space": space}, {"name": "Bob", "space": 95}]
    ann, _ = await v.stage(players, dice=dice, board={"slides": {"22": 3}, "box": [33]})
    for _ in dice:
        await v.after(ann.say, "/roll", seconds=1.1)
    await v.rig.wait(lambda: any(prim.particles for prim in v.thing.prims), "sparks", 8)
    await v.region.run(7)
    assert ann.sounds[-1] == f"snl-{sound}"
    assert cells(v, "sign-") == ([f"sign-{sign}"] if sign else [])
    assert not any(prim.particles or (prim.alpha and prim.shape == 3) for prim in v.thing.prims)


@one_flavour
async def test_a_host_can_mute_the_board(venue):
    v = await venue(whole=True, sounds=False)
    ann, *_ = await v.stage(dice=[3])
    await v.say(ann, "/roll")
    assert (cells(v, "die-"), ann.sounds) == (["die-3"], [])


async def test_with_the_live_page_on_top_a_click_on_it_still_rolls(venue):
    v = await venue(media=True)
    ann, *_ = await v.stage(dice=[3])
    await click(v, ann, (0, 0, 0.05))
    assert v.thing.prims[0].media
    assert v.player("Ann")["space"] == 3


async def test_level_up_glows_what_can_be_touched_and_shows_a_vote(venue):
    v = await venue(whole=True)
    levels = {"5": ["Mario"], "3": ["Luigi", "Peach", "Daisy", "Toad"], "2": ["Yoshi"]}
    ann, bob, cyd = await v.stage(game="levelup", levels=levels, blocks={"1": ["coin"] * 2})
    await v.region.run(4)
    glowing = sorted(cell(prim.faces[1]) for prim in v.thing.prims if prim.glow)
    assert (glowing, cells(v, "blocks-")) == ([f"card-{n}" for n in range(5)], ["blocks-2"])
    await click(v, ann, *showing(v, "card-0"))
    assert (cells(v, "sign-"), cells(v, "card-0")) == (["sign-vote"], ["card-0"] * 2)
    assert not any(prim.glow for prim in v.thing.prims)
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
    assert [sum(name in line for line in told(v.owner)) for name in ("snl_sheet", "snl-win")] == [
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


async def test_the_drawings_for_the_kit_page_can_be_made_again():
    made = await drawings("snl", "snl-roll", 1, night=False)
    assert made.keys() == {"snl", "hud"}
    for name, picture in made.items():
        with Image.open(FOLDER / f"in-world-{name}.webp") as kept:
            assert picture.size == kept.size
        assert token_colour(0) in {colour for _, colour in picture.getcolors(1 << 24)}
