"""A live table as the public sees it: worked out once for each change, and only when asked for."""

from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from aiohttp import web

from board_art import Scene, Size, TrackScene, alt_text
from bridge.games.game import Faults
from bridge.inworld.board import Board
from bridge.tables.deadline import Deadline
from bridge.tables.dice import seal
from bridge.tables.hub import NoSuchTable
from bridge.tables.play import Play
from bridge.tables.table import Table
from bridge.web.context import Bridge
from bridge.web.public.painter import Order
from bridge.web.public.studio import BARE
from bridge.web.public.tale import Tale, public_theme

UNNAMED = "A guest"


@dataclass
class Sight:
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


class Sights:
    def __init__(self, bridge: Bridge) -> None:
        self._hub = bridge.switchboard.hub
        # A table that is read afresh is a new Board, and so has no sight yet.
        self._known: WeakKeyDictionary[Board, tuple[int, Sight]] = WeakKeyDictionary()
        bridge.switchboard.on_change.append(self._forget)

    async def of(self, table_id: str) -> Sight:
        """Raises NoSuchTable, also where pages are off, and StoreError."""
        async with self._hub.open(table_id) as board:
            venue = board.table.venue
            if not venue.settings.pages:
                raise NoSuchTable(table_id)
            known = self._known.get(board)
            if known is None or known[0] != venue.changes:
                known = self._known[board] = venue.changes, _look(board)
            return known[1]

    def _forget(self, board: Board) -> None:
        self._known.pop(board, None)


def _look(board: Board) -> Sight:
    table, play = board.table, board.table.play
    theme = public_theme(board.room.theme, table.venue.settings)
    try:
        setup = play.setup if play else table.next_setup()
    except Faults:
        raise web.HTTPConflict(text="The host must put this table's board right first.") from None
    backdrop = table.game.show.backdrop(setup, theme)
    floor = backdrop if isinstance(backdrop, TrackScene) else None
    state: dict[str, Any] = {
        "status": table.status,
        "venue": {"id": table.venue.id, "name": table.venue.name},
        "game": {"key": table.game.key, "title": table.game.title, "id": None},
        "about": table.game.show.intro(theme).splitlines(),
        "party": [UNNAMED if who.unnamed else who.name for who in table.snapshot.party.values()],
        "subtitle": "",
        "players": [],
        "pieces": [],
        "question": None,
        "winners": [],
        "recent": [],
        "dice": {"seal": None, "next_seal": seal(table.snapshot.next_seed)},
    }
    if play:
        scene = _add_game(state, table, play, theme)
    else:
        state["headline"] = "Touch the board to join"
        scene = replace(
            backdrop,
            title=table.game.title,
            venue=table.venue.name,
            caption=state["headline"],
        )
    # A bot's short wait would tell that it is a bot who is asked, which can be a secret.
    deadline = replace(table.deadline) if table.deadline and not table.deadline.for_bots else None
    sight = Sight(state, scene, floor, board.link.facts.address, deadline)
    path = f"/t/{table.id}/board"
    state["picture"] = {"url": f"{path}.webp?v={sight.order(BARE).tag}", "alt": alt_text(scene)}
    texture = Size.TEXTURE_2048
    state["floor"] = floor and f"{path}.png?size={texture}&v={sight.order(texture).tag}"
    return sight


def _add_game(state: dict[str, Any], table: Table, play: Play, theme: str) -> Scene:
    tale = Tale(play.game, play.setup, play.sitting.seats, theme, table.venue.name)
    now = tale.at(play.log[-1])
    # Who paused is nobody's business out here.
    headline = "Paused" if table.status == "paused" and not table.halted else now.headline
    state["game"]["id"] = play.sitting.id
    state["dice"]["seal"] = None if play.record.board_dice else play.record.seal
    state |= {
        "headline": headline,
        "subtitle": now.subtitle,
        "players": [row._asdict() for row in now.standings],
        "pieces": [
            {"key": piece.key, "label": piece.label, "at": [round(n, 4) for n in piece.at]}
            for piece in play.game.show.pieces(now.stage)
        ],
        "winners": [{"seat": seat, "name": tale.names.name(seat)} for seat in now.winners],
        "recent": tale.recent(play.log),
    }
    if question := play.rules.question(play.setup, now.stage.view):
        state["question"] = {
            "kind": question.kind,
            "text": now.headline,
            "who": [{"seat": seat, "name": tale.names.name(seat)} for seat in question.seats],
            "seconds": question.seconds,
            "seconds_left": None if table.paused else question.seconds,
            "counting": False,
        }
    return replace(now.scene, caption=headline)
