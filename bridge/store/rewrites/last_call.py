"""Level Up! once asked only the next holder of a Bob-omb, the state's `bomber`.

A stored state that waits for one now waits for all who hold a Power Up, in `last_call`. That goes
for every move of every match, since an undo, even of a win, returns to a stored state.
"""

import json
from collections.abc import Iterator

from bridge.store import move_log
from bridge.store.database import Rewrite, Statement, StoreError

_POWER_UPS = {"one_up", "warp_pipe", "goomba", "thwomp", "bob_omb"}
_OLD_MATCHES = """SELECT id FROM games
    WHERE kind = 'levelup' AND record NOT LIKE '%"strict_secrets":true%'"""


def _with_last_call(saved: str) -> str:
    state = json.loads(saved)
    if state.pop("bomber", None) is None:
        return saved
    players = state["players"]
    against = {at for at, player in enumerate(players) if player["vote"] in ("no", "thwomp")}
    state["last_call"] = [
        at for at, player in enumerate(players) if against - {at} and _POWER_UPS & {*player["hand"]}
    ]
    return json.dumps(state, ensure_ascii=False, separators=(",", ":"))


def _row(game: str, number: int, state: str) -> Iterator[Statement]:
    if (changed := _with_last_call(state)) != state:
        sql = "UPDATE moves SET state = ? WHERE game = ? AND number = ?"
        yield Statement(sql, (changed, game, number))


def _block(game: str, first: int, marks: str, packed: bytes) -> Iterator[Statement]:
    try:
        moves = move_log.unpack(first, marks, packed)
    except StoreError:
        return  # One damaged game must not keep the bridge from starting.
    changed = {n: move._replace(state=_with_last_call(move.state)) for n, move in moves.items()}
    if changed != moves:
        sql = "UPDATE move_blocks SET packed = ? WHERE game = ? AND number = ?"
        yield Statement(sql, (move_log.pack(first, changed)[1], game, first))


STEPS = (
    Rewrite(f"SELECT game, number, state FROM moves WHERE game IN ({_OLD_MATCHES})", _row),
    Rewrite(
        f"SELECT game, number, marks, packed FROM move_blocks WHERE game IN ({_OLD_MATCHES})",
        _block,
    ),
)
