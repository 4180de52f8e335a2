"""The evening's card, as a win left the standings."""

from board_art import Award, EveningCard, Name, Placing
from bridge.store import games
from bridge.store.database import Database
from bridge.tables.evening import read_standings
from bridge.tables.venue import read_venue
from bridge.text.dates import day
from bridge.text.pictures import worded
from bridge.text.wording import wording


async def read_card(db: Database, game_id: str) -> EveningCard | None:
    """None if the match has no win, or was won before standings were kept."""
    row = await games.get(db, game_id)
    venue = await read_venue(db, row.venue) if row else None
    evening = await read_standings(db, game_id) if venue else None
    if venue is None or evening is None:
        return None
    say = wording(venue.settings.language)
    names = [Name(name) for name in evening.names(say, public=True)]
    placings = (
        Placing(
            name,
            rank,
            say("evening.points", count=tally.points),
            say("evening.wins", count=tally.wins) if tally.wins else "",
        )
        for name, rank, tally in zip(names, evening.ranks(), evening.tallies, strict=True)
    )
    awards = (
        Award(
            say(f"{key}.title"),
            tuple(names[place] for place in holders),
            say(f"{key}.reason", count=value),
        )
        for key, value, holders in evening.awards()
    )
    card = EveningCard(
        say("evening.title"),
        venue.name,
        day(evening.first_win, venue.settings.time_zone, say.language),
        say("evening.games", count=len(evening.games)),
        tuple(placings),
        tuple(awards),
    )
    return worded(card, say)
