"""Every palette can be read, and a logo is only its pixels."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from board_art import Size, Track, TrackScene, draw
from board_art.board import tile_colour
from board_art.geometry import START_Y, TILE
from board_art.icons import LOOKS
from board_art.logo import MAX_SIDE, read_logo
from board_art.palette import WHITE, contrast
from board_art.palettes import PALETTES


def saved(image, form="PNG", **options):
    file = BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_numbers_and_signs_stand_out(palette):
    spaces = [(1, []), (2, []), (100, []), *((3, [kind]) for kind in LOOKS)]
    assert min(contrast(palette.ink, tile_colour(palette, *space)) for space in spaces) >= 4.5
    assert min(contrast(WHITE, sign) for sign in (palette.chute.sign, palette.start)) >= 3


def test_a_logo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Jane Realname"})
    photo = saved(Image.new("RGB", (100, 40), "red"), "JPEG", exif=exif, icc_profile=b"Jane's")
    logo = read_logo(photo)
    assert b"Jane" in photo and b"Jane" not in logo
    assert Image.open(BytesIO(logo)).size == (40, 100)


@pytest.mark.parametrize(("mode", "grey"), [("L", 128), ("I;16", 32896), ("CMYK", (0, 0, 0, 127))])
def test_a_logo_keeps_its_shade_in_any_mode(mode, grey):
    logo = read_logo(saved(Image.new(mode, (9, 9), grey), "JPEG" if mode == "CMYK" else "PNG"))
    assert Image.open(BytesIO(logo)).convert("L").getpixel((4, 4)) == pytest.approx(128, abs=3)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (saved(Image.new("RGB", (9, 9)), "GIF"), "not a whole PNG or JPEG"),
        (saved(Image.effect_noise((99, 99), 50))[:999], "not a whole PNG or JPEG"),
        (saved(Image.new("1", (MAX_SIDE + 1, 1))), "over 4096 pixels"),
        (saved(Image.new("RGBA", (9, 9))), "transparent"),
    ],
    ids=["gif", "cut", "wide", "clear"],
)
def test_what_is_no_logo_is_refused_with_the_cause(data, why):
    with pytest.raises(ValueError, match=why):
        read_logo(data)


def test_a_dark_logo_gets_a_light_plate_and_covers_no_space():
    ring = Image.new("RGBA", (60, 60), "black")
    ring.paste((0, 0, 0, 0), (10, 10, 50, 50))
    bare, with_logo = (
        draw(TrackScene(Track(palette="neon", logo=logo)), Size.TEXTURE_1024)
        for logo in (b"", read_logo(saved(ring)))
    )
    box = ImageChops.difference(bare, with_logo).getbbox()
    assert box[1] >= (START_Y - TILE / 3) * 1024
    assert with_logo.crop(box).convert("L").getextrema()[1] > 240
