"""Level Up!: secret favourites, a staircase and a vote."""

from bridge.games.game import Game
from bridge.games.levelup.cards_file import CARDS_FILE, OPTIONS, configure
from bridge.games.levelup.names import neutralise
from bridge.games.levelup.rules import Setup, State
from bridge.games.levelup.rules.engine import LevelUpRules
from bridge.games.levelup.scenario import LevelUpScenarios
from bridge.games.levelup.show import LevelUpShow
from bridge.games.levelup.show.standing import TITLE

__all__ = ["GAME"]

GAME: Game[Setup, State] = Game(
    key="levelup",
    title=TITLE,
    players=range(3, 7),
    rules=LevelUpRules(),
    show=LevelUpShow(),
    scenarios=LevelUpScenarios(),
    options=OPTIONS,
    files=(CARDS_FILE,),
    configure=configure,
    fills_with_bots=True,
    neutral_title="Top Step",
    neutralise=neutralise,
)
