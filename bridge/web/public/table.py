"""A live table as the public sees it: worked out once for each change, and only when asked for."""

from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from aiohttp import web

from board_art import Scene, SheetScene, Size, alt_text
from bridge.games.game import Faults
from bridge.inworld.session import BoardSession
from bridge.tables.cache import NoSuchTable
from bridge.tables.deadline import Deadline
from bridge.tables.match import Match
from bridge.tables.table import Table
from bridge.tables.venue import Venue
from bridge.text.wording import wording
from bridge.web.context import Bridge
from bridge.web.public.match import PublicMatch, public_theme
from bridge.web.public.painter import Order
from bridge.web.public.studio import BARE

UNNAMED = "A guest"


@dataclass
class PublicTable:
    state: dict[str, Any]
    """Ready for JSON, but for the clock."""
    scene: Scene
    floor: Scene | None
    """The empty board that in-world pieces stand on, in a game that has one."""
    address: str
    deadline: Deadline | None = None
    _orders: dict[str, Order] = field(default_factory=dict, compare=False)

    def order(self, form: str) -> Order:
        if form not in self._orders:
            is_floor = form in (Size.TEXTURE_1024, Size.TEXTURE_2048)
            self._orders[form] = Order(self.floor if is_floor and self.floor else self.scene, form)
        return self._orders[form]

    def state_at(self, now: float) -> dict[str, Any]:
        question, deadline = self.state["question"], self.deadline
        if question is None or deadline is None:
            return self.state
        clock = {"seconds_left": round(deadline.left(now), 1), "counting": bool(deadline.ends)}
        return self.state | {"question": question | clock}


class PublicTables:
    def __init__(self, bridge: Bridge) -> None:
        self._cache = bridge.switchboard.tables
        # A table that is read afresh has a new session, and so is not known yet.
        self._known: WeakKeyDictionary[BoardSession, tuple[Venue, PublicTable]] = (
            WeakKeyDictionary()
        )
        bridge.switchboard.on_change.append(self._forget)

    async def of(self, table_id: str) -> PublicTable:
        """Raises NoSuchTable, also where pages are off, and StoreError."""
        async with self._cache.open(table_id) as board:
            venue = board.table.venue
            if not venue.settings.pages:
                raise NoSuchTable(table_id)
            known = self._known.get(board)
            if known is None or known[0] is not venue:
                known = self._known[board] = venue, _look(board)
            return known[1]

    def _forget(self, board: BoardSession) -> None:
        self._known.pop(board, None)


def _look(board: BoardSession) -> PublicTable:
    table, match = board.table, board.table.match
    theme = public_theme(board.context(board.heard).theme, table.venue.settings)
    try:
        setup = match.setup if match else table.next.setup()
    except Faults:
        raise web.HTTPConflict(text="The host must put this table's board right first.") from None
    words = wording(theme=theme)
    floor = table.game.show.floor(setup, words)
    state: dict[str, Any] = {
        "status": table.status,
        "venue": {"id": table.venue.id, "name": table.venue.name},
        "game": {"key": table.game.key, "title": table.game.title, "id": None},
        "about": table.game.show.intro(words).splitlines(),
        "party": [UNNAMED if who.unnamed else who.name for who in table.party.values()],
        "subtitle": "",
        "players": [],
        "pieces": [],
        "question": None,
        "winners": [],
        "recent": [],
        "dice": {"seal": None, "next_seal": table.next_seal},
    }
    if match:
        scene = _add_game(state, table, match, theme)
    else:
        state["headline"] = "Touch the board to join"
        scene = replace(
            table.game.show.backdrop(setup, words) or SheetScene((), ()),
            title=table.game.title,
            venue=table.venue.name,
            caption=state["headline"],
        )
    # A bot's short wait would tell that it is a bot who is asked, which can be a secret.
    deadline = replace(table.deadline) if table.deadline and not table.deadline.automatic else None
    shown = PublicTable(state, scene, floor and floor.scene, board.channel.facts.address, deadline)
    path = f"/t/{table.id}/board"
    state["picture"] = {"url": f"{path}.webp?v={shown.order(BARE).tag}", "alt": alt_text(scene)}
    texture = Size.TEXTURE_2048
    state["floor"] = floor and f"{path}.png?size={texture}&v={shown.order(texture).tag}"
    return shown


def _add_game(state: dict[str, Any], table: Table, match: Match, theme: str) -> Scene:
    public = PublicMatch(match.game, match.setup, match.seats, theme, table.venue.name)
    now = public.at(match.shown_move)
    # A winner may still be asked something, which changes no standing.
    latest = now if match.shown_move is match.log[-1] else public.at(match.log[-1])
    # Who paused is nobody's business out here.
    headline = "Paused" if table.status == "paused" and not table.halted else now.headline
    state["game"]["id"] = match.id
    state["dice"]["seal"] = None if match.record.board_dice else match.record.seal
    state |= {
        "headline": headline,
        "subtitle": now.subtitle,
        "players": [row._asdict() for row in now.standings],
        "pieces": [
            {"key": piece.key, "label": piece.label, "at": [round(n, 4) for n in piece.at]}
            for piece in match.game.show.pieces(now.stage)
        ],
        "winners": [{"seat": seat, "name": public.names.name(seat)} for seat in now.winners],
        "recent": public.recent(match.log),
    }
    if question := match.rules.question(match.setup, latest.stage.view):
        state["question"] = {
            "kind": question.kind,
            "text": latest.headline,
            "who": [{"seat": seat, "name": public.names.name(seat)} for seat in question.seats],
            "seconds": question.seconds,
            "seconds_left": None if table.paused else question.seconds,
            "counting": False,
        }
    return replace(now.scene, caption=headline)
