"""A score sheet: a row for each player, the leader first."""

from PIL import Image

from board_art import page
from board_art.palette import GOLD, MIST
from board_art.pen import Box, plate
from board_art.scenes import Score, SheetScene
from board_art.spelling import legible
from board_art.standings import MAX_ROWS, badge, row_colours
from board_art.text import write
from board_art.words import Words

# Heading, table and caption, by the picture's size.
_BOXES = {
    (1600, 1600): (Box(64, 60, 1472, 104), Box(56, 200, 1488, 1230), Box(56, 1460, 1488, 90)),
    (1200, 630): (Box(36, 8, 1128, 100), Box(28, 110, 1144, 450), Box(28, 568, 1144, 52)),
}


def draw_sheet(scene: SheetScene, layout: page.Layout) -> Image.Image:
    image = page.backdrop(layout.pixels)
    head, table, foot = _BOXES[layout.pixels]
    page.heading(image, head, scene.title, scene.venue)
    scores = sorted(scene.scores, key=lambda score: (not score.won, -score.total))[:MAX_ROWS]
    band = table.height // 14 + 8
    pitch = min((table.height - band) // max(len(scores), 1), table.height // 5)
    top = table.y + (table.height - band - pitch * len(scores)) // 2
    column = min(table.width * 0.6 / (len(scene.headings) + 1), table.width * 0.16)
    first = table.right - 16 - column * (len(scene.headings) + 0.5)
    middles = [first + index * column for index in range(len(scene.headings) + 1)]
    for x, title in zip(middles, (*scene.headings, scene.words.total), strict=True):
        colour, size = GOLD if x == middles[-1] else MIST, table.width / 42
        write(image, (x, top + band / 2), title, size, colour, align="centre", room=column - 10)
    for index, score in enumerate(scores):
        box = Box(table.x, top + band + index * pitch, table.width, pitch - max(2, pitch // 11))
        _row(image, box, score, middles, column, scene.words)
    page.caption(image, foot, scene.caption, (score.name for score in scene.scores))
    return image


def _row(
    image: Image.Image, box: Box, score: Score, middles: list[float], column: float, words: Words
) -> None:
    ground, ink, faint = row_colours(False, score.won)
    plate(image, box, min(32, box.height // 4), ground)
    y, size = box.y + box.height / 2, min(box.height * 0.5, 58)
    disc = round(min(box.height * 0.72, 108))
    badge(image, (box.x + 22 + disc / 2, y), score.number, disc, score.won)
    left = box.x + 44 + disc
    room = middles[0] - column / 2 - left
    notes = " · ".join(filter(None, (words.winner if score.won else "", score.notes)))
    name = legible(score.name, words.nameless)
    write(image, (left, y - size * 0.34 * bool(notes)), name, size, ink, room=room)
    write(image, (left, y + size * 0.58), notes, size * 0.56, faint, room=room)
    for x, cell in zip(middles[:-1], score.columns, strict=False):
        write(image, (x, y), cell, size, faint, align="centre", room=column - 10)
    total = str(score.total)
    write(
        image, (middles[-1], y), total, size * 1.45, ink, align="centre", room=column, display=True
    )
