"""People, what they agreed to, and what to call them."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple, NewType, TypeVar

from board_art.scenes import Name
from bridge.games.rules import NO_SEAT, Refused, Seat, is_bot
from bridge.text import names as matching
from bridge.text.wording import DEFAULT_THEME, ENGLISH, wording

AvatarKey = NewType("AvatarKey", str)
"""Who a person is. Names repeat and change."""

NOBODY = AvatarKey("")

Key = TypeVar("Key", Seat, AvatarKey)

UNKNOWN = "Someone"
"""Stands for a name until the region tells it. A username in its place would be published."""

BOT_NAMES = (
    *("Fizzbot", "Wispbot", "Tockbot", "Plumbot", "Glimbot", "Nudgebot", "Hopbot", "Zestbot"),
    *("Dabbot", "Mossbot", "Jinkbot", "Purrbot", "Sprigbot", "Vimbot", "Yarnbot", "Cluckbot"),
    *("Kelpbot", "Lintbot", "Oatbot"),
)
"""In every language. A number in a name would be taken for the one on the bot's token."""
_BOTS = {f"b{number}": name for number, name in enumerate(BOT_NAMES, 1)}


class Billing(NamedTuple):
    """Which themed night is played. The usual game has neither name nor mark."""

    name: str = ""
    mark: str = ""


USUAL = Billing()
_NIGHT = "night-"


@dataclass(frozen=True, slots=True)
class Terms:
    """What a person is told before they join."""

    game: str = ""
    theme: str = DEFAULT_THEME
    options: tuple[str, ...] = ()
    """Those that are on, of the ones that ask more of a player."""
    public: bool = False
    """Whether names go on the web."""
    night: Billing = USUAL

    @property
    def words(self) -> tuple[str, ...]:
        """What a Join button carries, so that a click agrees only to what its dialog showed."""
        return self.theme, *self.options, *[_NIGHT + self.night.mark] * bool(self.night.mark)

    def are_met_by(self, words: Collection[str]) -> bool:
        """Whether a yes with these words covers them. In the default theme, being told is enough.

        A yes to one night is no yes to another, nor to the usual game.
        """
        nights = {word for word in words if word.startswith(_NIGHT)}
        return self.theme == DEFAULT_THEME or nights <= {*self.words} <= {*words}

    def beyond(self, agreed: "Terms") -> bool:
        """Whether they still need a yes."""
        return not self.are_met_by(agreed.words)


_NO_TERMS = Terms()


@dataclass(frozen=True, slots=True)
class Person:
    avatar: AvatarKey
    name: str
    username: str = ""
    unnamed: bool = False
    """Whether their name stays off the web."""
    terms: Terms = _NO_TERMS
    """What they were shown when they last joined."""
    language: str = ""
    """Their viewer's, such as "pt" or "en-us"; "" if it does not say."""


class SharedName(Refused):
    """Typed text fits several people. `fits` has each one's name, by the text that means them."""

    def __init__(self, typed: str, fits: Mapping[str, str]) -> None:
        super().__init__("name_shared", names=list(fits.values()))
        self.typed, self.fits = typed, fits


def nobody() -> Person:
    return Person(NOBODY, "", unnamed=True)


class Names:
    """Gives each seat a name that no other has, and finds the seat that typed text means."""

    def __init__(
        self, people: Mapping[Seat, Person], *, public: bool = False, language: str = ENGLISH
    ) -> None:
        """Public names hold no username: there a seat's number tells namesakes apart."""
        self._say, self._people, self._public = wording(language), people, public
        self._bots = _BOTS
        self._names = _told_apart(
            {
                seat: self._stand_in(seat)
                if not person.name or (public and person.unnamed)
                else Name(person.name, "" if public else person.username)
                for seat, person in people.items()
                if not is_bot(seat)
            }
        )

    def in_language(self, language: str) -> "Names":
        """Only what bots and the nameless are called differs."""
        if language == self._say.language:
            return self
        if self._public or not all(who.name for who in self._people.values()):
            return Names(self._people, public=self._public, language=language)
        other = copy(self)
        other._say = wording(language)
        return other

    def numbered(self) -> "Names":
        """As scenario files have them, where the bots are "Bot 1" and so on."""
        other = copy(self)
        other._bots = {}
        return other

    def name(self, seat: Seat) -> str:
        return (self._names.get(seat) or self._stand_in(seat)).display

    def art_name(self, seat: Seat) -> Name:
        return self._names.get(seat) or self._stand_in(seat)

    def _stand_in(self, seat: Seat) -> Name:
        key = "game.bot" if is_bot(seat) else "game.player"
        return Name(self._bots.get(seat) or self._say(key, number=seat.removeprefix("b")))

    def find(self, text: str, numbers: Mapping[Seat, int] | None = None) -> Seat:
        """`numbers` are those on the tokens."""
        text, numbers = " ".join(text.split()), numbers or {}
        if text.startswith("#") and _is_bot_seat(text[1:].lower()):
            return Seat(text[1:].lower())
        known = {seat: self._known(seat, numbers.get(seat)) for seat in {**self._names, **numbers}}
        return bot_seat(text) or _find(known, text)

    def _known(self, seat: Seat, number: int | None) -> matching.Known:
        who, label = self._people.get(seat, nobody()), self.name(seat)
        return matching.Known(who.name or label, who.username, number, label)


class Crowd:
    """The same for people who need have no seat."""

    def __init__(self, people: Mapping[AvatarKey, Person]) -> None:
        self._people = people
        self.names = _told_apart({key: Name(p.name, p.username) for key, p in people.items()})

    def find(self, text: str) -> Person:
        known = {
            key: matching.Known(who.name, who.username, label=self.names[key].display)
            for key, who in self._people.items()
        }
        return self._people[_find(known, " ".join(text.split()))]


def _told_apart(names: dict[Key, Name]) -> dict[Key, Name]:
    """Adds the username to a name that could be taken for another's, or for a bot's."""
    alike = matching.namesakes({key: name.display for key, name in names.items()})
    return {
        key: Name(f"{name.display} ({name.username or key})", name.username)
        if key in alike or is_a_bots(name.display)
        else name
        for key, name in names.items()
    }


def _find(known: Mapping[Key, matching.Known], text: str) -> Key:
    if not text:
        raise Refused("name_missing")
    found = [key for key in known if text.lower() == f"#{key}"] or matching.find(text, known)
    if len(found) > 1:
        raise SharedName(text, {f"#{key}": known[key].label for key in found})
    if not found:
        raise Refused("name_unknown")
    return found[0]


def _is_bot_seat(text: str) -> bool:
    return is_bot(Seat(text)) and text[1:].isascii() and text[1:].isdigit() and len(text) < 5


def is_a_bots(name: str) -> bool:
    return bool(bot_seat(name)) or name.capitalize() in BOT_NAMES


def bot_seat(name: str) -> Seat:
    """The seat that a name such as "Bot 1" means, or NO_SEAT."""
    name = name.casefold()
    seat = "b" + name.removeprefix("bot ")
    return Seat(seat) if name.startswith("bot ") and _is_bot_seat(seat) else NO_SEAT
