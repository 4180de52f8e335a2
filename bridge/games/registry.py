"""Every game that the bridge runs. A new game is one folder and one entry here."""

from typing import Any

from bridge.games import levelup, snl
from bridge.games.game import Game

AnyGame = Game[Any, Any]

_ALL: tuple[AnyGame, ...] = (snl.GAME, levelup.GAME)

GAMES = {game.key: game for game in _ALL}
DEFAULT = _ALL[0].key
