"""Which game is played, in which theme, and with which options and files."""

import asyncio
from collections.abc import Mapping

from aiohttp import web

from bridge.games.game import FileKind, spell_value
from bridge.games.registry import GAMES, AnyGame
from bridge.inworld.layout import texture_name
from bridge.tables.choices import Choices
from bridge.tables.settings import Night, Settings
from bridge.web.host import look, nights, poses
from bridge.web.host.fields import Field, choice
from bridge.web.host.visit import HOME, Page, Visit

OWN = "own"
LATEST = "latest"
"""For a night: a new copy of the file that the venue has now."""

_THEME_HINTS = {
    "party": "Hearts and dances. It suits any region.",
    "classic": (
        "The house rules' own adult words. It needs an Adult region, and each player's yes "
        "as they join. In any other region a board uses party."
    ),
}


def _themes() -> dict[str, str]:
    return {theme: _THEME_HINTS.get(theme, "") for game in GAMES.values() for theme in game.themes}


def _fields(game: AnyGame) -> list[Field]:
    return [Field(f"{game.key}.{option.name}", option) for option in game.options]


def in_use(settings: Night, game: AnyGame, kind: FileKind) -> str:
    """The name of a shipped file, or OWN."""
    stored = settings.files.get(game.key, {}).get(kind.name) or next(iter(kind.shipped))
    return stored if stored in kind.shipped else OWN


def own_text(settings: Night, game: AnyGame, kind: FileKind) -> str:
    """The venue's own file, in use or set aside; "" if it has none."""
    key = kind.name if in_use(settings, game, kind) == OWN else _aside(kind)
    return settings.files.get(game.key, {}).get(key, "")


def use(settings: Night, game: AnyGame, kind: FileKind, name_or_text: str) -> None:
    """Going back to a shipped file sets the venue's own aside, so that it is not lost."""
    own, chosen = own_text(settings, game, kind), settings.files.setdefault(game.key, {})
    chosen[kind.name] = name_or_text
    chosen.pop(_aside(kind), None)
    if own and name_or_text in kind.shipped:
        chosen[_aside(kind)] = own


def new_picture(before: Night, after: Night, game: AnyGame) -> str:
    """The name of the in-world texture that `after` calls for, if `before` did not. Slow."""
    old, new = (texture_name(each.floor(game)) for each in (before, after))
    return "" if new == old else new


def picture_advice(texture: str) -> str:
    return f"The board in-world needs the new picture {texture}.png from the kit."


def _aside(kind: FileKind) -> str:
    return f"{kind.name}.{OWN}"


def _choices(settings: Settings, night: Night, game: AnyGame, kind: FileKind) -> dict[str, str]:
    kept, latest = own_text(night, game, kind), own_text(settings, game, kind)
    own = {OWN: "Your own" if kept == latest else "This night's own"} if kept else {}
    own |= {LATEST: "Your own, as it is now"} if latest not in ("", kept) else {}
    return {name: name.capitalize() for name in kind.shipped} | own


def _departure(chosen: Choices, settings: Settings) -> str:
    """What a gamerunner has chosen at a table in place of the host's choice; "" if nothing."""
    labels = {option.name: option.label for option in chosen.game.options}
    parts = [f"{labels[name]}: {spell_value(value)}" for name, value in chosen.departures().items()]
    parts[:0] = [f"the night “{chosen.night}”"] if chosen.night else []
    return ", ".join([chosen.title, *parts]) if parts or chosen.game.key != settings.game else ""


async def _show(visit: Visit) -> web.Response:
    boards = await visit.checkups()
    return visit.page(
        "game",
        departures=[
            (b.name, text)
            for b in boards
            if not b.snapshot.evening.has_run_out(visit.now)
            and (text := _departure(b.snapshot.choices, visit.settings))
        ],
        games=GAMES.values(),
        night=nights.opened(visit),
        nights=await nights.listed(visit.settings, boards),
        longest_name=nights.LONGEST_NAME,
        look=look,
        fields=_fields,
        dropped=lambda game: poses.fields(visit.settings, game, boards),
        themes=_themes(),
        in_use=in_use,
        choices=_choices,
        not_adult=[
            board.name for board in boards if board.info.scripts and board.info.rating != "ADULT"
        ],
    )


def _read_form(visit: Visit, settings: Settings, night: Night) -> None:
    """Give `night`, which may be the usual game, the form's choices. Raises FormError."""

    def pick(name: str, label: str, words: Mapping[str, str], saved: str) -> str:
        return str(choice(name, label, words).read(visit, saved))

    titles = {key: night.look(game).title for key, game in GAMES.items()}
    night.game = pick("game", "What to play", titles, night.game)
    themes = {theme: theme.capitalize() for theme in _themes()}
    night.theme = pick("theme", "Theme", themes, night.theme)
    for game in GAMES.values():
        saved = night.values(game, {})
        read = {f.option: f.read(visit, saved[f.option.name]) for f in _fields(game)}
        night.options[game.key] = {o.name: v for o, v in read.items() if v != o.default}
        for kind in game.files:
            name, known = f"{game.key}.file.{kind.name}", _choices(settings, night, game, kind)
            chosen = pick(name, kind.label, known, in_use(night, game, kind))
            texts = {OWN: own_text(night, game, kind), LATEST: own_text(settings, game, kind)}
            use(night, game, kind, texts.get(chosen, chosen))
            if nights.new_name(visit):  # What it has set aside is kept where it came from.
                night.files[game.key].pop(_aside(kind), None)


async def _save(visit: Visit) -> web.Response:
    def change(settings: Settings) -> None:
        night = nights.to_change(visit, settings)
        _read_form(visit, settings, night)
        look.read_form(visit, night, logo)
        nights.require_room(settings)
        for game in GAMES.values():
            poses.save(visit, settings, game, boards)
        if night is settings:
            settings.edition += 1

    before, boards, logo = visit.settings, await visit.checkups(), await look.uploaded_logo(visit)
    await visit.save(change)
    name = nights.new_name(visit) or visit.typed("night")
    said = [f"The night “{name}” is saved. Your usual game is as it was." if name else "Saved."]
    said.append("A game that is under way goes on as it began.")
    old, new = before.programme(name), visit.settings.programme(name)
    for game in [GAMES[new.game]] if name else GAMES.values():
        if texture := await asyncio.to_thread(new_picture, old, new, game):
            said.append(picture_advice(texture))
    return await visit.saved(" ".join(said), warn=len(said) > 2)


_ACTIONS = {"save": _save, "neutral": look.set_neutral, "delete_night": nights.delete}
PAGES = [Page(f"{HOME}/game", _show, _ACTIONS)]
