"""How each board of a venue is, going by what the database has of it."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bridge.doctor.address import is_private, read_address
from bridge.inworld.channel import Channel
from bridge.inworld.health import Health
from bridge.inworld.info import BoardInfo
from bridge.inworld.unpairing import REPLACED
from bridge.kit import checks
from bridge.kit.checks import RENEW, Finding
from bridge.store import addresses, boards
from bridge.store.database import Database
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot

SILENT_SECONDS = 120
"""An idle board calls every 30 s, and that is saved about once a minute."""

STARTING_SECONDS = 20

_PAIR_AGAIN = "touch the board and paste a new pairing link"


_REJECTIONS = {
    401: Finding(
        "It calls with the wrong secret, so the bridge turns it away.",
        "Press Renew. Then, as its owner, touch the board and paste that link.",
    ),
    403: Finding("It has a new owner.", f"Unpair it. The new owner can {_PAIR_AGAIN}."),
    426: Finding(
        "Its scripts and this bridge are from releases that can't talk to each other.",
        f"Update the bridge. {RENEW}",
    ),
}


class Checkup(NamedTuple):
    id: str
    name: str
    """No two boards of a venue have the same."""
    state: str
    """connected; starting; awaited, if it has not called since the bridge started; or silent."""
    heard: float
    behind: bool
    """Whether the venue has changed since it called."""
    info: BoardInfo
    snapshot: Snapshot
    findings: list[Finding]
    health: Health


async def check_boards(
    db: Database, venue: str, settings: Settings, now: float, calls: Mapping[str, float] = {}
) -> list[Checkup]:
    """`calls` has each board's latest call where that is known, for the database lags behind."""
    troubles, changed = await boards.troubles(db, venue), await boards.venue_changed(db, venue)
    served = await addresses.get(db, addresses.SERVED)
    textures = await asyncio.to_thread(checks.textures, settings.model_dump_json())
    checkups = []
    for row in await boards.of_venue(db, venue):
        channel = codec(Channel).validate_json(row.link)
        info = channel.facts
        heard = max(row.heard, calls.get(row.id, 0.0))
        if served and heard > now + SILENT_SECONDS:  # The clock was set back before this start.
            heard = calls.get(row.id, served.at - 1)
        status, noted = troubles.get(row.id, (0, 0.0))
        status, quiet = status if noted >= heard else 0, now - heard
        if status == REPLACED:
            continue
        if status in _REJECTIONS:
            state, findings = "silent", [_REJECTIONS[status]]
            channel.health.note(f"the bridge turned it away with status {status}", noted)
        elif not info.scripts and quiet < STARTING_SECONDS:
            state, findings = "starting", []
        elif not info.scripts:
            called = bool(channel.boot) if channel.renews else row.version > 0
            state, findings = "silent", [_mute(called=called)]
        elif quiet > SILENT_SECONDS:
            state, findings = "silent", [_silent(info, quiet)]
        elif served and heard < served.at <= now:
            state, findings = "awaited", []
        else:
            state, findings = "connected", []
        snapshot = codec(Snapshot).validate_json(row.snapshot)
        snapshot.choices.follow_host(settings)
        if state == "connected" and 0 < channel.hello_due < now - STARTING_SECONDS:
            findings.append(_mute(called=True))
        if info.scripts:
            findings += checks.check_build(info, settings, textures, snapshot.choices)
        name, behind = _name(row.id, info), heard < changed
        checkups.append(
            Checkup(row.id, name, state, heard, behind, info, snapshot, findings, channel.health)
        )
    uses = Counter(board.name for board in checkups)
    return [b._replace(name=f"{b.name} ({b.id[:4]})") if uses[b.name] > 1 else b for b in checkups]


def _name(board: str, info: BoardInfo) -> str:
    name = info.name if info.name not in ("", "Object", "Primitive") else "Board"
    return f"{name} in {info.region}" if info.region else f"New board {board[:4]}"


async def address_in_use(db: Database, venue: str) -> str:
    """An address by which a board knows the bridge, or "": a public one, and the latest heard."""
    known = []
    for row in sorted(await boards.of_venue(db, venue), key=lambda row: -row.heard):
        channel = codec(Channel).validate_json(row.link)
        # Its owner's way back in is a link at this address, which a stolen secret must not choose.
        if channel.is_first_run or not codec(Snapshot).validate_json(row.snapshot).founder:
            with suppress(ValueError):
                known.append(read_address(channel.facts.address))
    return min(known, key=is_private, default="")


def _mute(*, called: bool) -> Finding:
    if called:
        return Finding(
            "It calls, but does not say what it is made of.",
            "Check that the script snl-setup is in its root prim, and running.",
        )
    return Finding(
        "It was paired, but has never called since.",
        "Check that the script snl-link is in its root prim, and running. In OpenSimulator, the "
        "region's outbound filter (OutboundDisallowForUserScriptsExcept) must allow the address.",
    )


def _silent(info: BoardInfo, quiet: float) -> Finding:
    calls = f" It calls {info.address}." if info.address else ""
    return Finding(
        f"It has been silent for {spell_time(quiet)}.{calls}",
        "Check that the bridge is running, that the board is rezzed, and that its land runs "
        "scripts. If the address has changed, touch the board as its owner and paste the new "
        "one. If the board is gone for good, unpair it.",
    )


def spell_time(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return _count(int(seconds // length), unit)
    return "less than a minute"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
