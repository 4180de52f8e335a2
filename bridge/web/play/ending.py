"""The winner's card that a seat shows when its game is won."""

from board_art import Card, Size
from bridge.commands.context import Context
from bridge.games.rules import Seat
from bridge.tables.match import read_move
from bridge.text import dates
from bridge.text.pictures import picture_words
from bridge.web.public.painter import Order


def winners_card(reader: Context, seat: Seat) -> Order | None:
    """The card of `seat` if it is among the winners, and else the first winner's.

    It has no serial, since a practice table keeps nothing that one could be checked against.
    """
    table, match = reader.table, reader.table.match
    if match is None or not match.winners:
        return None
    winner, stage = seat if seat in match.winners else match.winners[0], reader.shown_stage()
    card = Card(
        stage.cast.art_name(winner),
        table.title,
        table.venue.name,
        dates.day(read_move(match.log[-1]).at, table.venue.settings.time_zone, reader.language),
        tuple(match.game.show.story(stage, winner)),
        "",
        picture_words(reader.words),
    )
    return Order(card, Size.PREVIEW)
