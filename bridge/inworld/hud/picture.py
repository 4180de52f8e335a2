"""What one wearer's HUD shows, cell by cell. The first six cells are the script's own.

It is a bar of buttons over a body, wide and low, to lie between a viewer's chat and its dialogs.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from board_art.atlas import CELLS
from board_art.palette import mix
from bridge.commands import poses, questions, runner
from bridge.commands.context import Context
from bridge.commands.outputs import Menu
from bridge.commands.request import ROLLS
from bridge.games.show import Art, Choice, Piece, Point, Row, Stage
from bridge.inworld import sight
from bridge.inworld.hud import cells
from bridge.inworld.hud.cells import LINE, WHITE, Box, Picture
from bridge.tables.people import AvatarKey, Person
from bridge.text.fit import cut
from bridge.text.wording import Wording

CLOCK, BACK, HEADLINE, OWN_LINE, FIRST_BUTTON, STOP_BUTTON, TABS, BODY = 6, 7, 8, 9, 10, 12, 14, 22
END = 63
"""Rows count down from here, so that neither they nor the body move when the other grows."""
MAX_ROWS = 20
MAP_PAGE = 0
PER_PAGE = 9

WIDTH, TOP, MAP = 750, 47, 207
_GAP, _BUTTON_WIDTH, _BUTTON_HEIGHT = 3, 140, 39
_PER_COLUMN = 5
"""A viewer's Stand button would cover a sixth row."""
_NIGHT, _PLAIN, _DIM, _GREY = (23, 24, 51), (52, 56, 107), (40, 42, 66), (205, 207, 222)
_GO, _STOP, _GOLD, _GROUND = (22, 128, 61), (180, 83, 9), (255, 236, 160), (70, 74, 120)

_BACK = cells.plate(Box(0, 0, WIDTH, TOP + MAP + 4), _NIGHT, layer=0)
_FIRST_BUTTON, _STOP_BUTTON = Box(136, 0, 110, 44), Box(249, 0, 136, 44)
_CLOCK = cells.label(Box(385, 0, 45, 44), "", _GOLD, kept=True)
_MENU, _VIEW, _PAGE = Box(430, 0, 90, 44), Box(523, 0, 90, 44), Box(616, 0, 134, 44)
_SWITCH = Box(WIDTH - _BUTTON_WIDTH, -_BUTTON_HEIGHT - _GAP, _BUTTON_WIDTH, _BUTTON_HEIGHT)


class _Line(NamedTuple):
    """A label with names in it. Fitting text is slow, so only one that is sent is spelled out."""

    box: Box
    text: str
    colour: cells.Colour

    def __str__(self) -> str:
        return cells.label(*self)


class _Row(NamedTuple):
    """As `_Line`, for a place in a list. Its name gives way to the text around it."""

    box: Box
    before: str
    name: str
    endings: Sequence[str]
    """The first that leaves room for the whole name is shown, or else the last."""
    colour: cells.Colour

    def __str__(self) -> str:
        box, before, name, endings, colour = self
        fitting = (end for end in endings if cells.width_of(before + name + end) <= box.width)
        after = next(fitting, endings[-1])
        name = cells.shorten(name, max(30, box.width - cells.width_of(before + after)))
        return cells.label(box, before + name + after, colour)


Cells = dict[int, str | _Line | _Row]


class Wearer(NamedTuple):
    who: Person
    page: int | None
    serial: int
    """Another each time that their HUD asks for the whole picture."""


class Drawing(NamedTuple):
    page: Cells
    """The same object for all who see one page in one language."""
    own: Cells
    serial: int = 0
    language: str = ""
    asked: Hashable = None
    """Changes when they are asked anew; None while they owe no answer."""


UNKNOWN = Drawing(
    dict.fromkeys([CLOCK, BACK, HEADLINE, *range(BODY, END)], "?"),
    dict.fromkeys(range(OWN_LINE, BODY), "?"),
)
"""Whatever a HUD's cells hold, each is drawn or cleared after this."""


def draw(ctx: Context, wearers: Mapping[AvatarKey, Wearer]) -> dict[AvatarKey, Drawing]:
    languages = {avatar: ctx.table.language_of(avatar) for avatar in wearers}
    painters = {code: _Painter(ctx.in_language(code)) for code in set(languages.values())}
    return {avatar: painters[code].draw(*wearers[avatar]) for avatar, code in languages.items()}


def phrases(words: Wording) -> list[str]:
    """What the script says by itself."""
    keys = "hud.button.pause", "hud.searching", "hud.waiting", "hud.down"
    return [cells.field(cut(words(key), 140)) for key in keys]


def _roll_in(menu: Menu) -> Choice | None:
    return next((c for c in menu.prompt.choices if c.action in ROLLS), None)


class _Painter:
    """Draws a table for those who read one language. What they share is worked out once."""

    def __init__(self, reader: Context) -> None:
        self._reader, self._table, self._words = reader, reader.table, reader.words
        self._awaited = questions.awaited(reader.table)
        self._posing = poses.posing(reader.table)
        self._comma = self._words("list.comma")
        self._pages: dict[int, tuple[Cells, Box]] = {}
        side = reader.table.venue.settings.side
        self._view = "" if reader.place.referee else sight.hud_action(side)

    def draw(self, who: Person, page: int | None, serial: int) -> Drawing:
        """A gamerunner starts on their panel. Anyone else has only the map."""
        runs = self._table.is_runner(who)
        page = (1 if page is None else page) if runs else MAP_PAGE
        if page not in self._pages:
            self._pages[page] = self._page(page)
        shared, area = self._pages[page]
        own = _tabs(self._words, self._view, runs, page == MAP_PAGE).copy()
        own_line = area._replace(top=area.top + 2 * LINE, height=LINE)
        own[OWN_LINE] = _Line(own_line, self._own_line(who), _GOLD)
        own.update(enumerate(self._first_button(who), FIRST_BUTTON))
        own.update(enumerate(self._stop_button(who.avatar), STOP_BUTTON))
        asked = self._awaited.get(who.avatar)
        return Drawing(shared, own, serial, self._reader.language, asked)

    # One wearer's own

    def _own_line(self, who: Person) -> str:
        match, words = self._table.match, self._words
        if match and match.plays(who.avatar):
            seat = match.seat_of(who.avatar)
            if row := self._rows.get(seat):
                return words("hud.you", standing=self._listed(row.worded or row.figure, row.notes))
        return words("hud.joined" if who.avatar in self._table.party else "hud.watching")

    def _first_button(self, who: Person) -> Sequence[str]:
        box, table, avatar = _FIRST_BUTTON, self._table, who.avatar
        if table.paused and not table.is_runner(who) and table.may_resume(who, self._reader.now):
            # A player's attachment may not resume, so this opens the menu that can.
            return cells.button(box, self._reader.button("resume", "menu"), _GO)
        if avatar in self._awaited:
            roll = next(map(_roll_in, questions.put(self._reader, avatar)), None)
            answer = "ask" if self._table.is_asked(avatar) else "menu"
            return cells.button(box, roll or self._choice("answer", answer), _GO, kept=True)
        if avatar not in self._table.party:
            return cells.button(box, self._choice("join", "menu"), _PLAIN)
        if "roll" in self._table.game.show.words:
            return cells.button(box, self._choice("roll"), _DIM, _GREY)
        return []

    def _stop_button(self, avatar: AvatarKey) -> Sequence[str]:
        box, stop = _STOP_BUTTON, self._choice("stop")
        if avatar in self._posing:
            return cells.button(box, stop, _STOP, kept=True)
        offered = self._table.game.poses and avatar in self._table.party
        return cells.button(box, stop, _DIM, _GREY) if offered else []

    # What all on one page share

    def _page(self, page: int) -> tuple[Cells, Box]:
        """Its cells, and the area that is left for text beside its map or its buttons."""
        body = self._map() if page == MAP_PAGE else self._panel(page)
        left = 0 if not body else MAP + 4 if page == MAP_PAGE else 2 * (_BUTTON_WIDTH + _GAP)
        area = Box(left + 4, TOP, WIDTH - left - 8, MAP)
        rows = self._order(area)
        headline = self._reader.headline_within()
        return {
            CLOCK: _CLOCK,
            BACK: _BACK,
            HEADLINE: _Line(area._replace(height=2 * LINE), headline, WHITE),
            **dict(enumerate(body[: END - len(rows) - BODY], BODY)),
            **{END - 1 - index: row for index, row in enumerate(rows)},
        }, area

    @cached_property
    def _stage(self) -> Stage[Any, Any]:
        return self._reader.shown_stage()

    @cached_property
    def _rows(self) -> dict[str, Row]:
        """By seat."""
        table = self._table
        rows = table.game.show.standings(self._stage) if table.match else []
        return {row.seat: row for row in rows}

    def _listed(self, figure: str, notes: str) -> str:
        return self._comma.join((figure, notes)) if figure and notes else figure or notes

    def _is_up(self, row: Row) -> bool:
        question = self._table.question
        return question is not None and row.seat in question.seats

    def _order(self, area: Box) -> list[_Row]:
        """A line for each player, in columns, with their notes where there is room."""
        if self._table.match is None:
            lines = [("", who.name, [""], WHITE) for who in self._table.party.values()]
        else:
            cast = self._stage.cast
            lines = [
                (
                    f"{'▶ ' * self._is_up(row)}[{row.number or place}] ",
                    cast.name(row.seat),
                    [
                        f" · {self._listed(row.figure, row.notes)}",
                        f" · {row.figure} {row.spare}".rstrip(),
                        f" · {row.figure}",
                    ],
                    _ink(row.colour),
                )
                for place, row in enumerate(self._rows.values(), 1)
            ]
        boxes = _row_boxes(area, min(len(lines), MAX_ROWS))
        return [_Row(box, *line) for box, line in zip(boxes, lines, strict=False)]

    def _map(self) -> list[str]:
        """The board from above."""
        table = self._table
        pieces = table.game.show.pieces(self._stage) if table.match else []
        if not pieces:
            return []
        ground = cells.plate(Box(4, TOP, MAP, MAP), _GROUND, picture=Picture(cells.FLOOR))
        return [ground, *(self._mark(piece, index) for index, piece in enumerate(pieces))]

    def _mark(self, piece: Piece, index: int) -> str:
        row = self._rows.get(piece.key)
        is_up = row is not None and self._is_up(row)
        least = 21 if is_up else 16 if row else 14
        x, y, _ = piece.at
        return _mark_cell(x, y, piece.size, piece.colour, piece.art, least, index, is_up)

    def _panel(self, page: int) -> Sequence[str]:
        """The common buttons have the first page."""
        pages = [
            tuple(choices[start : start + PER_PAGE])
            for choices in (runner.buttons(self._reader), runner.rare_buttons(self._reader))
            for start in range(0, len(choices), PER_PAGE)
        ]
        page = min(page, len(pages))
        more = Choice(self._words("board.button.more"), f"hud page {page % len(pages) + 1}")
        return _panel_cells(pages[page - 1], more)

    def _choice(self, name: str, action: str = "") -> Choice:
        return _choice(self._words, name, action or name)


@lru_cache(maxsize=4096)
def _mark_cell(
    x: float,
    y: float,
    size: Point,
    colour: cells.Colour,
    art: Art | None,
    least: int,
    index: int,
    is_up: bool,
) -> str:
    width, height = (max(least, length * MAP) for length in size[:2])
    left, top = 4 + x * MAP - width / 2, TOP + (1 - y) * MAP - height / 2
    # Small pieces may overlap, and two in one layer would flicker.
    layer = 2 if width > MAP / 2 else 12 if is_up else 3 + index % 9
    badge = CELLS.get(art.top or art.sides) if art else None
    picture = Picture.of(badge) if badge else None
    return cells.plate(Box(left, top, width, height), colour, layer, picture=picture)


@lru_cache(maxsize=64)
def _row_boxes(area: Box, count: int) -> Sequence[Box]:
    """Under the headline and the wearer's own line."""
    columns = max(1, -(-count // _PER_COLUMN))
    width, each = area.width / columns, -(-count // columns)
    places = (divmod(index, each) for index in range(count))
    return [Box(area.left + x * width, area.top + (3 + y) * LINE, width, LINE) for x, y in places]


@lru_cache(maxsize=256)
def _panel_cells(choices: Sequence[Choice], more: Choice) -> Sequence[str]:
    plain = (cells.button(_slot(index), one, _PLAIN) for index, one in enumerate(choices))
    return [*cells.button(_slot(PER_PAGE), more, _DIM), *chain.from_iterable(plain)]


@lru_cache(maxsize=64)
def _tabs(words: Wording, view: str, runs: bool, at_map: bool) -> Cells:
    """The script shows the one for switching only while another board answers it."""
    drawn = [
        *cells.button(_MENU, _choice(words, "menu", "menu"), _PLAIN),
        *cells.button(_SWITCH, _choice(words, "switch", "switch"), _PLAIN),
    ]
    if view:
        drawn += cells.button(_VIEW, _choice(words, "view", view), _PLAIN, kept=True)
    if runs:
        name, page = ("panel", 1) if at_map else ("map", MAP_PAGE)
        drawn += cells.button(_PAGE, _choice(words, name, f"hud page {page}"), _PLAIN)
    return dict(enumerate(drawn, TABS))


@lru_cache(maxsize=256)
def _choice(words: Wording, name: str, action: str) -> Choice:
    return Choice(words(f"hud.button.{name}"), action)


@lru_cache(maxsize=64)
def _ink(colour: cells.Colour) -> cells.Colour:
    """A token's colour, light enough to read. A viewer darkens the colour of text."""
    return mix(colour, WHITE, 0.75)


def _slot(index: int) -> Box:
    """A button's place in the gamerunner's two columns."""
    row, column = divmod(index, 2)
    left, top = _GAP + column * (_BUTTON_WIDTH + _GAP), TOP + row * (_BUTTON_HEIGHT + _GAP)
    return Box(left, top, _BUTTON_WIDTH, _BUTTON_HEIGHT)
