"""What is wrong with the way that a board was built, going by what it says of itself."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bridge.games.registry import GAMES
from bridge.games.show import Floor
from bridge.inworld import motion, wire
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import (
    FIRST_SHEET,
    FULL_SET,
    SHEET,
    held_sheet,
    held_texture,
    lacking_texture,
    other_edition,
    sheet_name,
)
from bridge.tables.choices import Choices
from bridge.tables.settings import Settings
from bridge.text.wording import DEFAULT_THEME

RENEW = "Then follow “Renew an older board” on the Kit page."


class Finding(NamedTuple):
    problem: str
    cure: str

    @property
    def is_fault(self) -> bool:
        return not isinstance(self, Advice)


class Advice(Finding):
    """The board plays as it should, and could be better."""


_TOO_OLD = Finding(
    "Its scripts are too old to play safely: they miss most forms of PAUSE. It plays no games "
    "until you renew them.",
    "Follow “Renew an older board” on the Kit page. Your games are kept.",
)
_OLD_SCRIPTS = Advice(
    "Its scripts are from an earlier release. It plays on, but animates nobody, and misses a plain "
    "“stop” or “no” from those who pose, “pause please” and a renamer's “Kitten: PAUSE”.",
    "To mend that, follow “Renew an older board” on the Kit page. Your games are kept. "
    "Pose stands with the old script play nothing until you renew them too.",
)


Floors = Mapping[tuple[str, str], Floor | None]
"""By night, which is "" for the usual one, and by game."""


@lru_cache(maxsize=16)
def textures(saved: str) -> Floors:
    """What each game needs. Cached, since the host's page asks every few seconds."""
    settings = Settings.model_validate_json(saved)
    return {
        (name, key): settings.programme(name).floor(game)
        for name in ("", *settings.nights)
        for key, game in GAMES.items()
    }


def check_build(
    facts: BoardInfo, settings: Settings, needed: Floors, chosen: Choices
) -> list[Finding]:
    """`chosen` is what the board's table plays next."""
    if facts.is_too_old:
        return [_TOO_OLD]
    found = []
    if missing := facts.missing_scripts():
        names = ", ".join(lack.replace("× ", "× snl-") for lack in missing)
        cure = "Add each from the kit to the Content tab of the board's root prim."
        found.append(Finding(f"It lacks scripts: {names}.", cure))
    for kind in dict(facts.scripts):
        if kind != "dialog" and facts.count(kind) > 1:
            cure = "Open the scripts in its Content tab, and delete the extra one."
            found.append(Finding(f"It holds snl-{kind} more than once.", cure))
    if facts.release < wire.SCRIPTS_RELEASE:
        found.append(_OLD_SCRIPTS)
    elif facts.release > wire.SCRIPTS_RELEASE:
        found.append(Finding("Its scripts are newer than this bridge.", "Update the bridge."))
    referee = settings.mode == "referee" or (settings.mode == "auto" and not facts.links)
    if not (referee or settings.media):
        wanted = {"": needed["", settings.game if chosen.night else chosen.game.key]}
        wanted |= {name: needed[name, night.game] for name, night in settings.nights.items()}
        for name, floor in wanted.items():
            found += _check_picture(facts, floor, name, is_next=name == chosen.night)
    for item in facts.stuck:
        if "token" in item.lower() or "hud" in item.lower():
            cure = "Put in one that its owner may both copy and transfer."
            found.append(Finding(f"It can't give away {item}.", cure))
    sheet = sheet_name(neutral=settings.neutral)
    if not (referee or held_sheet(facts)):
        problem = (
            f"It lacks the picture {sheet}, so its pieces are plain, with no scoreboard or die."
        )
        cure = f"Upload {sheet}.png from the kit, keep its name, and put it in the Content tab."
        found.append(Finding(problem, cure))
    elif settings.neutral and (standard := held_sheet(facts, (SHEET, FIRST_SHEET))):
        problem = f"It holds {standard}, which has the standard names on it."
        found.append(Advice(problem, f"Put {sheet}.png from the kit in its place."))
    if settings.sounds and (silent := motion.lacking_sounds(facts)):
        cure = (
            "Upload each from the kit, keep its name, and put it in the Content tab. "
            "Or turn sounds off under More."
        )
        found.append(Advice(f"It plays without these sounds: {', '.join(silent)}.", cure))
    if (lacking := FULL_SET - len(facts.links)) > 0 and not referee:
        prims = "1 prim" if lacking == 1 else f"{lacking} prims"
        cure = (
            'Link that many boxes named "Object" to it, selecting the board last. '
            "Or press Renew, to replace it with a new board."
        )
        found.append(Finding(f"It lacks {prims} for a full set of pieces.", cure))
    if chosen.programme.theme != DEFAULT_THEME and facts.rating != "ADULT":
        problem = f"Its region is not Adult, so it uses the {DEFAULT_THEME} theme."
        found.append(Finding(problem, f"Move it to an Adult region, or choose {DEFAULT_THEME}."))
    return found


def _check_picture(
    facts: BoardInfo, floor: Floor | None, night: str, *, is_next: bool
) -> list[Finding]:
    if not (floor and (texture := lacking_texture(floor, facts.textures))):
        return []
    cure = f"Upload {texture}.png from the kit, keep its name, and put it in the Content tab."
    if worn := held_texture(floor, facts.textures):
        return [Advice(f"It has {worn}, whose spaces are right, but not the look {texture}.", cure)]
    if night:
        problem = f"For the night “{night}” it lacks the picture {texture}."
        return [(Finding if is_next else Advice)(problem, cure)]
    if old := other_edition(floor, facts.textures):
        return [Finding(f"Its picture, {old}, is out of date: this board's is {texture}.", cure)]
    return [Finding(f"It lacks the picture {texture}.", cure)]
