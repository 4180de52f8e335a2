"""What one wearer's HUD shows, cell by cell. The first six cells are the script's own."""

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
from bridge.inworld.hud import cells
from bridge.inworld.hud.cells import LINE, WHITE, Box, Picture
from bridge.tables.people import AvatarKey, Person
from bridge.text.fit import cut
from bridge.text.wording import Wording

CLOCK, BACK, HEADLINE, OWN_LINE, FIRST_BUTTON, STOP_BUTTON, TABS, BODY = 6, 7, 8, 9, 10, 12, 14, 20
END = 63
"""Rows count down from here, so that neither they nor the body move when the other grows."""
MAX_ROWS = 20
MAP_PAGE = 0
PER_PAGE = 10

WIDTH, TOP, MAP = 440, 168, 220
_GAP, _BUTTON = 3, 36
_NIGHT, _PLAIN, _DIM, _GREY = (23, 24, 51), (52, 56, 107), (40, 42, 66), (150, 152, 178)
_GO, _STOP, _GOLD, _GROUND = (22, 128, 61), (180, 83, 9), (255, 214, 102), (70, 74, 120)


_OWN_LINE, _HEADLINE = Box(6, 140, WIDTH - 12, LINE), Box(6, 90, WIDTH - 12, 2 * LINE + 2)
_CLOCK = cells.label(Box(398, 0, 42, 44), "", _GOLD, kept=True)
_FIRST_BUTTON, _STOP_BUTTON = Box(136, 0, 100, 44), Box(239, 0, 156, 44)


class _Line(NamedTuple):
    """A label with names in it. Fitting text is slow, so only one that is sent is spelled out."""

    box: Box
    text: str
    colour: cells.Colour

    def __str__(self) -> str:
        return cells.label(*self)


class _Row(NamedTuple):
    """As `_Line`, for a place in a list. Its name gives way to the text around it."""

    area: Box
    place: int
    before: str
    name: str
    after: str
    colour: cells.Colour

    def __str__(self) -> str:
        area, place, before, name, after, colour = self
        name = cells.shorten(name, max(80, area.width - cells.width_of(before + after)))
        box = area._replace(top=area.top + place * LINE)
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
        self._pages: dict[int, Cells] = {}

    def draw(self, who: Person, page: int | None, serial: int) -> Drawing:
        """A gamerunner starts on their panel. Anyone else has only the map."""
        runs = self._table.is_runner(who)
        page = (1 if page is None else page) if runs else MAP_PAGE
        if page not in self._pages:
            self._pages[page] = self._page(page)
        own = _tabs(self._words, runs, page == MAP_PAGE).copy()
        own[OWN_LINE] = _Line(_OWN_LINE, self._own_line(who), _GOLD)
        own.update(enumerate(self._first_button(who), FIRST_BUTTON))
        own.update(enumerate(self._stop_button(who.avatar), STOP_BUTTON))
        asked = self._awaited.get(who.avatar)
        return Drawing(self._pages[page], own, serial, self._reader.language, asked)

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
            menus = (put for put in questions.put(self._reader, avatar) if isinstance(put, Menu))
            roll = next(map(_roll_in, menus), None)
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

    def _page(self, page: int) -> Cells:
        if page == MAP_PAGE:
            body: Sequence[str] = self._map()
            area = (
                Box(MAP + 8, TOP, WIDTH - MAP - 12, LINE) if body else Box(6, TOP, WIDTH - 12, LINE)
            )
        else:
            body = self._panel(page)
            area = Box(6, TOP + 4 * (_BUTTON + _GAP) + _GAP, WIDTH - 12, LINE)
        rows = self._order(area)
        bottom = max(area.top + LINE * len(rows), TOP + MAP * bool(body and page == MAP_PAGE)) + 4
        return {
            CLOCK: _CLOCK,
            BACK: cells.plate(Box(0, 0, WIDTH, bottom), _NIGHT, layer=0),
            HEADLINE: _Line(_HEADLINE, self._reader.headline(), WHITE),
            **dict(enumerate(body[: END - len(rows) - BODY], BODY)),
            **{END - 1 - index: row for index, row in enumerate(rows)},
        }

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
        """A line for each player, with their notes where there is room."""
        if self._table.match is None:
            lines = [("", who.name, "", WHITE) for who in self._table.party.values()]
        else:
            cast, is_wide = self._stage.cast, area.width > MAP
            lines = [
                (
                    f"{'▶ ' * self._is_up(row)}[{row.number or place}] ",
                    cast.name(row.seat),
                    " · " + (self._listed(row.figure, row.notes) if is_wide else row.figure),
                    _ink(row.colour),
                )
                for place, row in enumerate(self._rows.values(), 1)
            ]
        return [_Row(area, index, *line) for index, line in enumerate(lines[:MAX_ROWS])]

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
        reader = self._reader
        resume = reader.button("resume", "resume")
        choices = (resume, *runner.buttons(reader), *runner.rare_buttons(reader))
        return _panel_cells(self._words, choices, page, None if reader.table.paused else resume)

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


@lru_cache(maxsize=256)
def _panel_cells(
    words: Wording, choices: Sequence[Choice], page: int, idle: Choice | None
) -> Sequence[str]:
    pages = -(-len(choices) // PER_PAGE)
    page = min(page, pages)
    shown = choices[(page - 1) * PER_PAGE : page * PER_PAGE]
    text = words("hud.button.next_page", page=page, pages=pages)
    more = Choice(text, f"hud page {page % pages + 1}")
    box = _slot(PER_PAGE, TOP)
    wide = cells.button(box._replace(width=2 * box.width + _GAP), more, _DIM)
    plain = (
        cells.button(_slot(index, TOP), one, *((_DIM, _GREY) if one == idle else (_PLAIN, WHITE)))
        for index, one in enumerate(shown)
    )
    return [*wide, *chain.from_iterable(plain)]


@lru_cache(maxsize=64)
def _tabs(words: Wording, runs: bool, at_map: bool) -> Cells:
    tabs = [_choice(words, "menu", "menu"), _choice(words, "switch", "switch")]
    if runs:
        name, page = ("panel", 1) if at_map else ("map", MAP_PAGE)
        tabs.insert(1, _choice(words, name, f"hud page {page}"))
    drawn = (cells.button(_slot(n, 47, len(tabs)), tab, _PLAIN) for n, tab in enumerate(tabs))
    return dict(enumerate(chain.from_iterable(drawn), TABS))


@lru_cache(maxsize=256)
def _choice(words: Wording, name: str, action: str) -> Choice:
    return Choice(words(f"hud.button.{name}"), action)


@lru_cache(maxsize=64)
def _ink(colour: cells.Colour) -> cells.Colour:
    """A token's colour, light enough to read."""
    return mix(colour, WHITE, 0.45)


def _slot(index: int, top: int, columns: int = 3) -> Box:
    """A button's place in a grid."""
    row, column = divmod(index, columns)
    width = (WIDTH + _GAP) / columns - _GAP
    return Box(column * (width + _GAP), top + row * (_BUTTON + _GAP), width, _BUTTON)
