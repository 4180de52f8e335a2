"""People, and what to call them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from board_art.scenes import Name
from bridge.games.rules import Refused, is_bot


@dataclass(slots=True)
class Person:
    avatar: str
    """The identity. Names repeat and change."""
    name: str
    username: str = ""
    unnamed: bool = False
    """Whether their name stays off the web."""
    agreed: str = ""
    """The theme that they said yes to."""


def nobody() -> Person:
    return Person("", "", unnamed=True)


class Names:
    """Gives each seat a name that no other has, and finds the seat that typed text means."""

    def __init__(self, people: Mapping[str, Person], *, public: bool = False) -> None:
        self._art = {
            seat: Name(f"Player {seat}")
            if not person.name or (public and person.unnamed)
            else Name(person.name, person.username)
            for seat, person in people.items()
            if not is_bot(seat)
        }
        uses = Counter(name.display.casefold() for name in self._art.values())
        for seat, name in self._art.items():
            folded = name.display.casefold()
            if uses[folded] > 1 or bot_seat(folded):
                self._art[seat] = Name(f"{name.display} ({name.username or seat})", name.username)

    def name(self, seat: str) -> str:
        return self.art_name(seat).display

    def art_name(self, seat: str) -> Name:
        return self._art.get(seat) or Name(f"Bot {seat[1:]}" if is_bot(seat) else f"Player {seat}")

    def find(self, text: str) -> str:
        wanted = " ".join(text.casefold().split())
        if not wanted:
            raise Refused("name_missing")
        if wanted[0] == "#" and (wanted[1:] in self._art or _is_bot_seat(wanted[1:])):
            return wanted[1:]
        if bot := bot_seat(wanted):
            return bot
        names = {
            seat: (name.display.casefold(), name.username.casefold())
            for seat, name in self._art.items()
        }
        found = (
            [seat for seat, (display, _) in names.items() if display == wanted]
            or [seat for seat, (_, username) in names.items() if username == wanted]
            or [seat for seat, both in names.items() if any(n.startswith(wanted) for n in both)]
        )
        if len(found) > 1:
            raise Refused("name_shared", names=", ".join(map(self.name, found)))
        if not found:
            raise Refused("name_unknown")
        return found[0]


def _is_bot_seat(text: str) -> bool:
    return is_bot(text) and text[1:].isascii() and text[1:].isdigit() and len(text) < 5


def bot_seat(name: str) -> str:
    """The seat of the bot with this name, or ""."""
    name = name.casefold()
    seat = "b" + name.removeprefix("bot ")
    return seat if name.startswith("bot ") and _is_bot_seat(seat) else ""
