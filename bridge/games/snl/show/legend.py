"""What each kind of space on a board does: briefly for the legend, and in full for `/rules`."""

from collections import defaultdict
from collections.abc import Iterator

from board_art.geometry import TILE, centre
from bridge.games.show import Key
from bridge.games.snl.rules.setup import Board
from bridge.games.snl.show import house
from bridge.text.wording import Wording

_ICON = 0.1 * TILE, 0.12 * TILE, 0.68 * TILE
"""How far right of a tile's middle and below it its icon is, and how large."""


def name_of(board: Board, kind: str, say: Wording) -> str:
    return house.legend(board, kind, say) if kind in board.own else say(f"snl.legend.{kind}")


def _placed(board: Board) -> dict[str, list[int]]:
    """The spaces of each kind that has an icon. A venue's own come first, as nobody knows them."""
    spaces = defaultdict(list)
    for space, kind in sorted(board.things()):
        spaces[kind].append(space)
    kinds = [kind for kind in (*board.own, *board.effects) if not board.effects[kind].has_target]
    return {kind: spaces[kind] for kind in kinds if kind in spaces}


def keys(board: Board, say: Wording) -> list[Key]:
    """Each points at the space where its icon has the most room."""
    shared = board.stars & board.kinds.keys()
    right, down, size = _ICON
    found = []
    for kind, spaces in _placed(board).items():
        x, y = centre(min(spaces, key=lambda space: (space in shared, space in board.labels)))
        found.append(Key(name_of(board, kind, say), x + right, y + down, size))
    return found


def lines(board: Board, say: Wording) -> Iterator[str]:
    """One for each kind, with its spaces."""
    for kind, spaces in _placed(board).items():
        what = name_of(board, kind, say)
        if (key := f"rules.does.{kind}") in say:
            what = say(key, name=what)
        yield say("rules.kind", what=what, spaces=say.commas(map(str, spaces)))
