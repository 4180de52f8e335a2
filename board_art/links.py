"""What joins one space to another: ladders, slides and the pipe. Units are the texture's."""

import math
from functools import lru_cache

from PIL import Image

from board_art.geometry import LEFT, TILE, TOP, centre
from board_art.palette import GREEN, INK, WHITE, mix
from board_art.palettes import Chute, Palette
from board_art.pen import Pen, Point, arc, arrowhead, between, normal
from board_art.scenes import Colour, Track
from board_art.words import Words

PIPE_EXIT = 88
SLIDE = (236, 44, 136)
_MOUTH = centre(PIPE_EXIT)[0] + TILE * 0.22, centre(PIPE_EXIT)[1] - TILE * 0.27
_MAX_ROUTED = 20  # with more slides there is no clear way to find, and looking is slow
# How much of an S and how much of a C.
_BENDS = [(wave, bow) for bow in (0, 0.6, -0.6, 1.1, -1.1) for wave in (0.9, -0.9)]


def anchor(space: int) -> Point:
    """Where things sit on a tile: a little off centre, clear of the number in its corner."""
    x, y = centre(space)
    return x + TILE * 0.09, y + TILE * 0.11


def ladder(pen: Pen, foot: int, top: int, palette: Palette, weight: float = 1) -> None:
    start, end = anchor(foot), anchor(top)
    unit = TILE * weight
    x, y = normal(start, end, unit * 0.16)
    rails = [[(p[0] + side * x, p[1] + side * y) for p in (start, end)] for side in (-1, 1)]
    count = max(2, round(math.dist(start, end) / (unit * 0.25)))
    rungs = [[between(a, b, (step + 0.5) / count) for a, b in rails] for step in range(count)]
    pale = mix(palette.wood, WHITE, 0.3)
    for bars, width, wood in ((rungs, 0.05, pale), (rails, 0.065, palette.wood)):
        for bar in bars:
            pen.line(bar, unit * (width + 0.036), palette.bark)
            pen.line(bar, unit * width, wood)


@lru_cache(maxsize=32)
def slide_paths(track: Track) -> dict[tuple[int, int], list[Point]]:
    """A curve for each slide, bent whichever way covers least of the rest of the board."""
    ends = [space for link in track.ladders + track.slides for space in link]
    taken = [anchor(space) for space in {*ends, *(space for space, _ in track.marks)}]
    taken += [_MOUTH, anchor(100)] * 2
    for foot, top in track.ladders:
        taken += [between(anchor(foot), anchor(top), step / 4) for step in (1, 2, 3)]
    if len(track.slides) > _MAX_ROUTED:
        return {(top, foot): _curve(top, foot, *_BENDS[top % 2]) for top, foot in track.slides}
    paths = {}
    for top, foot in track.slides:
        curves = [_curve(top, foot, wave, bow) for wave, bow in _BENDS]
        paths[top, foot] = min(curves, key=lambda curve: _clutter(curve, taken))
        taken += paths[top, foot][::6]
    return paths


def _curve(top: int, foot: int, wave: float, bow: float) -> list[Point]:
    start, end = anchor(top), anchor(foot)
    length = math.dist(start, end)
    x, y = normal(start, end, min(length * 0.11, TILE * 0.36))
    steps = 4 * max(2, round(length / TILE * 4))
    path = []
    for step in range(steps + 1):
        along, angle = between(start, end, step / steps), step / steps * math.pi
        sway = wave * math.sin(2 * angle) + bow * math.sin(angle)
        path.append((along[0] + x * sway, along[1] + y * sway))
    return path


def _clutter(curve: list[Point], taken: list[Point]) -> float:
    probes = curve[:: max(2, len(curve) // 24)]
    overlap = sum(max(0, TILE * 0.55 - math.dist(a, b)) for a in probes for b in taken)
    return overlap + sum(max(0, abs(x - 0.5) - TILE * 4.75) * 5 for x, _ in probes)


def slide(pen: Pen, path: list[Point], chute: Chute, weight: float = 1) -> None:
    """An open chute between two rails, striped with arrows, that fans out at its foot."""
    unit, last = TILE * weight, len(path) - 1
    left, right = [], []
    for step, (x, y) in enumerate(path):
        half = unit * (0.14 + 0.06 * max(0, 1 - (last - step) / 8) ** 2)
        half *= min(1, 0.55 + step * 0.15)  # tucked in under the signpost
        across, down = normal(path[max(step - 1, 0)], path[min(step + 1, last)], half)
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    outline, edge = left + right[::-1], chute.edge
    pen.shape([(x + unit * 0.015, y + unit * 0.05) for x, y in outline], edge, unit * 0.03)
    pen.shape(outline, chute.bed)
    for step in range(1, last - 3, 5):
        stripe = [left[step], path[step + 2], right[step]]
        stripe += [right[step + 2], path[step + 4], left[step + 2]]
        pen.shape(stripe, chute.stripe)
    pen.line([left[-1], right[-1]], unit * 0.035, edge)
    for rail in (left, right):
        pen.line(rail, unit * 0.078, edge)
        pen.line(rail, unit * 0.048, chute.rail)


def signpost(width: int, start: int, end: int, chute: Chute) -> Image.Image:
    """Says where a ladder or slide leads, so that nobody has to trace it."""
    height, way = round(width * 0.56), 1 if end > start else -1
    pen = Pen(width, height, width / 2, (width / 2, height / 2))
    colour = mix(GREEN, INK, 0.3) if end > start else chute.sign
    for inset, paint in ((0, mix(colour, INK, 0.6)), (0.05, WHITE), (0.12, colour)):
        pen.box((inset - 1, inset - 0.55), (1 - inset, 0.55 - inset), 0.32 - inset, paint)
    pen.shape(arrowhead((-0.5, -0.16 * way), -90 * way, 0.36), WHITE, 0.02)
    pen.word((0.28, 0), str(end), 0.82 if end < 100 else 0.62, WHITE)
    return pen.finish()


def pipe(pen: Pen, metal: Colour, arrow: Colour, words: Words) -> None:
    """Plumbing from the far side of 100, along the top and down to its exit."""
    y, (exit_x, mouth) = centre(100)[1], _MOUTH
    left, top, right, bend = LEFT * 0.42, TOP * 0.5, exit_x + TILE * 0.25, TILE * 0.2
    path = [
        (LEFT - TILE * 0.08, y),
        *arc((left + bend, y - bend), bend, 90, 180),
        *arc((left + bend, top + bend), bend, 180, 270),
        *arc((right - bend, top + bend), bend, 270, 360),
        *arc((right - bend, mouth - bend), bend, 0, 90),
        (exit_x, mouth),
    ]
    dark, light = mix(metal, INK, 0.72), mix(metal, WHITE, 0.6)
    for width, colour in ((0.22, dark), (0.18, metal)):
        pen.line(path, TILE * width, colour)
    pen.line([(px - TILE * 0.025, py - TILE * 0.035) for px, py in path], TILE * 0.04, light)
    joints = [(LEFT - TILE * 0.03, y), (exit_x, mouth)]
    joints += [(LEFT + TILE * step, top) for step in (0.6, 7.2)]
    for x, level in joints:
        collar = [(x, level - TILE * 0.09), (x, level + TILE * 0.09)]
        pen.line(collar, TILE * 0.14, dark)
        pen.line(collar, TILE * 0.1, light)
    pen.shape(arrowhead((exit_x - TILE * 0.22, mouth), 180, TILE * 0.14), arrow)
    middle = LEFT + TILE * 3.9
    pen.line([(middle - TILE * 1.5, top), (middle + TILE * 1.5, top)], TILE * 0.38, dark)
    pen.line([(middle - TILE * 1.5, top), (middle + TILE * 1.5, top)], TILE * 0.34, light)
    sign = words.pipe.format(space=PIPE_EXIT)
    pen.phrase((middle - TILE * 0.1, top), sign, TILE * 0.26, INK, room=TILE * 2.8)
    pen.shape(arrowhead((middle + TILE * 1.52, top), 0, TILE * 0.16), INK)
