"""A move as it is seen and heard, and the signs beside the scoreboard that show a vote."""

from collections.abc import Iterator, Sequence

from board_art.palette import STEEL, WHITE
from bridge.games.levelup.rules.state import LEVELS, TOP, Setup
from bridge.games.levelup.rules.vote import AGAINST
from bridge.games.levelup.show import moments, pieces
from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.rules import Event
from bridge.games.show import Art, Cue, Piece, Trail, caption

_LEFT, _RIGHT, _BACK, _HIGH = 0.07, 0.93, 0.99, 0.32
_SIDE, _THIN = 0.16, 0.004
_VERDICTS = {"elected": "yes", "eliminated": "no", "thwomped": "down"}


def markers(stage: LevelUpStage) -> list[Piece]:
    view = stage.view
    if view.phase in ("vote", "cancel") and TOP in view.levels:
        return [_candidate(stage.setup, view.levels.index(TOP))]
    return []


def motion(stage: LevelUpStage, events: Sequence[Event]) -> Iterator[Trail | Cue]:
    kinds = {event.kind for event in events}
    for index, event in enumerate(events):
        kind, facts = event.kind, event.facts
        if kind in _VERDICTS and "ended" not in kinds:
            verdict = "elected" if kind == "elected" else "rejected"
            yield Cue(verdict, "sign", prop=_sign(_VERDICTS[kind]))
            yield Cue("sign", prop=_candidate(stage.setup, facts["character"]))
        if "end" in facts:
            yield Trail(
                f"character{facts['character']}",
                [pieces.stand(facts["character"], facts["end"])],
                pieces.PACE,
            )
        elif kind == "vote":
            yield Cue("vote", f"character{facts['character']}")
        elif kind == "shown" and "ended" not in kinds:
            yield Cue("sign", prop=_tally(stage, list(facts["votes"].values())))
        elif kind in ("opened", "kept"):
            yield Cue("box", f"character{stage.view.moved}")
            if facts.get("card") == "bullet_bill":
                yield from _bullet_bill(events[index:])
        elif kind == "round":
            yield Cue("start")
        elif kind == "ended":
            yield Cue("win")
        yield from moments.cues(stage, events, index)


def _bullet_bill(after: Sequence[Event]) -> Iterator[Trail | Cue]:
    level = next((event.facts["start"] for event in after if event.kind == "fell"), None)
    if level in LEVELS:
        _, y, z = pieces.stand(0, level)
        yield Cue(
            "bullet_bill",
            "bill",
            prop=Piece("bill", (0, y, z), (0.17, 0.085, 0.085), "sphere", STEEL),
        )
        yield Trail("bill", [(step / 9, y, z) for step in range(1, 10)], 0.12)


def _sign(what: str) -> Piece:
    art = Art(sides=f"sign-{what}")
    return Piece("sign", (_RIGHT, _BACK, _HIGH), (_SIDE, _THIN, _SIDE), "box", WHITE, art=art)


def _candidate(setup: Setup, character: int) -> Piece:
    card, shape = pieces.card(setup, character)
    size = _SIDE, _THIN, _SIDE * shape
    return Piece("candidate", (_LEFT, _BACK, _HIGH), size, "box", WHITE, art=Art(sides=card))


def _tally(stage: LevelUpStage, votes: Sequence[str]) -> Piece:
    against = sum(vote in AGAINST for vote in votes)
    text = stage.say("levelup.piece.tally", yes=len(votes) - against, no=against)
    return caption("tally", (_RIGHT, _BACK, _HIGH - _SIDE * 0.9), text)
