"""A game's options and a venue's settings, as the fields of a form."""

from collections.abc import Mapping
from typing import NamedTuple
from zoneinfo import available_timezones

from babel import Locale

from bridge.games.game import Faults, Option, Value, spell_value
from bridge.tables.settings import Settings
from bridge.text.dates import SECOND_LIFE_TIME
from bridge.text.fit import clean
from bridge.text.wording import languages
from bridge.web.host.visit import FormError, Visit


class Field(NamedTuple):
    name: str
    option: Option
    longest: int = 0
    """The characters that it holds, if it takes any text."""

    @property
    def kind(self) -> str:
        if self.longest:
            return "text"
        if isinstance(self.option.choices, range):
            return "number"
        return "switch" if isinstance(self.option.default, bool) else "choice"

    def choices(self) -> dict[str, str]:
        words = self.option.words
        return {spell_value(c): words.get(c, spell_value(c)) for c in self.option.choices}

    def spell(self, saved: Value) -> str:
        return spell_value(saved)

    def read(self, visit: Visit, saved: Value) -> Value:
        """Raises FormError."""
        option = self.option
        words = f"“{option.words.get(saved, self.spell(saved))}”"
        typed = visit.edits.value(self.name, self.spell(saved), option.label, words)
        if typed == self.spell(saved):
            return saved
        if self.longest:
            if len(text := clean(typed)) > self.longest:
                raise FormError(f"“{option.label}” takes {self.longest} characters at most.")
            return text
        try:
            return option.read(typed)
        except Faults:
            allowed = "one of its choices" if len(option.words) > 5 else option.allowed()
            raise FormError(f"“{option.label}” takes {allowed}.") from None


def choice(name: str, label: str, words: Mapping[str, str]) -> Field:
    """One of the keys of `words`."""
    return Field(name, Option(name, label, "", list(words), words=dict(words.items())))


def _field(name: str, label: str, hint: str, words: Mapping[str, str] | None = None) -> Field:
    """The limits are those of Settings. A `str` is one of `words`, or text up to its max_length."""
    schema = Settings.model_json_schema()["properties"][name]
    if "minimum" in schema:
        span = range(int(schema["minimum"]), int(schema["maximum"]) + 1)
        return Field(name, Option(name, label, int(schema["default"]), span, hint=hint))
    named: dict[Value, str] = dict((words or {}).items())
    choices = schema.get("enum") or list(named) or (False, True)
    option = Option(name, label, schema["default"], choices, hint=hint, words=named)
    return Field(name, option, schema.get("maxLength", 0))


def _language_names() -> dict[str, str]:
    return {code: Locale.parse(code).english_name or code for code in languages()}


def _zone_names() -> dict[str, str]:
    regions = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
    zones = sorted(
        z for z in available_timezones() if z.startswith(regions) and z != SECOND_LIFE_TIME
    )
    named = {zone: zone.replace("_", " ") for zone in zones}
    return {SECOND_LIFE_TIME: "Second Life time", "UTC": "UTC"} | named


GROUPS = {
    "Language and time": [
        _field(
            "language",
            "Language of open chat and pictures",
            "Dialogs and private lines are in each player's own.",
            _language_names(),
        ),
        _field("time_zone", "Time zone", "It dates games and winners' cards.", _zone_names()),
    ],
    "Play": [
        _field(
            "pace",
            "Pace",
            "Relaxed triples the time to roll, to answer and to pose. A gamerunner can change it.",
            {"house": "House pace: 15 s to roll, unless you changed it", "relaxed": "Relaxed"},
        ),
        _field(
            "dice",
            "Who rolls the dice",
            "Only the bridge's dice can be checked after a game. A gamerunner names your own die.",
            {"bridge": "The bridge", "board": "The board's script", "venue": "The venue's own die"},
        ),
    ],
    "With no gamerunner": [
        _field(
            "players_run",
            "Let the players run the table",
            "While no gamerunner is there, they can start games by a ready check, and vote for "
            "Sudden Death or to mark an idle player away. They can never remove or ban anyone.",
        ),
    ],
    "On the web": [
        _field(
            "pages",
            "Show games on the web",
            "A live page for each board, replays and a hall of fame, for anyone who has the link.",
        ),
        _field(
            "theme_in_public",
            "Use the theme's words on pages and pictures",
            "Otherwise they always use the mild party words.",
        ),
        _field(
            "media",
            "Show the live page on top of the board",
            "Only people who turn media on in their viewer see it.",
        ),
    ],
    "The board": [
        _field(
            "mode",
            "Pieces",
            "A referee has no pieces. It stands by a board of your own and says where to stand.",
            {"auto": "Move pieces, if it has prims", "board": "Move pieces", "referee": "Referee"},
        ),
        _field("side", "Length of a side, in metres", "From 2 to 20. At 16, avatars can walk it."),
        _field("sounds", "Play sounds", "The board plays those of the kit's sounds that it holds."),
        _field(
            "riding",
            "Let players ride",
            "A player can sit on their own token, and is carried with it. "
            "Turn it off if other seats are linked to the board.",
        ),
        _field("channel", "Private chat channel", "With 5, a player can type /5 roll unheard."),
        _field(
            "away_beyond",
            "Metres from the board at which a player is away",
            "The game goes on without them until they are back.",
        ),
        _field(
            "hold_polls",
            "Keep the line to the bridge open during a game",
            "It makes the board quicker, but many open lines can stall an OpenSimulator region.",
            {"auto": "In Second Life only", "on": "Always", "off": "Never"},
        ),
    ],
}


def saved_value(settings: Settings, field: Field) -> Value:
    value = getattr(settings, field.name)
    return round(value) if isinstance(value, float) else value
