"""The pictures for regulars: a night's poster, the season's table, and its champion's card."""

from dataclasses import replace

from board_art import Award, Card, EveningCard, Figure, Name, Placing, Poster
from bridge.games.registry import GAMES
from bridge.tables.evening import Standings, Tally
from bridge.tables.schedule import Fixture
from bridge.tables.season import SeasonTable, title
from bridge.tables.venue import Venue
from bridge.text import dates
from bridge.text.pictures import picture_words
from bridge.text.wording import Wording


def standings_card(standings: Standings, say: Wording, *heading: str) -> EveningCard:
    """`heading` is the card's title, venue, date and count of games or nights."""
    names = [Name(name) for name in standings.names(say, public=True)]
    placings = map(_placing, [say] * len(names), standings.ranks(), names, standings.tallies)
    awards = (
        Award(
            say(f"{key}.title"),
            tuple(names[place] for place in holders),
            say(f"{key}.reason", count=value),
        )
        for key, value, holders in standings.awards()
    )
    what, venue, day, played = heading
    return EveningCard(what, venue, day, played, tuple(placings), tuple(awards), picture_words(say))


def _placing(say: Wording, rank: int, name: Name, tally: Tally) -> Placing:
    wins = say("evening.wins", count=tally.wins) if tally.wins else ""
    return Placing(name, rank, say("evening.points", count=tally.points), wins)


def table_card(venue: Venue, table: SeasonTable, say: Wording) -> EveningCard:
    season, nights = title(table.season, say.language), say("season.nights", count=table.nights)
    return standings_card(table.standings, say, say("season.title"), venue.name, season, nights)


def champion_card(
    venue: Venue, table: SeasonTable, champion: Tally, say: Wording, notes: tuple[str, ...] = ()
) -> Card:
    season = table.season
    figures = {
        "points": champion.points,
        "wins": champion.wins,
        "night": champion.feats["season.award.night"],
    }
    return Card(
        Name(champion.who.name),
        title(season, say.language),
        venue.name,
        dates.days(season.first, season.last, say.language) if season.name else "",
        tuple(Figure(str(n), say(f"season.figure.{key}", count=n)) for key, n in figures.items()),
        table.serials[champion.who.avatar],
        replace(picture_words(say), banner=say("season.banner")),
        notes,
    )


def poster(venue: Venue, fixture: Fixture, say: Wording) -> Poster:
    """It has the season's leaders if the night is of their season."""
    settings, latest, leaders = venue.settings, SeasonTable.latest(venue), []
    season = settings.schedule.season_on(fixture.day)
    if latest and latest.season == season:
        leaders = [_placing(say, rank, Name(name), t) for rank, name, t in latest.leaders(say)]
    weekday, month = dates.names_of(fixture.day, say.language)
    night = settings.programme(fixture.night)
    return Poster(
        fixture.night or say("season.game_night"),
        night.look(GAMES[night.game]).title,
        venue.name,
        dates.when(fixture.starts, settings.time_zone, say.language),
        weekday,
        str(fixture.day.day),
        month,
        say("season.invitation"),
        say("season.leaders", season=title(season, say.language)) if leaders else "",
        tuple(leaders),
        picture_words(say),
    )
