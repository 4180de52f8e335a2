"""Gamerunners, bans, token holders, and removing a person's name."""

import asyncio
import re
from functools import partial
from typing import NamedTuple

from aiohttp import web

from bridge.commands import corrections
from bridge.store import venues
from bridge.tables.cache import NoSuchTable
from bridge.tables.people import AvatarKey
from bridge.tables.settings import Settings
from bridge.text.fit import clean
from bridge.text.names import Known, same_username, search
from bridge.web.host.visit import HOME, FormError, Page, Visit

MAX_RUNNERS = 100
MAX_LISTED = 30

# "Display Name (user.name)", as a profile shows it and people copy it.
_IN_BRACKETS = re.compile(r".*\((.+)\)")
# OpenSimulator allows more letters than Second Life, and a visitor's name ends in @ and a grid.
_USERNAME = re.compile(r"[\w.'-]{1,64}( [\w.'-]{1,64})?( ?@[\w.:-]{1,100})?")


class _Player(NamedTuple):
    avatar: AvatarKey
    names: list[Known]
    """Every name that the venue keeps for them, the present one first where that is known."""

    @property
    def name(self) -> str:
        return self.names[0].name

    @property
    def username(self) -> str:
        return next((known.username for known in self.names if known.username), "")

    @property
    def other_names(self) -> list[str]:
        return list(dict.fromkeys(known.name for known in self.names))[1:]


async def _everyone(visit: Visit, members: list[venues.MemberRow]) -> dict[str, _Player]:
    """All whose names the venue keeps, by avatar."""
    at_tables = [who for board in await visit.checkups() for who in board.snapshot.party.values()]
    everyone: dict[str, _Player] = {}
    for avatar, name, username in (
        *((who.avatar, who.name, who.username) for who in at_tables),
        *((member.avatar, member.name, member.username) for member in members if member.name),
        *await venues.seated(visit.db, visit.venue.id),
    ):
        player = everyone.setdefault(avatar, _Player(AvatarKey(avatar), []))
        player.names.append(Known(name, username))
    return everyone


async def _runners(visit: Visit, players: list[_Player]) -> set[str]:
    """Those who are gamerunners by name, or have been handed a board."""
    handed = {avatar for board in await visit.checkups() for avatar in board.snapshot.roles.handed}
    return {
        player.avatar
        for player in players
        if player.avatar in handed
        or any(same_username(name, player.username) for name in visit.settings.runners)
    }


def _find(wanted: str, everyone: dict[str, _Player]) -> list[_Player]:
    """The best fits first. Slow in a venue of thousands."""
    players = sorted(everyone.values(), key=lambda player: player.name.casefold())
    if not wanted:
        return players
    names = {(player.avatar, known): known for player in players for known in player.names}
    return [everyone[avatar] for avatar in dict.fromkeys(key[0] for key in search(wanted, names))]


async def _show(visit: Visit) -> web.Response:
    members = await venues.members(visit.db, visit.venue.id)
    wanted = clean(visit.typed("find"))
    everyone = await _everyone(visit, members)
    names = {avatar: player.name for avatar, player in everyone.items()}
    found = await asyncio.to_thread(_find, wanted, everyone)
    return visit.page(
        "people",
        handed=[
            (board, avatar, names.get(avatar) or f"Avatar {avatar[:8]}")
            for board in await visit.checkups()
            for avatar in board.snapshot.roles.handed
            if avatar != board.snapshot.owner
        ],
        banned=sorted((m for m in members if m.banned), key=lambda m: m.name.casefold()),
        holders=sorted((m for m in members if m.tokens), key=lambda m: -m.tokens),
        wanted=wanted,
        found=found[:MAX_LISTED],
        runners=await _runners(visit, found[:MAX_LISTED]),
        unlisted=max(0, len(found) - MAX_LISTED),
    )


def _read_runners(typed: str) -> list[str]:
    names: list[str] = []
    for entry in filter(None, (clean(part[:300]) for part in re.split(r"[\r\n,;]", typed))):
        name = found[1].strip() if (found := _IN_BRACKETS.fullmatch(entry)) else entry
        if not _USERNAME.fullmatch(name):
            raise FormError(
                f"“{entry[:60]}” is not a username. Give one like ann.smith, one a line."
            )
        if not any(same_username(name, other) for other in names):
            names.append(name)
        if len(names) > MAX_RUNNERS:
            raise FormError(f"A venue has {MAX_RUNNERS} gamerunners at most.")
    return names


async def _set_runners(visit: Visit) -> web.Response:
    def change(settings: Settings) -> None:
        saved, words = "\n".join(settings.runners), ", ".join(settings.runners) or "nobody"
        settings.runners = _read_runners(visit.edits.value("runners", saved, "Gamerunners", words))

    await visit.save(change)
    return await visit.saved("The gamerunners are saved.")


async def _dismiss(visit: Visit) -> web.Response:
    board_id, avatar = visit.typed("board"), AvatarKey(visit.typed("avatar"))
    if not any(
        b.id == board_id and avatar in b.snapshot.roles.handed for b in await visit.checkups()
    ):
        raise FormError("That person no longer runs that board.")
    try:
        await visit.bridge.switchboard.perform(
            board_id, partial(corrections.dismiss, avatar=avatar)
        )
    except NoSuchTable:
        raise FormError("That board has just been unpaired.") from None
    return visit.done("The board is taken back from them.")


async def _lift(visit: Visit) -> web.Response:
    avatar = visit.typed("avatar")
    if not any(
        m.banned and m.avatar == avatar for m in await venues.members(visit.db, visit.venue.id)
    ):
        raise FormError("That person is not banned here.")
    await visit.commit(venues.set_banned(visit.venue.id, avatar, False))
    return await visit.saved("The ban is lifted.")


async def _forget(visit: Visit) -> web.Response:
    avatar = visit.typed("avatar")
    everyone = await _everyone(visit, await venues.members(visit.db, visit.venue.id))
    if (player := everyone.get(avatar)) is None:
        raise FormError("This venue keeps no name for that person.")
    also = ", and they are no longer a gamerunner" if await _runners(visit, [player]) else ""
    await visit.bridge.switchboard.forget(visit.venue.id, player.avatar, player.username)
    return visit.done(
        f"The name is removed{also}. Posts that have already arrived are not changed."
    )


PAGES = [
    Page(
        f"{HOME}/people",
        _show,
        {
            "runners": _set_runners,
            "dismiss": _dismiss,
            "lift": _lift,
            "find": _show,
            "forget": _forget,
        },
    )
]
