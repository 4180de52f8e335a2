"""A match's people, as a game's show names and finds them."""

from board_art.scenes import Name
from bridge.games.rules import NO_SEAT, Seat
from bridge.games.show import Stage
from bridge.tables.match import Match
from bridge.text.wording import DEFAULT_THEME


class MatchCast:
    def __init__(self, match: Match, language: str) -> None:
        self._match, self._names = match, match.names.in_language(language)

    def name(self, seat: Seat) -> str:
        return self._names.name(seat)

    def art_name(self, seat: Seat) -> Name:
        return self._names.art_name(seat)

    def find(self, text: str) -> Seat:
        match = self._match
        stage = Stage(match.setup, match.view(NO_SEAT), self._names, DEFAULT_THEME)
        rows = enumerate(match.game.show.standings(stage), 1)
        return self._names.find(text, {row.seat: row.number or place for place, row in rows})


class NotingCast(MatchCast):
    def __init__(self, match: Match, language: str) -> None:
        super().__init__(match, language)
        self.mentioned: set[Seat] = set()
        """Whose name has been asked for."""

    def name(self, seat: Seat) -> str:
        self.mentioned.add(seat)
        return super().name(seat)
