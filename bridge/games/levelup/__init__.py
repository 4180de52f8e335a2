"""Level Up!: secret favourites, a staircase and a vote."""

from random import Random

from bridge.games.game import Game
from bridge.games.levelup.bot import choose
from bridge.games.levelup.cards_file import CARDS_FILE, OPTIONS, configure
from bridge.games.levelup.rules import Referee, Setup, State
from bridge.games.levelup.scenario import LevelUpScenarios
from bridge.games.levelup.show import LevelUpShow
from bridge.games.rules import Command

__all__ = ["GAME"]


class _Rules(Referee):
    def bot(self, setup: Setup, view: State, seat: str, chance: Random) -> Command:
        return choose(view, seat, chance)


GAME: Game[Setup, State] = Game(
    key="levelup",
    title="Level Up!",
    players=range(3, 7),
    rules=_Rules(),
    show=LevelUpShow(),
    scenarios=LevelUpScenarios(),
    options=OPTIONS,
    files=(CARDS_FILE,),
    configure=configure,
    fills_with_bots=True,
)
