"""What is posted of a game: its board, and at a win the cards and the score sheet too."""

from board_art import Card, EveningCard, Scene, Size, alt_text
from bridge.publish.post import Picture, Post
from bridge.publish.snippets import Snippets, snippets
from bridge.store import games, posts
from bridge.store.database import Database
from bridge.tables.evening import read_standings
from bridge.tables.venue import read_venue
from bridge.text.dates import day
from bridge.text.wording import wording
from bridge.web.context import Bridge
from bridge.web.public.match import Moment
from bridge.web.public.painter import Order, Painter
from bridge.web.public.season_cards import standings_card
from bridge.web.public.stored import Stored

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
    return f"{moment.headline}\n{' · '.join(listed)}"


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
    pictures = [
        Picture(
            f"{name}.png",
            await painter.paint(Order(subject, Size.SQUARE), patient=True),
            alt_text(subject),
        )
        for name, subject in subjects.items()
    ]
    link = f"{base}/g/{game_id}" if base and stored.settings.pages else ""
    return Post(stored.title, summary(moment), link, pictures, stored.say("post.link"))


async def _compose_evening(bridge: Bridge, painter: Painter, game_id: str) -> Post | None:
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
    drawn = await painter.paint(Order(card, Size.SQUARE), patient=True)
    return Post(
        say("evening.post_title", venue=card.venue),
        f"{card.date} · {card.played}\n{' · '.join(listed)}",
        f"{base}/v/{stored.venue.id}" if base and stored.settings.pages else "",
        [Picture("evening.png", drawn, alt_text(card))],
        say("page.nav.hall"),
    )
