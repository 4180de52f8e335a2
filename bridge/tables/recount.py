"""Scores for the games that were won before scores were kept."""

import logging
from contextlib import suppress

from bridge.store import games, scores
from bridge.store.database import Conflict, Database, StoreError
from bridge.tables.evening import LONGEST_BREAK, Standings, points_for, score
from bridge.tables.history import History, winning_move
from bridge.tables.records import codec
from bridge.text.wording import DEFAULT_THEME

log = logging.getLogger(__name__)


async def score_old_games(db: Database) -> None:
    """Call before serving. It has work only at the first start after an upgrade."""
    last: games.GameRow | None = None
    began = 0.0
    for row in await scores.unscored(db):
        if not last or last.board != row.board or row.started - (last.ended or 0) > LONGEST_BREAK:
            began = row.started
        last = row
        try:
            if standings := await _standings(db, row.id):
                began = (await games.get(db, standings.games[0]) or row).started
            found = await (_as_announced(db, standings) if standings else _from_result(db, row.id))
        except (StoreError, ValueError, KeyError) as error:
            # One damaged game must not keep the bridge from starting.
            log.warning(
                "Game %s can't be read for its season: %s", row.id[:6], type(error).__name__
            )
            continue
        saving = [*scores.remove(row.venue, row.id), *scores.add(row.venue, row.id, began, found)]
        with suppress(Conflict):
            await db.commit([scores.note_scored(row.id), *saving])


async def _standings(db: Database, game: str) -> Standings | None:
    saved = await games.evening(db, game)
    return codec(Standings).validate_json(saved) if saved else None


async def _as_announced(db: Database, after: Standings) -> list[scores.Score]:
    """What its win added to the evening. A person's first seat of the evening says who is who."""
    game, number = after.games[-1], len(after.games) - 1
    before = (await _standings(db, after.games[-2]) if number else None) or Standings()
    had = {min(tally.seats.items()): tally.merit for tally in before.tallies}
    found = []
    for tally in after.tallies:
        if seat := tally.seats.get(number):
            points, wins = had.get(min(tally.seats.items()), (0, 0))
            found.append(score(game, seat, tally.points - points, won=tally.wins > wins))
    return found


async def _from_result(db: Database, game: str) -> list[scores.Score]:
    """For a game from before there were evenings."""
    history = await History.read(db, game, last=0)
    if history is None or (won := await winning_move(db, history.game, game)) is None:
        return []
    history.rows = [won]
    stage = history.stage(0, DEFAULT_THEME)
    figures = {row.seat: row.score for row in history.game.show.standings(stage)}
    winners = history.game.rules.winners(stage.view)
    return [
        score(game, seat, points_for(seat, figures, winners), won=seat in winners)
        for seat in history.seats
    ]
