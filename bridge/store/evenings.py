"""The evening's standings as each win left them. They name nobody: the seats do."""

from bridge.store.database import Database, Statement


async def get(db: Database, game: str) -> str | None:
    rows = await db.fetch("SELECT standings FROM evenings WHERE game = ?", game)
    return str(rows[0][0]) if rows else None


def add(game: str, standings: str) -> Statement:
    return Statement("INSERT INTO evenings VALUES (?, ?)", (game, standings))


def remove(game: str) -> Statement:
    return Statement("DELETE FROM evenings WHERE game = ?", (game,))
