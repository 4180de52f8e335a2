"""The venue's name, the settings that few hosts need, and logins."""

from aiohttp import web

from bridge.games.game import Option, Value
from bridge.store import tickets
from bridge.tables.settings import Settings
from bridge.web.host import invites
from bridge.web.host.fields import Field
from bridge.web.host.login import LOGIN
from bridge.web.host.visit import HOME, FormError, Page, Visit, redirect


def _field(name: str, label: str, hint: str, words: dict[Value, str] | None = None) -> Field:
    """The limits are those of Settings itself."""
    schema = Settings.model_json_schema()["properties"][name]
    if "minimum" in schema:
        span = range(int(schema["minimum"]), int(schema["maximum"]) + 1)
        return Field(name, Option(name, label, int(schema["default"]), span, hint=hint))
    choices = schema.get("enum", (False, True))
    return Field(
        name, Option(name, label, schema["default"], choices, hint=hint, words=words or {})
    )


GROUPS = {
    "On the web": [
        _field(
            "pages",
            "Show games on the web",
            "A live page for each board, replays and a hall of fame, for anyone who has the link.",
        ),
        _field(
            "theme_in_public",
            "Use the theme's words on pages and pictures",
            "Otherwise they always use the mild party words.",
        ),
        _field(
            "media",
            "Show the live page on top of the board",
            "Only people who turn media on in their viewer see it.",
        ),
    ],
    "The board": [
        _field(
            "mode",
            "Pieces",
            "A referee has no pieces. It stands by a board of your own and says where to stand.",
            {"auto": "Move pieces, if it has prims", "board": "Move pieces", "referee": "Referee"},
        ),
        _field("side", "Length of a side, in metres", "From 2 to 20. At 16, avatars can walk it."),
        _field(
            "dice",
            "Who rolls the dice",
            "Anyone can check the bridge's dice after a game. The board's can't be checked.",
            {"bridge": "The bridge", "board": "The board's script"},
        ),
        _field("channel", "Private chat channel", "With 5, a player can type /5 roll unheard."),
        _field(
            "away_beyond",
            "Metres from the board at which a player is away",
            "The game goes on without them until they are back.",
        ),
        _field(
            "hold_polls",
            "Keep the line to the bridge open during a game",
            "It makes the board quicker, but many open lines can stall an OpenSimulator region.",
            {"auto": "In Second Life only", "on": "Always", "off": "Never"},
        ),
    ],
}


def _saved(settings: Settings, field: Field) -> Value:
    value = getattr(settings, field.name)
    return round(value) if isinstance(value, float) else value


async def _show(visit: Visit, link: str = "") -> web.Response:
    return visit.page("more", groups=GROUPS, saved=_saved, link=link, most=invites.MAX_NAME)


async def _save(visit: Visit) -> web.Response:
    try:
        name = invites.read_name(visit.form.get("name", visit.venue.name))
    except ValueError as error:
        raise FormError(str(error)) from None

    def change(settings: Settings) -> None:
        for field in (field for group in GROUPS.values() for field in group):
            setattr(settings, field.name, field.read(visit.form, _saved(settings, field)))

    await visit.save(change, name)
    return visit.done("Saved.")


async def _invite(visit: Visit) -> web.Response:
    address = await visit.address()
    return await _show(
        visit, await invites.new_invite(visit.db, visit.venue.id, address, visit.now)
    )


async def _log_out(visit: Visit) -> web.Response:
    await visit.db.commit([tickets.revoke(visit.login)])
    response = redirect(HOME)
    response.del_cookie(LOGIN, path=HOME)
    return response


async def _log_all_out(visit: Visit) -> web.Response:
    await invites.close_all(visit.db, visit.venue.id, visit.now)
    return await _log_out(visit)


PAGES = [
    Page(
        f"{HOME}/more",
        _show,
        {"save": _save, "invite": _invite, "logout": _log_out, "logout_all": _log_all_out},
    )
]
