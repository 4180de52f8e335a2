"""What a post holds: a game's board and cards, an evening's results, or an invitation."""

from collections.abc import Iterable, Mapping

from board_art import Card, EveningCard, Scene, Size, Subject, alt_text
from board_art.spelling import is_right_to_left, isolate_names
from bridge.publish.post import Picture, Post
from bridge.publish.snippets import Snippets, snippets
from bridge.store import games, posts, scores
from bridge.store.database import Database
from bridge.tables.evening import read_standings
from bridge.tables.season import SeasonTable
from bridge.tables.venue import Venue, read_venue
from bridge.text.dates import day
from bridge.text.wording import DEFAULT_THEME, wording
from bridge.web.context import Bridge
from bridge.web.public.match import Moment, public_theme
from bridge.web.public.painter import Order, Painter
from bridge.web.public.season_cards import poster, standings_card, table_card
from bridge.web.public.stored import Stored, venue_address

_MAX_LISTED = 10


async def read_card(db: Database, game_id: str) -> EveningCard | None:
    """None if the match has no win, or was won before standings were kept."""
    row = await games.get(db, game_id)
    venue = await read_venue(db, row.venue) if row else None
    evening = await read_standings(db, game_id) if venue else None
    if venue is None or evening is None:
        return None
    say = wording(venue.settings.language)
    began = day(evening.first_win, venue.settings.time_zone, say.language)
    played = say("evening.games", count=len(evening.games))
    return standings_card(evening, say, say("evening.title"), venue.name, began, played)


def summary(moment: Moment) -> str:
    rows, say = moment.standings, moment.stage.say
    listed = [say("post.standing", name=row.name, figure=row.figure) for row in rows[:_MAX_LISTED]]
    if len(rows) > _MAX_LISTED:
        listed.append(say("post.more", count=len(rows) - _MAX_LISTED))
    return _kept_in_order(f"{moment.headline}\n{' · '.join(listed)}", (row.name for row in rows))


def _kept_in_order(text: str, names: Iterable[str]) -> str:
    """A right-to-left name would draw the figures round it into its own direction."""
    return isolate_names(text, filter(is_right_to_left, names))


def link_to(stored: Stored, url: str) -> str:
    """The game's page at `url`, opened at the move that was read."""
    number = stored.moment.number
    return url if number == stored.final else f"{url}?move={number}"


def snippets_of(stored: Stored, url: str) -> Snippets:
    """The move that was read, to paste elsewhere. `url` is the game's page."""
    moment = stored.moment
    picture, alt = f"{url}/board.png?move={moment.number}", moment.alt
    link = link_to(stored, url)
    return snippets(stored.title, summary(moment), link, picture, alt, stored.say("post.link"))


async def compose(bridge: Bridge, painter: Painter, game_id: str, move: int) -> Post | None:
    """None if that move has been undone."""
    if move == posts.KEYED:
        return await _compose_unattended(bridge, painter, game_id)
    if move == posts.EVENING:
        return await _compose_evening(bridge, painter, game_id)
    stored = await Stored.read(bridge.db, game_id, up_to=move)
    if stored is None:
        return None
    moment, base = stored.moment, await stored.address(bridge)
    subjects: dict[str, Scene | Card] = {
        f"winner-{seat}": stored.card(seat, base)
        for seat in moment.winners
        if seat in stored.history.serials
    }
    subjects["board"] = moment.scene
    if moment.winners and (sheet := moment.sheet):
        subjects["sheet"] = sheet
    return Post(
        stored.title,
        summary(moment),
        f"{base}/g/{game_id}" if base and stored.settings.pages else "",
        await _pictures(painter, subjects),
        stored.say("post.link"),
        adult=moment.stage.theme != DEFAULT_THEME,
    )


async def _pictures(painter: Painter, subjects: Mapping[str, Subject]) -> list[Picture]:
    return [
        Picture(
            f"{name}.png",
            await painter.paint(Order(subject, Size.SQUARE), patient=True),
            alt_text(subject),
        )
        for name, subject in subjects.items()
    ]


async def _compose_unattended(bridge: Bridge, painter: Painter, key: str) -> Post | None:
    """None if the host has turned that kind of post off since."""
    venue_id, kind, which = key.split(":")
    if (venue := await read_venue(bridge.db, venue_id)) is None:
        return None
    schedule = venue.settings.schedule
    if kind == "invitation" and schedule.invitations:
        return await _compose_invitation(bridge, painter, venue, which)
    if kind == "evening" and schedule.results:
        began = await scores.evening_of(bridge.db, which)
        if began is None:  # Its last win has been undone.
            return None
        table = await SeasonTable.read(bridge.db, venue, venue.settings.season_at(began))
        season = table_card(venue, table, wording(venue.language)) if table.nights else None
        return await _compose_evening(bridge, painter, which, season)
    return None


async def _compose_invitation(
    bridge: Bridge, painter: Painter, venue: Venue, day: str
) -> Post | None:
    """None if that night has begun, or has been taken off the schedule."""
    settings, say, now = venue.settings, wording(venue.language), bridge.clock.now()
    night = next((n for n in settings.fixtures(now) if str(n.day) >= day), None)
    if night is None or str(night.day) != day or night.starts <= now:
        return None
    drawn, base = poster(venue, night, say), await venue_address(bridge, venue.id, settings)
    lines = f"{drawn.when} · {drawn.game}", settings.schedule.map_link, drawn.note
    return Post(
        say("art.alt_at_venue", text=drawn.title, venue=venue.name),
        "\n".join(filter(None, lines)),
        f"{base}/v/{venue.id}" if base and settings.pages else "",
        await _pictures(painter, {"invitation": drawn}),
        say("season.page.nights"),
        adult=public_theme(settings.programme(night.night).theme, settings) != DEFAULT_THEME,
    )


async def _compose_evening(
    bridge: Bridge, painter: Painter, game_id: str, season: EveningCard | None = None
) -> Post | None:
    stored, card = await Stored.read(bridge.db, game_id), await read_card(bridge.db, game_id)
    if stored is None or card is None:
        return None
    say, base = stored.say, await stored.address(bridge)
    listed = [
        say("evening.place", rank=placing.rank, name=placing.name.display, points=placing.points)
        for placing in card.placings
    ]
    if len(listed) > _MAX_LISTED:
        listed[_MAX_LISTED:] = [say("post.more", count=len(listed) - _MAX_LISTED)]
    names = (placing.name.display for placing in card.placings)
    return Post(
        say("evening.post_title", venue=card.venue),
        f"{card.date} · {card.played}\n{_kept_in_order(' · '.join(listed), names)}",
        f"{base}/v/{stored.venue.id}" if base and stored.settings.pages else "",
        await _pictures(painter, {"evening": card} | ({"season": season} if season else {})),
        say("page.nav.hall"),
    )
