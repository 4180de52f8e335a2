"""A board to give away: each copy makes a new venue for whoever owns it.

Every copy carries the code, and an owner's key can be forged. So nothing here finds a venue that
exists: a board gets its own again only by the nonce that it drew, and only until it has used it.
"""

import hashlib
import secrets
from contextlib import suppress
from urllib.parse import unquote

from bridge.inworld import wire
from bridge.inworld.channel import Channel
from bridge.store import boards, giveaways, venues
from bridge.store.database import Conflict, Database
from bridge.tables import codes
from bridge.tables.people import AvatarKey
from bridge.tables.records import dump
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.text.fit import cut

_WITHDRAWN = (
    "This giveaway has been withdrawn, or its link is wrong. Ask whoever gave it to you, or pair "
    "the board with a bridge of your own."
)
_FULL = "This giveaway has made as many venues as it may. Ask whoever gave it to you for room."
_USED = "This board has made its venue already. Rez a fresh copy for another."


def new_code() -> str:
    return f"{codes.new_code()}-{codes.new_code()}"


async def describe(db: Database, body: bytes) -> str:
    """What a copy tells its new owner, before it has told the bridge anything."""
    giveaway = await _find(db, wire.read_pairing(body).code)
    giver = await venues.get(db, giveaway.venue)
    name = cut(giver.name if giver else "", 100)
    notice = (
        f"This board plays through the bridge that “{name}” uses. Whoever runs that bridge can see "
        "who plays here, their game commands and their choices, but no other chat. The giver sees "
        "your venue's name and when it was last used, and can close it. With no game in "
        f"{giveaways.UNUSED_DAYS} days, it is deleted.\n\n"
        "Set it up, with a venue of your own?"
    )
    return f"giveaway|{wire.escape(notice)}"


async def pair(db: Database, body: bytes, now: float) -> str:
    """Make a venue and pair the board with it. Raises BadRequest."""
    key, owner, typed, nonce = wire.read_claim(body)
    code = codes.as_printed(unquote(typed))
    table_id = hashlib.sha256(f"{code}:{key}:{owner}:{nonce}".encode()).hexdigest()[:24]
    while (row := await boards.get(db, table_id)) is None:
        giveaway = await _find(db, typed)
        if len(await giveaways.gifts(db, giveaway.venue)) >= giveaway.limit:
            raise wire.BadRequest(403, _FULL)
        venue, snapshot = codes.new_id(), dump(Snapshot(AvatarKey(owner), founder=True))
        secret, link = secrets.token_hex(24), dump(Channel(key))
        name = f"Venue {giveaway.made + 1}"  # Not its owner's, which she could not take off pages.
        giver = await venues.get(db, giveaway.venue)
        neutral = bool(giver and Settings.model_validate_json(giver.settings).neutral)
        with suppress(Conflict):  # Another copy came first, so count again.
            await db.commit(
                [
                    *giveaways.give(giveaway, venue, now),
                    venues.create(venue, name, Settings(neutral=neutral).model_dump_json(), now),
                    boards.create(boards.BoardRow(table_id, venue, secret, 0, now, snapshot, link)),
                ]
            )
    if row.version:
        raise wire.BadRequest(403, _USED)
    return f"paired|{row.id}|{row.secret}"


async def _find(db: Database, typed: str) -> giveaways.Giveaway:
    if giveaway := await giveaways.with_code(db, codes.as_printed(unquote(typed))):
        return giveaway
    raise wire.BadRequest(403, _WITHDRAWN)
