"""The Game page's part for themed nights: saving one, listing them, and deleting one."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from bridge import doctor
from bridge.games.registry import GAMES
from bridge.inworld.layout import lacking_texture, texture_name
from bridge.tables.settings import USUAL_WORD, Night, Settings
from bridge.text.fit import clean_name
from bridge.web.host.visit import HOME, FormError, Visit

MAX_NIGHTS = 10
LONGEST_NAME = 24
MAX_CHARACTERS = 1_000_000
"""In the files of all a venue's nights, which are read with its settings."""

LIST = f"{HOME}/game#nights"


class Listed(NamedTuple):
    name: str
    about: str
    texture: str
    lacked_by: list[str]
    """Boards, by name."""


def opened(visit: Visit) -> str:
    """The name of the night that the page shows; "" for the usual game."""
    return visit.settings.night_named(visit.form.get("night", visit.request.query.get("night", "")))


async def listed(settings: Settings, boards: Sequence[doctor.Checkup]) -> list[Listed]:
    floors, found = await asyncio.to_thread(settings.night_floors), []
    for name, night in settings.nights.items():
        floor, about = floors.get(name), [night.look(GAMES[night.game]).title]
        about += [floor.name, f"{night.palette} palette", f"{night.theme} theme"] if floor else []
        lacked_by = [
            b.name for b in boards if b.info.links and lacking_texture(floor, b.info.textures)
        ]
        found.append(Listed(name, ", ".join(filter(None, about)), texture_name(floor), lacked_by))
    return found


def new_name(visit: Visit) -> str:
    """What the form is to be saved as, if it is to be a new night."""
    return clean_name(visit.typed("new_night"))


def to_change(visit: Visit, settings: Settings) -> Night:
    """What a form is saved to: the usual game, its night, or a new copy of either.

    Raises FormError.
    """
    was, name = visit.typed("night"), new_name(visit)
    if was and was not in settings.nights:
        raise FormError(
            "Nothing was saved, as that night has been deleted. This is your usual game."
        )
    if not name:
        return settings.programme(was)
    if len(name) > LONGEST_NAME:
        raise FormError(f"A night's name takes {LONGEST_NAME} characters at most.")
    if name.lower() == USUAL_WORD or settings.night_named(name):
        raise FormError(
            f"The name “{name}” is taken. To change a night, open it from the list below."
        )
    if len(settings.nights) >= MAX_NIGHTS:
        raise FormError(f"A venue has {MAX_NIGHTS} nights at most. Delete one first.")
    settings.nights[name] = Night.model_validate(settings.programme(was).model_dump())
    return settings.nights[name]


def require_room(settings: Settings) -> None:
    """Raises FormError."""
    files = (chosen for night in settings.nights.values() for chosen in night.files.values())
    if sum(len(text) for chosen in files for text in chosen.values()) > MAX_CHARACTERS:
        raise FormError(
            f"The files of all your nights may have {MAX_CHARACTERS:,} characters in all."
        )


async def delete(visit: Visit) -> web.Response:
    name = visit.typed("gone")

    def change(settings: Settings) -> None:
        if settings.nights.pop(name, None) is None:
            raise FormError("That night is deleted already.")

    await visit.save(change)
    return await visit.saved(
        f"“{name}” is deleted. A game that is under way goes on as it began.", LIST
    )
