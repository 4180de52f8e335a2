"""The drawings: what is where, and what a click at a pixel touches."""

import pytest
from PIL import Image

from bridge.sim.clock import VirtualClock
from bridge.sim.region import Region
from bridge.sim.viewer import Camera, HudView, WorldView, windows

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = Image.new("RGB", (2, 2))
QUARTERS.putdata([RED, GREEN, BLUE, WHITE])

SCRIPT = """default {
    state_entry() { %s }
    touch_start(integer n) {
        vector st = llDetectedTouchST(0);
        llOwnerSay(llList2CSV([llDetectedLinkNumber(0), llDetectedTouchFace(0),
            llRound(st.x * 10), llRound(st.y * 10)]));
    }
}"""
ART = 'PRIM_TEXTURE, -1, "art", <1,1,0>, ZERO_VECTOR, 0.0, PRIM_FULLBRIGHT, -1, 1'


@pytest.fixture
async def region():
    async with Region(VirtualClock()) as region:
        yield region


async def build(region, rules, worn=False, more=""):
    owner = region.add_avatar("Ann", position=(0, 0, 0))
    scripts = {"main": SCRIPT % f"llSetLinkPrimitiveParamsFast(1, [{rules}]); {more}"}
    thing = region.rez(owner, scripts, 2, (0, 0, 0), inventory={"art": "texture"})
    thing.attached = worn
    await region.run(1)
    return thing


def looking(thing, eye):
    return WorldView(Camera(eye, (0, 0, 0), 80, 80), [thing])


@pytest.mark.parametrize("eye", [(0, 0, 3), (0, -3, 0), (3, 0, 0), (0, 3, 0), (-3, 0, 0)])
async def test_a_texture_stands_upright_on_the_top_and_on_every_side(region, eye):
    thing = await build(region, f"PRIM_SIZE, <2,2,2>, {ART}")
    picture = looking(thing, eye).picture({"art": QUARTERS})
    corners = [picture.getpixel((x, y)) for y in (25, 55) for x in (25, 55)]
    assert corners == [RED, GREEN, BLUE, WHITE]


async def test_repeats_and_an_offset_pick_a_part_of_a_texture(region):
    part = 'PRIM_TEXTURE, 0, "art", <0.5,0.5,0>, <0.25,0.25,0>, 0.0'
    thing = await build(region, f"PRIM_SIZE, <2,2,2>, {ART}, {part}")
    picture = looking(thing, (0, 0, 3)).picture({"art": QUARTERS})
    assert picture.crop((15, 15, 65, 65)).getcolors() == [(2500, GREEN)]


async def test_only_what_is_full_bright_reads_at_night(region):
    thing = await build(region, "PRIM_SIZE, <2,2,2>, PRIM_FULLBRIGHT, 1, 1")
    assert looking(thing, (0, -3, 0)).picture(night=True).getpixel((40, 40)) == WHITE
    assert max(looking(thing, (3, 0, 0)).picture(night=True).getpixel((40, 40))) < 80


@pytest.mark.parametrize(
    ("width", "metres", "alpha"), [(1, 9, 1), (1, 11, 0.5), (1, 13, 0), (16, 24, 1), (16, 28, 0)]
)
async def test_text_fades_by_distance_less_the_prims_diagonal(region, width, metres, alpha):
    thing = await build(region, f'PRIM_SIZE, <{width},.01,.01>, PRIM_TEXT, "Hi", <1,1,1>, 1.0')
    seen = sum(label.alpha for label in looking(thing, (0, -metres, 0)).labels())
    assert seen == pytest.approx(alpha, abs=0.01)


async def test_a_click_touches_the_nearest_prim_even_if_clear_and_media_takes_it(region):
    cover = "PRIM_LINK_TARGET, 2, PRIM_POS_LOCAL, <1,0,1>, PRIM_COLOR, -1, <1,1,1>, 0.0"
    media = 'llSetLinkMedia(1, 0, [PRIM_MEDIA_CURRENT_URL, "http://example.com"]);'
    thing = await build(region, f"PRIM_SIZE, <4,4,1>, {cover}", more=media)
    view = looking(thing, (0, -5, 5))
    for place in ((0, 0, 0.5), (1, 0, 1.25), (-1.2, -2, 0.2), (9, 9, 0)):
        view.click(thing.owner, *view.pixel(place))
        await region.run(1)
    assert [said.text for said in thing.owner.heard] == ["2, 0, 5, 5", "1, 1, 2, 7"]


@pytest.mark.parametrize("height", [700, 1000, 1400])
async def test_a_hud_scales_with_the_window_and_its_text_does_not(region, height):
    text = 'PRIM_TEXT, "Top\\n\\nFoot", <1,1,1>, 1.0'
    child = f"PRIM_LINK_TARGET, 2, PRIM_SIZE, <.01,.2,.1>, PRIM_POS_LOCAL, <0,.3,0>, {text}"
    hud = await build(region, f"PRIM_POS_LOCAL, <0,0,-0.25>, PRIM_SIZE, <.1,.1,.1>, {child}", True)
    hud.point = 33
    view = HudView(hud, height)
    top, foot = view.labels()
    assert (foot.x, foot.y) == pytest.approx((0.5 * height, 0.19 * height - 18))
    assert (top.text, foot.y - top.y) == ("Top", pytest.approx(13))
    assert view.click(foot.x, foot.y) is None
    assert view.click(0.44 * height, 0.25 * height) is hud.prims[1]
    await region.run(1)
    assert hud.owner.heard[-1].text == "2, 4, 2, 5"


async def test_a_hud_is_drawn_the_right_way_round(region):
    picture = HudView(await build(region, ART, worn=True), 80, 80).picture({"art": QUARTERS})
    assert [picture.getpixel((x, 30)) for x in (30, 50)] == [RED, GREEN]


@pytest.mark.parametrize(
    ("point", "offset", "covered"),
    [
        (34, "<0,-.2,-.2>", ["chat"]),
        (32, "<0,.2,-.2>", ["dialog"]),
        (33, "<0,0,-.2>", []),
        (33, "ZERO_VECTOR", ["edge"]),
    ],
)
async def test_the_viewers_windows_cover_a_hud(region, point, offset, covered):
    hud = await build(region, f"PRIM_POS_LOCAL, {offset}, PRIM_SIZE, <.1,.1,.1>", worn=True)
    hud.point = point
    box = HudView(hud, windows.HEIGHT, windows.WIDTH).box(hud.prims[0])
    assert windows.covering(box) == covered


async def test_a_seat_holds_its_sitters_camera_until_they_stand(region):
    seat = "llLinkSitTarget(2, <0,0,1>, ZERO_ROTATION); llSetLinkCamera(2, <0,-9,9>, <0,2,0>);"
    thing = await build(region, "PRIM_LINK_TARGET, 2, PRIM_POS_LOCAL, <1,0,0>", more=seat)
    thing.owner.sit(thing, 2)
    assert Camera.of(thing.owner) == Camera((1, -9, 9), (1, 2, 0))
    thing.owner.stand()
    assert Camera.of(thing.owner).eye[:2] == pytest.approx((1, -3))
