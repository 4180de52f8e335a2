"""Mario SNL: a race over a hundred spaces, with ladders, slides, pulls and poses."""

from collections.abc import Mapping, Sequence

from bridge.games.extras import Pose
from bridge.games.game import Game
from bridge.games.rules import CARDS, Seat
from bridge.games.snl import animations
from bridge.games.snl.files import BOARD, POSES
from bridge.games.snl.options import OPTIONS, configure
from bridge.games.snl.public import SnlPublic
from bridge.games.snl.rules.consent import shared_kinds, wants_cards
from bridge.games.snl.rules.engine import SnlRules
from bridge.games.snl.rules.setup import GENTLE, MAX_PLAYERS, Setup
from bridge.games.snl.rules.state import Posing, State
from bridge.games.snl.scenario import SnlScenarios
from bridge.games.snl.show import SnlShow
from bridge.games.snl.show.pieces import CENTRES

__all__ = ["GAME"]


class SnlPoses:
    add = staticmethod(animations.add)
    sort = staticmethod(animations.sort)

    def kinds(self, setup: Setup) -> Mapping[str, bool]:
        kinds = {kind: kind in GENTLE for kind in setup.pose_kinds()}
        return kinds | {CARDS: True} if setup.board.has_cards else kinds

    def accepted(self, setup: Setup, state: State, seat: Seat) -> Sequence[str]:
        if seat not in state.players:
            return ()
        kinds = shared_kinds(setup, state, seat)
        return [*kinds, CARDS] if wants_cards(state.players[seat]) else kinds

    def current(self, setup: Setup, view: State) -> Sequence[Pose]:
        return [_pose(setup, view, posing) for posing in view.poses]


def _pose(setup: Setup, state: State, posing: Posing) -> Pose:
    seats, space, name, ask = tuple(posing.seats), posing.space, posing.name, state.ask
    pair = animations.parts(setup, name, posing.kind)
    return Pose(
        seats,
        space,
        name,
        posing.kind,
        parts=tuple(pair[seat != posing.lead] for seat in seats) if pair else (),
        at=CENTRES[space][:2] if pair or not name else None,
        awaited=ask is not None
        and (ask.kind, ask.about) == ("hold", "pose")
        and ask.other in seats,
    )


class SnlTokens:
    def held(self, state: State) -> Mapping[Seat, int]:
        return {seat: player.tokens for seat, player in state.players.items()}


GAME: Game[Setup, State] = Game(
    key="snl",
    title="Mario SNL",
    neutral_title="Slides & Ladders",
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
