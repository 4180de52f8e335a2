"""Mario SNL's poses and Winner's Tokens, as a table sees them."""

from collections.abc import Mapping, Sequence

from bridge.games.extras import Pose
from bridge.games.rules import Seat
from bridge.games.snl.rules.consent import shared_kinds
from bridge.games.snl.rules.setup import GENTLE, Setup
from bridge.games.snl.rules.state import State


class SnlPoses:
    def kinds(self, setup: Setup) -> Mapping[str, bool]:
        return {kind: kind in GENTLE for kind in setup.pose_kinds()}

    def accepted(self, setup: Setup, state: State, seat: Seat) -> Sequence[str]:
        return shared_kinds(setup, state, seat) if seat in state.players else ()

    def current(self, setup: Setup, view: State) -> Sequence[Pose]:
        return [Pose(tuple(pose.seats), pose.space, pose.name, pose.kind) for pose in view.poses]


class SnlTokens:
    def held(self, state: State) -> Mapping[Seat, int]:
        return {seat: player.tokens for seat, player in state.players.items()}
