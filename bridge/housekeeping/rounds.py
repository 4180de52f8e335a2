"""What the bridge does about venues by itself, so that none takes more than its share."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from bridge.housekeeping.withdrawals import erase_as_in
from bridge.inworld.switchboard import Switchboard
from bridge.store import boards, closing, erasures, giveaways, venues
from bridge.store.connect import open_database
from bridge.store.database import Conflict, StoreError
from bridge.tables.cache import NoSuchTable

log = logging.getLogger(__name__)

EVERY_SECONDS = 30.0


async def keep_house(switchboard: Switchboard) -> None:
    while True:
        await do_rounds(switchboard)
        await asyncio.sleep(EVERY_SECONDS)


async def do_rounds(switchboard: Switchboard) -> None:
    for job in (_finish_closing, _measure_gifts, _expire_gifts, _clean_asides):
        try:
            await job(switchboard)
        except (StoreError, OSError) as error:
            log.warning("Housekeeping will be tried again: %s", error)


async def close_venue(switchboard: Switchboard, venue: str) -> None:
    """Its boards are unpaired first, so that none plays on from memory."""
    db = switchboard.db
    await db.use_spare_room()
    for board in await boards.of_venue(db, venue):
        with suppress(NoSuchTable, Conflict):
            await switchboard.unpair(venue, board.id)
    await closing.begin(db, venue)
    await closing.finish(db)


async def _finish_closing(switchboard: Switchboard) -> None:
    await closing.finish(switchboard.db)


async def _measure_gifts(switchboard: Switchboard) -> None:
    db, now = switchboard.db, switchboard.clock.now()
    gifts = await giveaways.every_gift(db)
    if gifts:
        await db.keep_spare_room()
    for gift in gifts:
        # Moves are packed for a while after a game, which gives room back.
        if not gift.used or now - (gift.heard or 0) < 20 * EVERY_SECONDS:
            measured = gift._replace(used=await giveaways.measure(db, gift.venue))
            if (measured.is_full, measured.overflows) != (gift.is_full, gift.overflows):
                await _change(switchboard, measured)
            elif measured != gift:
                await db.commit([giveaways.update(measured)])


async def _expire_gifts(switchboard: Switchboard) -> None:
    db, now = switchboard.db, switchboard.clock.now()
    warned_at = (giveaways.UNUSED_DAYS - giveaways.WARNING_DAYS) * 86_400
    for gift in await giveaways.every_gift(db):
        if gift.is_played:
            if gift.expires:
                await _change(switchboard, gift._replace(expires=0))
        elif not gift.expires and now - gift.made > warned_at:
            expires = now + giveaways.WARNING_DAYS * 86_400
            await _change(switchboard, gift._replace(expires=expires))
        elif 0 < gift.expires < now:
            await close_venue(switchboard, gift.venue)


async def _change(switchboard: Switchboard, gift: giveaways.Gift) -> None:
    now = switchboard.clock.now()
    await switchboard.db.commit([giveaways.update(gift), venues.touch(gift.venue, now)])
    await switchboard.venue_changed(gift.venue)


async def _clean_asides(switchboard: Switchboard) -> None:
    """What a restore set aside follows each erasure. If it can't be read, all of it has to go."""
    db = switchboard.db
    for aside in await erasures.asides(db):
        if not Path(aside.path).exists() or aside.followed == (tally := await erasures.tally(db)):
            continue
        if aside.readable:
            copy = await open_database(aside.path)
            try:
                await erase_as_in(db, copy)
                await Switchboard(copy, switchboard.clock).catch_up()
            finally:
                await copy.close()
        else:
            for ending in ("-wal", "-shm", "-journal", ""):
                Path(aside.path + ending).unlink(missing_ok=True)
        await db.commit([erasures.put_aside(aside._replace(followed=tally))])
