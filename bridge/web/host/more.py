"""The venue's name, the settings that few hosts need, and logins."""

from aiohttp import web

from bridge import doctor
from bridge.games.game import Option, Value
from bridge.store import tickets
from bridge.tables.settings import Settings
from bridge.web.host import invites, logins
from bridge.web.host.deleting import delete_venue
from bridge.web.host.fields import Field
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
    return visit.page(
        "more",
        groups=GROUPS,
        saved=_saved,
        link=link,
        link_warning=await _link_warning(visit) if link else "",
        most=invites.MAX_NAME,
        others=[login.venue for login in await _other_logins(visit)],
    )


async def _link_warning(visit: Visit) -> str:
    address = await visit.address()
    if doctor.is_private(address):
        return f"{address} works only on the bridge's computer or its own network."
    return ""


async def _other_logins(visit: Visit) -> list[logins.Login]:
    held = await logins.held(visit.request)
    return [login for login in held if login.venue.id != visit.venue.id]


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


async def _switch(visit: Visit) -> web.Response:
    held = await logins.held(visit.request)
    if not (chosen := [login for login in held if login.venue.id == visit.typed("venue")]):
        raise FormError("This browser is no longer logged in to that venue.")
    response = visit.done(f"This is the page of {chosen[0].venue.name}.", HOME)
    logins.hold(visit.request, response, [*chosen, *held])
    return response


async def _leave(visit: Visit, message: str, to: str = HOME) -> web.Response:
    """Go on to another venue that this browser is logged in to, or else to `to`."""
    if others := await _other_logins(visit):
        response = visit.done(f"{message} This is the page of {others[0].venue.name}.", HOME)
    else:
        response = redirect(to)
    logins.hold(visit.request, response, others)
    response.del_cookie(logins.KNOCK, path=HOME)
    return response


async def _log_out(visit: Visit) -> web.Response:
    await visit.db.commit([tickets.revoke(visit.login)])
    return await _leave(visit, f"You are logged out of {visit.venue.name}.")


async def _log_all_out(visit: Visit) -> web.Response:
    await logins.close_all(visit.db, visit.venue.id, visit.now)
    return await _leave(visit, f"Everyone is logged out of {visit.venue.name}.")


async def _delete(visit: Visit) -> web.Response:
    if visit.typed("sure").casefold().split() != visit.venue.name.casefold().split():
        raise FormError(
            f"Nothing was deleted. To delete the venue, type its name: {visit.venue.name}"
        )
    await delete_venue(visit.bridge, visit.venue.id)
    return await _leave(visit, f"{visit.venue.name} is deleted.", f"{HOME}?deleted")


PAGES = [
    Page(
        f"{HOME}/more",
        _show,
        {
            "save": _save,
            "invite": _invite,
            "switch": _switch,
            "delete": _delete,
            "logout": _log_out,
            "logout_all": _log_all_out,
        },
    )
]
