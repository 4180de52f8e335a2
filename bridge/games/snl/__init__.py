"""Mario SNL: a race over a hundred spaces, with ladders, slides, pulls and poses."""

from bridge.games.game import Game
from bridge.games.snl.extras import SnlPoses, SnlTokens
from bridge.games.snl.files import BOARD, POSES
from bridge.games.snl.options import OPTIONS, configure
from bridge.games.snl.public import SnlPublic
from bridge.games.snl.rules.engine import SnlRules
from bridge.games.snl.rules.setup import MAX_PLAYERS, Setup
from bridge.games.snl.rules.state import State
from bridge.games.snl.scenario import SnlScenarios
from bridge.games.snl.show import SnlShow

__all__ = ["GAME"]

GAME: Game[Setup, State] = Game(
    key="snl",
    title="Mario SNL",
    players=range(2, MAX_PLAYERS + 1),
    rules=SnlRules(),
    show=SnlShow(),
    scenarios=SnlScenarios(),
    options=OPTIONS,
    files=(BOARD, POSES),
    configure=configure,
    themes=("party", "classic"),
    players_roll=True,
    poses=SnlPoses(),
    tokens=SnlTokens(),
    public=SnlPublic(),
)
