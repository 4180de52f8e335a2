"""A game in progress on the track: board, last move, tokens, standings and legend."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from board_art import links, page, pieces
from board_art.board import board
from board_art.geometry import TILE, centre, spots
from board_art.icons import LOOKS, icon
from board_art.palette import MIST, NIGHT, PANEL, WHITE, mix, token_colour
from board_art.pen import Box, Point, between, plate, stamp
from board_art.scenes import Move, Token, Track, TrackScene
from board_art.standings import Row, standings
from board_art.text import wrap, write

_LONGEST_WALK = 24


def draw_track(scene: TrackScene, layout: page.Layout) -> Image.Image:
    image = background(scene.track, layout).copy()
    page.heading(image, layout.heading, scene.title or scene.track.name, scene.venue)
    if scene.last_move and scene.last_move.path:
        _trail(image, layout.stage, scene.track, scene.last_move)
    _tokens(image, layout.stage, scene.tokens)
    standings(image, layout.side, rows(scene), "space")
    page.caption(image, layout.caption, scene.caption, (token.name for token in scene.tokens))
    return image


def rows(scene: TrackScene) -> list[Row]:
    return [
        Row(t.name, t.number, t.space, t.hearts, t.notes, t.to_move, t.won) for t in scene.tokens
    ]


@lru_cache(maxsize=8)
def background(track: Track, layout: page.Layout) -> Image.Image:
    image = page.backdrop(layout.pixels)
    page.mount(image, board(track, layout.stage.width), layout.stage, layout.radius)
    if layout.footer:
        legend(image, layout.footer, track)
    return image


def legend(image: Image.Image, box: Box, track: Track) -> None:
    present, words = {kind for _, kind in track.marks}, dict(track.legend)
    kinds = [kind for kind in LOOKS if kind in present]
    if not kinds:
        return
    lines = 1 if len(kinds) <= 5 else 2
    columns = math.ceil(len(kinds) / lines)
    width, height = min(box.width // columns, 380), box.height // 2
    for index, kind in enumerate(kinds):
        line, column = divmod(index, columns)
        count = min(columns, len(kinds) - line * columns)
        x = box.x + (box.width - count * width) // 2 + column * width
        y = box.y + line * height + (2 - lines) * height // 2
        plate(image, Box(x + 4, y + 4, width - 8, height - 8), 16, mix(NIGHT, PANEL, 0.7))
        plate(
            image, Box(x + 4, y + 4, height - 8, height - 8), 16, mix(LOOKS[kind].tint, WHITE, 0.6)
        )
        stamp(image, icon(kind, height - 18), (x + height / 2, y + height / 2))
        room = width - height - 18
        parts = wrap(words.get(kind) or LOOKS[kind].words, 25, room)
        for number, part in enumerate(parts):
            at = x + height + 6, y + height / 2 + (number - (len(parts) - 1) / 2) * 28
            write(image, at, part, 29 if len(parts) == 1 else 24, mix(MIST, WHITE, 0.6), room=room)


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
        for token, spot in zip(crowd, spots(space, len(crowd)), strict=True):
            at = _on(stage, between(middle, (spot.x, spot.y), spread))
            placed.append((token, at, max(8, round(spot.size * spread * stage.width * 1.06))))
    for token, at, size in sorted(placed, key=lambda each: each[0].won or each[0].to_move):
        stamp(image, pieces.token(token.number, size, token.to_move or token.won), at)
        if token.won:
            stamp(image, pieces.crown(round(size * 0.75)), (at[0], at[1] - size * 0.66))


def _spread(space: int, crowds: dict[int, list[Token]]) -> float:
    """A crowd grows past its tile, as far as its neighbours leave room, to stay readable."""
    if space == 0 or len(crowds[space]) < 2:
        return 1
    near = [
        len(crowd)
        for other, crowd in crowds.items()
        if other != space and math.dist(centre(other), centre(space)) < TILE * 1.5
    ]
    room = 1.7 if not near else 1.36 if max(near) == 1 else 1.04
    return min(room, 1.15 if len(crowds[space]) <= 4 else 1.4 if len(crowds[space]) <= 9 else 1.7)


def _trail(image: Image.Image, stage: Box, track: Track, move: Move) -> None:
    path = [_held(space) for space in move.path]
    route = [centre(path[0])]
    for leg, (start, end) in enumerate(pairwise(path)):
        if leg == 0 and 0 < end - start <= _LONGEST_WALK:
            route += [centre(space) for space in range(start + 1, end + 1)]
        elif (start, end) in track.slides:
            route += links.slide_path(start, end)
        else:
            route.append(centre(end))
    colour, tile = token_colour(move.number), TILE * stage.width
    bead, ahead = pieces.dot(colour, round(tile * 0.19)), TILE / 3
    for a, b in pairwise(route):
        length = math.dist(a, b)
        while ahead < length:
            stamp(image, bead, _on(stage, between(a, b, ahead / length)))
            ahead += TILE / 4
        ahead -= length
    for space in path[:-1]:
        if space:
            stamp(image, pieces.dot(colour, round(tile * 0.44), True), _on(stage, centre(space)))
