"""A game in progress on the track: board, last move, tokens, standings and legend."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from board_art import links, page, pieces
from board_art.board import board
from board_art.geometry import TILE, Spot, centre, spots
from board_art.icons import LOOKS, icon
from board_art.palette import GREEN, MIST, NIGHT, PANEL, WELL, WHITE, mix, token_colour
from board_art.pen import Box, Point, between, plate, stamp
from board_art.scenes import Move, SpaceKind, Token, Track, TrackScene
from board_art.standings import Row, height_for, standings
from board_art.text import TIGHT, width_of, wrap, write
from board_art.words import Words

_LONGEST_WALK = 24
_ASIDE = {1: (0.11, 0.13), 2: (0, 0.15)}


def draw_track(scene: TrackScene, layout: page.Layout) -> Image.Image:
    image = background(scene.track, layout, scene.words).copy()
    title = scene.title or scene.track.name
    aside = scene.venue or (scene.track.name if scene.title else "")
    page.heading(image, layout.heading, title, aside)
    if scene.last_move and scene.last_move.path:
        _trail(image, layout.stage, scene.track, scene.last_move)
    _tokens(image, layout.stage, scene.tokens)
    _side(image, layout, scene)
    page.caption(
        image,
        layout.caption,
        scene.caption or scene.words.aim,
        (token.name for token in scene.tokens),
    )
    return image


def _side(image: Image.Image, layout: page.Layout, scene: TrackScene) -> None:
    side, used = layout.side, height_for(len(scene.tokens))
    if not scene.tokens:
        _routes(image, side, scene.track, scene.words)
        return
    if side.height - used >= 360:
        _routes(
            image,
            Box(side.x, side.y + used + 12, side.width, side.height - used - 12),
            scene.track,
            scene.words,
        )
        side = side._replace(height=used)
    rows = [
        Row(t.name, t.number, figure, t.hearts, t.notes, t.to_move, t.won, t.lead, t.garments)
        for t in scene.tokens
        for figure in [t.total or t.space]
    ]
    highest = max(token.total or 0 for token in scene.tokens)
    unit = scene.words.total if highest else scene.words.space
    standings(image, side, rows, unit, scene.words, goal=highest or 100)


@lru_cache(maxsize=8)
def background(track: Track, layout: page.Layout, words: Words) -> Image.Image:
    image = page.backdrop(layout.pixels)
    page.mount(image, board(track, layout.stage.width, words), layout.stage, layout.radius)
    if layout.footer:
        legend(image, layout.footer, track, words)
    return image


def legend_of(track: Track) -> dict[SpaceKind, str]:
    """What to call each kind of space that the track has."""
    present, called = {kind for _, kind in track.marks}, dict(track.legend)
    return {kind: called.get(kind) or LOOKS[kind].words for kind in LOOKS if kind in present}


def legend(image: Image.Image, box: Box, track: Track, words: Words) -> None:
    kinds = legend_of(track)
    if not kinds:
        return
    lines = 1 if len(kinds) <= 5 else 2 if len(kinds) <= 12 else 3
    columns = math.ceil(len(kinds) / lines)
    width, height = min(box.width // columns, 380), box.height // max(lines, 2)
    for index, kind in enumerate(kinds):
        line, column = divmod(index, columns)
        count = min(columns, len(kinds) - line * columns)
        x = box.x + (box.width - count * width) // 2 + column * width
        y = box.y + line * height + (box.height - lines * height) // 2
        plate(image, Box(x + 4, y + 4, width - 8, height - 8), 16, mix(NIGHT, PANEL, 0.7))
        plate(
            image, Box(x + 4, y + 4, height - 8, height - 8), 16, mix(LOOKS[kind].tint, WHITE, 0.6)
        )
        stamp(image, icon(kind, height - 18, words), (x + height / 2, y + height / 2))
        room = width - height - 18
        parts = wrap(kinds[kind], height / 3, room)
        if lines < 3 and any(width_of(part, height / 4) > room for part in parts):
            parts = wrap(kinds[kind], height / 4, room, most=3)
        size = min(height * 0.38, (height - 12) / len(parts) * 0.8)
        for number, part in enumerate(parts):
            at = x + height + 6, y + height / 2 + (number - (len(parts) - 1) / 2) * size * 1.12
            write(image, at, part, size, mix(MIST, WHITE, 0.6), room=room)


def _on(stage: Box, point: Point) -> Point:
    return stage.x + point[0] * stage.width, stage.y + point[1] * stage.height


def _held(space: int) -> int:
    return max(0, min(space, 100))


def _tokens(image: Image.Image, stage: Box, tokens: Sequence[Token]) -> None:
    crowds: dict[int, list[Token]] = {}
    for token in tokens:
        crowds.setdefault(_held(token.space), []).append(token)
    placed = []
    for space, crowd in crowds.items():
        middle, spread = centre(space), _spread(space, crowds)
        if space and len(crowd) > 4:
            _tray(image, stage, spots(space, len(crowd)), middle, spread)
        # One or two can stand clear of the tile's number.
        right, down = _ASIDE.get(len(crowd), (0, 0)) if space else (0, 0)
        for token, spot in zip(crowd, spots(space, len(crowd)), strict=True):
            x, y = between(middle, (spot.x, spot.y), spread)
            at = _on(stage, (x + right * TILE, y + down * TILE))
            placed.append((token, at, max(8, round(spot.size * spread * stage.width * 1.06))))
    for token, at, size in sorted(placed, key=lambda each: each[0].won or each[0].to_move):
        stamp(image, pieces.token(token.number, size, token.to_move or token.won), at)
        if token.won:
            # Worn at a tilt, to leave the tile's number showing.
            crown = pieces.crown(round(size * 0.7)).rotate(-30, Image.Resampling.BICUBIC, True)
            stamp(image, crown, (at[0] + size * 0.36, at[1] - size * 0.6))


def _tray(
    image: Image.Image, stage: Box, places: Sequence[Spot], middle: Point, spread: float
) -> None:
    """A dark ground under a crowd, which would be lost against ladders and icons."""
    scale, half = spread * stage.width, places[0].size * 0.62
    width = round(2 * scale * (middle[0] - places[0].x + half))
    height = round(2 * scale * (middle[1] - places[0].y + half))
    x, y = _on(stage, middle)
    box = Box(round(x - width / 2), round(y - height / 2), width, height)
    plate(image, box, round(half * scale), WELL)


def _spread(space: int, crowds: dict[int, list[Token]]) -> float:
    """A crowd grows past its tile, as far as its neighbours leave room, to stay readable."""
    if space == 0 or len(crowds[space]) < 2:
        return 1
    near = [
        len(crowd)
        for other, crowd in crowds.items()
        if other != space and math.dist(centre(other), centre(space)) < TILE * 1.5
    ]
    room = 2 if not near else 1.36 if max(near) == 1 else 1.04
    return min(room, 0.85 + 0.24 * math.sqrt(len(crowds[space])))


def _trail(image: Image.Image, stage: Box, track: Track, move: Move) -> None:
    path = [_held(space) for space in move.path]
    route = [links.anchor(path[0])]
    for leg, (start, end) in enumerate(pairwise(path)):
        if leg == 0 and 0 < end - start <= _LONGEST_WALK:
            route += map(links.anchor, range(start + 1, end + 1))
        else:
            route += links.slide_paths(track).get((start, end), [links.anchor(end)])
    colour, tile = token_colour(move.number), TILE * stage.width
    if path[0] and len(path) > 1:
        stamp(image, pieces.frame(colour, round(tile * 1.1)), _on(stage, centre(path[0])))
    bead, ahead = pieces.dot(colour, round(tile * 0.17)), TILE / 4
    # Icons, signs and labels stay clear. A walk still has a bead between every two tiles.
    busy = [
        links.anchor(space)
        for space, _ in (*track.ladders, *track.slides, *track.marks, *track.labels)
    ]
    for a, b in pairwise(route):
        length = math.dist(a, b)
        while ahead < length:
            at = between(a, b, ahead / length)
            if all(math.dist(at, thing) > TILE * 0.42 for thing in busy):
                stamp(image, bead, _on(stage, at))
            ahead += TILE / 4
        ahead -= length


def _routes(image: Image.Image, box: Box, track: Track, words: Words) -> None:
    """Lists the ladders and slides in whatever room the standings leave."""
    plate(image, box, 24, WELL)
    lists = (
        (words.ladders, sorted(track.ladders)),
        (words.slides, sorted(track.slides, reverse=True)),
    )
    depth = min(max(len(track.ladders), len(track.slides), 1), (box.height - 72) // 36)
    pitch, width = min((box.height - 72) // depth, 84), box.width // 2
    for column, (title, routes) in enumerate(lists):
        x, size = box.x + width * (column + 0.5), min(pitch * 0.6, 32)
        colour = mix(links.SLIDE if column else GREEN, WHITE, 0.4)
        write(
            image,
            (x, box.y + 36),
            title,
            30,
            colour,
            align="centre",
            room=width - 16,
            display=True,
            smallest=TIGHT,
        )
        lines = [words.route.format(start=a, end=b) for a, b in routes] or [words.no_routes]
        if len(lines) > depth:
            lines[depth - 1 :] = [words.more_routes.format(count=len(lines) - depth + 1)]
        for index, line in enumerate(lines):
            cell = Box(round(x) - width // 2 + 8, box.y + 66 + index * pitch, width - 16, pitch - 6)
            plate(image, cell, 12, PANEL)
            at = x, cell.y + cell.height / 2
            write(image, at, line, size, WHITE, align="centre", room=cell.width - 8)
