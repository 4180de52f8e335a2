"""Every game that the bridge runs. A new game is one folder and one registration."""

from typing import Any

from bridge.games import levelup, snl
from bridge.games.game import Game

AnyGame = Game[Any, Any]

_ALL: tuple[AnyGame, ...] = (snl.GAME, levelup.GAME)

GAMES: dict[str, AnyGame] = {}
DEFAULT = _ALL[0].key


def register(game: AnyGame) -> AnyGame:
    """Offer a game at every table, and return it.

    Raises ValueError if its key is taken, since stored matches find their rules by that key.
    """
    if game.key in GAMES:
        raise ValueError(f"there is already a game with the key {game.key!r}")
    GAMES[game.key] = game
    return game


for _game in _ALL:
    register(_game)
