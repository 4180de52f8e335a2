"""What is posted of a game: its board, and at a win the cards and the score sheet too."""

from board_art import Card, Scene, Size, alt_text
from bridge.publish.post import Picture, Post
from bridge.web.context import Bridge
from bridge.web.public.match import Moment
from bridge.web.public.painter import Order, Painter
from bridge.web.public.stored import Stored

_MAX_LISTED = 10


def summary(moment: Moment) -> str:
    rows = moment.standings
    listed = [f"{row.name} {row.figure}" for row in rows[:_MAX_LISTED]]
    more = [f"{len(rows) - _MAX_LISTED} more"] if len(rows) > _MAX_LISTED else []
    return f"{moment.headline}\n{' · '.join(listed + more)}"


async def compose(bridge: Bridge, painter: Painter, game_id: str, move: int) -> Post | None:
    """None if that move has been undone."""
    stored = await Stored.read(bridge.db, game_id, up_to=move)
    if stored is None:
        return None
    moment = stored.moment
    subjects: dict[str, Scene | Card] = {
        f"winner-{seat}": stored.card(seat)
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
    base = bridge.config.public_url or await stored.address(bridge.db)
    link = f"{base}/g/{game_id}" if base and stored.settings.pages else ""
    return Post(stored.title, summary(moment), link, pictures)
