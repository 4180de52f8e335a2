"""The staircase: a step for each level, with its characters, spots and face-down blocks."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from board_art import emblems, page
from board_art.board import trophy
from board_art.palette import (
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PANEL,
    PINK,
    TEAL,
    VIOLET,
    WELL,
    WHITE,
    mix,
)
from board_art.pen import Box, Pen, Point, plate, stamp, star
from board_art.scenes import Character, Colour, Score, StairScene, Step
from board_art.standings import Row, standings
from board_art.text import TIGHT, width_of, wrap, write
from board_art.words import Words

KEY_KINDS = ("face_down", "free_spot", "blocked_spot")

_HUES = (GREEN, TEAL, BLUE, VIOLET, PINK, ORANGE)
_CLOUDS = ((0.14, 0.2, 0.05), (0.42, 0.085, 0.036), (0.06, 0.45, 0.028))
_SPARKS = (
    (0.06, 0.06),
    (0.25, 0.08),
    (0.3, 0.24),
    (0.55, 0.04),
    (0.2, 0.34),
    (0.04, 0.32),
    (0.05, 0.6),
    (0.56, 0.14),
)


def draw_stairs(scene: StairScene, layout: page.Layout) -> Image.Image:
    steps = sorted(scene.steps, key=lambda step: step.level)
    words = scene.words
    image = _background(tuple(step.level for step in steps), layout, words.level).copy()
    page.heading(image, layout.heading, scene.title, scene.venue)
    for index, step in enumerate(steps):
        here = [each for each in scene.characters if each.level == step.level and not each.out]
        box = _step_box(index, len(steps), layout.stage)
        _furnish(image, box, step, here, _ground(index, len(steps)), words)
    off = [each for each in scene.characters if each.out or each.level is None]
    side, bench = layout.side, layout.footer
    if bench is None and off:
        bench = Box(side.x, side.bottom - 104, side.width, 104)
        side = side._replace(height=side.height - 112)
    if layout.footer:
        _key(image, Box(side.x, side.bottom - 220, side.width, 220), words)
        side = side._replace(height=side.height - 232)
    standings(image, side, rows(scene.scores), words.points, words)
    if bench:
        _bench(image, bench, sorted(off, key=lambda each: each.out), layout.radius, words)
    page.caption(image, layout.caption, scene.caption, (score.name for score in scene.scores))
    return image


def rows(scores: Sequence[Score]) -> list[Row]:
    return [Row(s.name, s.number, s.total, None, s.notes, s.to_move, s.won) for s in scores]


def _step_box(index: int, count: int, stage: Box) -> Box:
    height = int(stage.height * 0.96 / max(count, 5))
    summit = index == count - 1 and count > 1
    inset = round(stage.width * (0.6 if summit else 0.44 * index / max(count - 1, 1)))
    return Box(stage.x + inset, stage.bottom - (index + 1) * height, stage.width - inset, height)


def _ground(index: int, count: int) -> Colour:
    if index == count - 1:
        return mix(GOLD, WHITE, 0.3)
    return mix(_HUES[index % len(_HUES)], WHITE, 0.62)


@lru_cache(maxsize=4)
def _background(levels: tuple[int, ...], layout: page.Layout, level_word: str) -> Image.Image:
    side = layout.stage.width
    stage, pen = Image.new("RGB", (side, side), PANEL), Pen(side, side, side)
    for x, y, size in _CLOUDS:
        cloud = mix(PANEL, MIST, 0.22)
        pen.line([(x - size * 1.3, y), (x + size * 1.3, y)], size, cloud)
        pen.disc((x - size * 0.45, y - size * 0.45), size * 0.8, cloud)
        pen.disc((x + size * 0.6, y - size * 0.35), size * 0.58, cloud)
    for index, spark in enumerate(_SPARKS):
        pen.shape(star(spark, 0.008 + index % 3 * 0.004, 4, 0.35), GOLD if index % 2 else MIST)
    stamp(stage, pen.finish(), (side / 2, side / 2))
    for index, level in reversed(list(enumerate(levels))):
        box, ground = (
            _step_box(index, len(levels), Box(0, 0, side, side)),
            _ground(index, len(levels)),
        )
        lip, riser = box.height // 14, round(box.height * 0.66)
        deep = GOLD if index == len(levels) - 1 else _HUES[index % len(_HUES)]
        deep = mix(deep, INK, 0.12)
        stage.paste(ground, (box.x, box.y + lip, side, box.bottom))
        stage.paste(deep, (box.x, box.y + lip, box.x + riser, box.bottom))
        stage.paste(
            mix(ground, INK, 0.16), (box.x + riser, box.y + lip, side, box.y + lip * 3 // 2)
        )
        stage.paste(mix(deep, INK, 0.25), (box.x, box.y + lip, box.x + riser, box.y + lip * 3 // 2))
        plate(stage, Box(box.x - lip, box.y, side, lip), lip // 2, CREAM)
        stage.paste(CREAM, (box.x, box.y, side, box.y + lip))
        x, ink = box.x + riser / 2, INK if index == len(levels) - 1 else WHITE
        write(
            stage,
            (x, box.y + box.height * 0.29),
            level_word,
            box.height * 0.15,
            ink,
            align="centre",
            room=riser * 0.9,
            display=True,
        )
        write(
            stage,
            (x, box.y + box.height * 0.63),
            str(level),
            box.height * 0.5,
            ink,
            align="centre",
            display=True,
            room=riser,
        )
        if index == len(levels) - 1:
            stamp(
                stage,
                trophy(round(box.height * 0.66)),
                (side - box.height * 0.48, box.y + box.height * 0.55),
            )
    image = page.backdrop(layout.pixels)
    page.mount(image, stage, layout.stage, layout.radius)
    return image


def _furnish(
    image: Image.Image, box: Box, step: Step, here: list[Character], ground: Colour, words: Words
) -> None:
    left, right = box.x + box.height * 0.74, box.right - box.height * 0.14
    if step.face_down:
        _pile(image, box, step.face_down)
    if step.face_down or step.spots is not None:
        right -= box.height * 0.72
    count = max(len(here) + step.blocked, step.spots or 0)
    if not count:
        return
    pitch = min((right - left) / count, box.height * (1.3 if count == 1 else 1.12))
    size, y = round(min(box.height * 0.53, pitch * 0.82)), box.y + box.height * 0.415
    _line_up(image, (left, y), here, pitch, box.height, INK)
    for index in range(len(here), count):
        x, blocked = left + (index + 0.5) * pitch, index >= count - step.blocked
        stamp(image, emblems.spot(size, ground, blocked), (x, y))
        if blocked:
            at = x, box.y + box.height * 0.86
            write(image, at, words.blocked, box.height * 0.14, PANEL, align="centre", room=pitch)


def _line_up(
    image: Image.Image,
    at: Point,
    group: Sequence[Character],
    pitch: float,
    height: int,
    ink: Colour,
) -> None:
    """Characters in a row from `at`. In a crush their names take turns on two lines."""
    crush = pitch < height * 0.72
    size = round(min(height * (0.46 if crush else 0.53), pitch * 0.82))
    points, room = height * (0.135 if crush else 0.165), pitch * (1.7 if crush else 0.86)
    for index, who in enumerate(group):
        x, y = at[0] + (index + 0.5) * pitch, at[1] - height * 0.03 * crush
        stamp(image, emblems.emblem(who.number, size, who.out, who.moved), (x, y))
        # The names at either end have less room to spread into.
        fit = pitch * 1.4 if crush and index in (0, len(group) - 1) else room
        y = at[1] + height * (0.31 + index % 2 * 0.16 if crush else 0.445)
        lines, small = [who.name], points
        if not crush and " " in who.name and width_of(who.name, points * 0.85) > fit:
            lines, small = who.name.rsplit(" ", 1), points * 0.8
        for number, line in enumerate(lines):
            down = (number - (len(lines) - 1) / 2) * small * 0.95
            write(image, (x, y + down), line, small, ink, align="centre", room=fit)


def _pile(image: Image.Image, box: Box, count: int) -> None:
    back, shift = emblems.face_down(round(box.height * 0.44)), box.height * 0.045
    x, y, shown = box.right - box.height * 0.42, box.y + box.height * 0.44, min(count, 4)
    for index in range(shown):
        offset = (index - (shown - 1) / 2) * shift
        stamp(image, back, (x + offset, y - offset))
    at = x, box.y + box.height * 0.86
    write(image, at, f"×{count}", box.height * 0.19, INK, align="centre", display=True)


def key_of(words: Words) -> dict[str, str]:
    texts = words.face_down_blocks, words.free_spot, words.blocked_spot
    return dict(zip(KEY_KINDS, texts, strict=True))


def key_sprite(kind: str, size: int) -> Image.Image:
    if kind == "face_down":
        return emblems.face_down(size)
    return emblems.spot(size, _ground(2, 7), kind == "blocked_spot")


def _key(image: Image.Image, box: Box, words: Words) -> None:
    plate(image, box, 20, WELL)
    for index, (kind, text) in enumerate(key_of(words).items()):
        y = box.y + box.height / 2 + (index - 1) * 68
        stamp(image, key_sprite(kind, 52), (box.x + 50, y))
        lines = wrap(text, 25, box.width - 106)
        for number, line in enumerate(lines):
            at = box.x + 94, y + (number - (len(lines) - 1) / 2) * 27
            write(image, at, line, 28 if len(lines) == 1 else 24, MIST, room=box.width - 106)


def _bench(image: Image.Image, box: Box, off: list[Character], radius: int, words: Words) -> None:
    """The characters that are off the staircase, the eliminated ones last."""
    plate(image, box, radius, WELL)
    middle = box.y + box.height / 2
    if not off:
        at = box.x + box.width / 2, middle
        write(image, at, words.nobody_out, box.height * 0.22, MIST, align="centre", room=box.width)
        return
    groups = [
        (title, [each for each in off if each.out == out])
        for title, out in ((words.to_place, False), (words.out, True))
    ]
    groups = [group for group in groups if group[1]]
    size = box.height * 0.19
    titles = [wrap(title, size, box.height * 0.7) for title, _ in groups]
    widest = max(width_of(line, size, True) for lines in titles for line in lines)
    label = min(max(box.height * 0.75, widest + size), box.width * 0.16)
    pitch = min((box.width - 24 - label * len(groups)) / len(off), box.height * 1.05)
    x = box.x + (box.width - 8 - label * len(groups) - pitch * len(off)) / 2
    for lines, (_, members) in zip(titles, groups, strict=True):
        for index, line in enumerate(lines):
            at = x + label * 0.5, middle + (index - (len(lines) - 1) / 2) * box.height * 0.24
            write(
                image,
                at,
                line,
                size,
                MIST,
                align="centre",
                room=label,
                display=True,
                smallest=TIGHT,
            )
        _line_up(image, (x + label, box.y + box.height * 0.39), members, pitch, box.height, WHITE)
        x += label + pitch * len(members)
