"""What joins one space to another: ladders, slides and the pipe. Units are the texture's."""

import math

from board_art.geometry import LEFT, TILE, TOP, centre
from board_art.palette import INK, PINK, TEAL, WHITE, mix
from board_art.pen import Pen, Point, arc, arrowhead, between, normal, polar

PIPE_EXIT = 88
_WOOD = (226, 158, 76)
_BARK = (104, 58, 28)


def _ends(start: int, end: int) -> tuple[Point, Point]:
    # A little off centre, to keep clear of the number in a tile's corner.
    (ax, ay), (bx, by) = centre(start), centre(end)
    return (ax + TILE * 0.08, ay + TILE * 0.1), (bx + TILE * 0.08, by + TILE * 0.1)


def ladder(pen: Pen, foot: int, top: int, weight: float = 1) -> None:
    start, end = _ends(foot, top)
    unit = TILE * weight
    x, y = normal(start, end, unit * 0.16)
    rails = [[(p[0] + side * x, p[1] + side * y) for p in (start, end)] for side in (-1, 1)]
    count = max(2, round(math.dist(start, end) / (unit * 0.25)))
    rungs = [[between(a, b, (step + 0.5) / count) for a, b in rails] for step in range(count)]
    for bars, width, wood in ((rungs, 0.05, mix(_WOOD, WHITE, 0.3)), (rails, 0.065, _WOOD)):
        for bar in bars:
            pen.line(bar, unit * (width + 0.036), _BARK)
            pen.line(bar, unit * width, wood)


def slide_path(top: int, foot: int) -> list[Point]:
    start, end = _ends(top, foot)
    length = math.dist(start, end)
    x, y = normal(start, end, min(length * 0.1, TILE * 0.32) * (1 if top % 2 else -1))
    steps = 16 + round(length / TILE * 12)
    path = []
    for step in range(steps + 1):
        along, sway = between(start, end, step / steps), math.sin(step / steps * math.tau)
        path.append((along[0] + x * sway, along[1] + y * sway))
    return path


def slide(pen: Pen, top: int, foot: int, weight: float = 1) -> None:
    """A chute from a round deck to an arrow's point, so that its direction is plain."""
    path, unit = slide_path(top, foot), TILE * weight
    edge, bed = mix(PINK, (110, 10, 70), 0.72), mix(PINK, WHITE, 0.55)
    chute = path[:-3]
    heading = _heading(path[-6], path[-1])
    head = arrowhead(polar(chute[-1], unit * 0.3, heading), heading, unit * 0.36)
    for grow, colour in ((0.02, edge), (0, PINK)):
        pen.line(chute, unit * (0.27 + 2 * grow), colour)
        pen.disc(path[0], unit * (0.23 + grow), colour)
        pen.shape(head, colour, unit * (0.03 + grow))
    pen.line(chute, unit * 0.14, bed)
    pen.disc(path[0], unit * 0.165, bed)
    for step in range(0, len(chute) - 2, 6):
        heading = _heading(path[step], path[step + 1])
        tip = polar(path[step], unit * 0.03, heading)
        wings = [polar(tip, unit * 0.075, heading + turn) for turn in (135, -135)]
        pen.line([wings[0], tip, wings[1]], unit * 0.035, mix(PINK, edge, 0.4))


def pipe(pen: Pen) -> None:
    """Plumbing from the far side of 100, along the top and down to its exit."""
    y, (exit_x, exit_y) = centre(100)[1], centre(PIPE_EXIT)
    left, top, right, bend = LEFT * 0.42, TOP * 0.5, exit_x + TILE / 2, TILE * 0.2
    mouth = exit_y - TILE * 0.3
    path = [
        (LEFT - TILE * 0.08, y),
        *arc((left + bend, y - bend), bend, 90, 180),
        *arc((left + bend, top + bend), bend, 180, 270),
        *arc((right - bend, top + bend), bend, 270, 360),
        *arc((right - bend, mouth - bend), bend, 0, 90),
    ]
    dark, light = mix(TEAL, INK, 0.72), mix(TEAL, WHITE, 0.6)
    for width, colour in ((0.22, dark), (0.18, TEAL)):
        pen.line(path, TILE * width, colour)
    pen.line([(px - TILE * 0.025, py - TILE * 0.035) for px, py in path], TILE * 0.04, light)
    joints = [(LEFT - TILE * 0.03, y), (right - bend - TILE * 0.04, mouth)]
    joints += [(LEFT + TILE * step, top) for step in (0.6, 7.2)]
    for x, level in joints:
        collar = [(x, level - TILE * 0.1), (x, level + TILE * 0.1)]
        pen.line(collar, TILE * 0.14, dark)
        pen.line(collar, TILE * 0.1, light)
    middle = LEFT + TILE * 3.9
    pen.line([(middle - TILE * 1.5, top), (middle + TILE * 1.5, top)], TILE * 0.38, dark)
    pen.line([(middle - TILE * 1.5, top), (middle + TILE * 1.5, top)], TILE * 0.34, light)
    pen.word((middle - TILE * 0.1, top), f"PAST 100? BACK TO {PIPE_EXIT}", TILE * 0.26, INK)
    pen.shape(arrowhead((middle + TILE * 1.52, top), 0, TILE * 0.16), INK)


def _heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
