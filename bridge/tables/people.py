"""People, and what to call them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NewType, TypeVar

from board_art.scenes import Name
from bridge.games.rules import NO_SEAT, Refused, Seat, is_bot
from bridge.text.wording import ENGLISH, wording

AvatarKey = NewType("AvatarKey", str)
"""Who a person is. Names repeat and change."""

NOBODY = AvatarKey("")

Key = TypeVar("Key", Seat, AvatarKey)


@dataclass(slots=True)
class Person:
    avatar: AvatarKey
    name: str
    username: str = ""
    unnamed: bool = False
    """Whether their name stays off the web."""
    agreed: str = ""
    """The theme that they said yes to."""
    language: str = ""
    """Their viewer's, such as "pt" or "en-us"; "" if it does not say."""


def nobody() -> Person:
    return Person(NOBODY, "", unnamed=True)


class Names:
    """Gives each seat a name that no other has, and finds the seat that typed text means."""

    def __init__(
        self, people: Mapping[Seat, Person], *, public: bool = False, language: str = ENGLISH
    ) -> None:
        """Public names hold no username: there a seat's number tells namesakes apart."""
        self._say = wording(language)
        self._names = _told_apart(
            {
                seat: self._stand_in(seat)
                if not person.name or (public and person.unnamed)
                else Name(person.name, "" if public else person.username)
                for seat, person in people.items()
                if not is_bot(seat)
            }
        )

    def name(self, seat: Seat) -> str:
        return self.art_name(seat).display

    def art_name(self, seat: Seat) -> Name:
        return self._names.get(seat) or self._stand_in(seat)

    def _stand_in(self, seat: Seat) -> Name:
        key = "game.bot" if is_bot(seat) else "game.player"
        return Name(self._say(key, number=seat.removeprefix("b")))

    def find(self, text: str) -> Seat:
        wanted = " ".join(text.casefold().split())
        if wanted.startswith("#") and _is_bot_seat(wanted[1:]):
            return Seat(wanted[1:])
        return bot_seat(wanted) or _find(self._names, wanted)


class Crowd:
    """The same for people who need have no seat."""

    def __init__(self, people: Mapping[AvatarKey, Person]) -> None:
        self._people = people
        self.names = _told_apart({key: Name(p.name, p.username) for key, p in people.items()})

    def find(self, text: str) -> Person:
        return self._people[_find(self.names, " ".join(text.casefold().split()))]


def _told_apart(names: dict[Key, Name]) -> dict[Key, Name]:
    """Adds the username to a name that is shared, or that is a bot's."""
    uses = Counter(name.display.casefold() for name in names.values())
    return {
        key: Name(f"{name.display} ({name.username or key})", name.username)
        if uses[name.display.casefold()] > 1 or bot_seat(name.display)
        else name
        for key, name in names.items()
    }


def _find(names: Mapping[Key, Name], wanted: str) -> Key:
    if not wanted:
        raise Refused("name_missing")
    folded = {key: (n.display.casefold(), n.username.casefold()) for key, n in names.items()}
    found = (
        [key for key in names if wanted == f"#{key}"]
        or [key for key, (display, _) in folded.items() if display == wanted]
        or [key for key, (_, username) in folded.items() if username == wanted]
        or [key for key, both in folded.items() if any(n.startswith(wanted) for n in both)]
    )
    if len(found) > 1:
        raise Refused("name_shared", names=[names[key].display for key in found])
    if not found:
        raise Refused("name_unknown")
    return found[0]


def _is_bot_seat(text: str) -> bool:
    return is_bot(Seat(text)) and text[1:].isascii() and text[1:].isdigit() and len(text) < 5


def bot_seat(name: str) -> Seat:
    """The seat of the bot with this name, or NO_SEAT."""
    name = name.casefold()
    seat = "b" + name.removeprefix("bot ")
    return Seat(seat) if name.startswith("bot ") and _is_bot_seat(seat) else NO_SEAT
