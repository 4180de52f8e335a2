"""Mario SNL's part of a scenario file."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bridge.games.game import Fault, Faults
from bridge.games.rules import CARDS, EVERY_KIND, Dice, Entrant, Seat
from bridge.games.snl.files import POSES, board, poses
from bridge.games.snl.options import options_from
from bridge.games.snl.rules import engine, seating
from bridge.games.snl.rules.setup import ADULT_THEME, GENTLE, GOAL, MAX_PLAYERS, Setup
from bridge.games.snl.rules.state import Play, State
from bridge.text.wording import DEFAULT_THEME

_VALUES = ("space", "clothes", "skips", "egg", "tokens")


class _Player(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str
    space: int = Field(0, ge=0, lt=GOAL)
    clothes: int | None = Field(None, ge=0, le=99)
    skips: int = Field(0, ge=0, le=99)
    egg: bool = False
    tokens: int = Field(0, ge=0)
    accepts: list[str] = [EVERY_KIND]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    players: list[_Player] = Field(min_length=2, max_length=MAX_PLAYERS)
    options: dict[str, Any] = {}
    board: dict[str, Any] = {}
    theme: Literal["party", "classic"] = "party"
    poses: list[dict[str, Any]] | None = None


def _parse(file: Mapping[str, Any]) -> _File:
    try:
        return _File.model_validate(dict(file))
    except ValidationError as error:
        faults = [Fault(0, f"{'.'.join(map(str, e['loc']))}: {e['msg']}") for e in error.errors()]
        raise Faults(faults) from None


class SnlScenarios:
    def load(
        self, file: Mapping[str, Any], seats: Mapping[str, Seat], dice: Dice
    ) -> tuple[Setup, State]:
        given = _parse(file)
        if len({player.name for player in given.players}) < len(given.players):
            raise Faults([Fault(0, "two players have the same name")])
        any_pose = given.poses is None
        setup = Setup(
            board.from_table(given.board).themed(given.theme),
            options_from(given.options),
            poses.read_poses(POSES.shipped["furniture"])
            if any_pose
            else poses.from_tables(given.poses),
            any_pose,
        )
        state = engine.new_state(setup)
        for entry in given.players:
            entrant = Entrant(seats[entry.name], entry.tokens, tuple(entry.accepts))
            player = seating.seat_entrant(setup, state, entrant)
            player.space, player.skips, player.egg = entry.space, entry.skips, entry.egg
            if entry.clothes is not None:
                player.clothes = entry.clothes
            state.order.append(entrant.seat)
        engine.settle(Play(setup, state, dice))
        return setup, state

    def report(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        players = {
            names[seat]: {
                **{value: getattr(state.players[seat], value) for value in _VALUES},
                "posed": state.pose_of(seat) is not None,
                "away": state.players[seat].away,
            }
            for seat in state.order
        }
        return {"order": [names[seat] for seat in state.order], "players": players}

    def save(self, setup: Setup, state: State, names: Mapping[Seat, str]) -> dict[str, Any]:
        players = []
        for seat in state.order:
            player = state.players[seat]
            values = {value: getattr(player, value) for value in _VALUES}
            accepts = list((*GENTLE, CARDS) if player.accepts is None else player.accepts)
            players.append({"name": names[seat], **values, "accepts": accepts})
        file: dict[str, Any] = {
            "options": asdict(setup.options),
            "board": board.to_table(setup.board),
            "players": players,
        }
        if setup.board != setup.board.themed(DEFAULT_THEME):
            file["theme"] = ADULT_THEME
        return file if setup.any_pose else {**file, "poses": poses.to_tables(setup.poses)}
