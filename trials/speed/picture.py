"""A fresh snapshot, beside what Pillow needs only to encode the same picture."""

import time
from io import BytesIO

from board_art import draw, png
from bridge.store.connect import open_database
from bridge.tables.history import History
from bridge.text.wording import DEFAULT_THEME
from trials.speed.stand import Bench, Row, play_out, row


async def picture(bench: Bench) -> list[Row]:
    async with bench.stand(1) as stand:
        await play_out(stand.boards[0], bench.sizes.frames)
    db = await open_database(stand.database)
    try:
        ((game,),) = await db.fetch("SELECT id FROM games")
        history = await History.read(db, game)
    finally:
        await db.close()
    assert history
    first, *scenes = (
        history.game.show.scene(history.stage(index, DEFAULT_THEME), history.move(index).events)
        for index in range(len(history.rows))
    )
    png(first)  # Fonts and the empty board are kept from one picture to the next.
    whole = encoding = 0.0
    for scene in scenes:
        began = time.process_time()
        png(scene)
        whole += time.process_time() - began
        image = draw(scene)
        began = time.process_time()
        image.save(BytesIO(), "PNG")
        encoding += time.process_time() - began
    ours, theirs = (1000 * seconds / len(scenes) for seconds in (whole, encoding))
    return [row("A fresh snapshot", "{:.0f} ms", ours, ("encoding alone", theirs))]
