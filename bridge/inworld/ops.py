"""The operations that a board performs, each cut to the platform's limits."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bridge.games.show import Choice
from bridge.inworld.wire import escape
from bridge.tables.people import AvatarKey
from bridge.text.fit import cut, size, split

Vector = tuple[float, float, float]

CHAT_BYTES = 1000
TITLE_BYTES = 200
FLOATING_BYTES = 254
DIALOG_BYTES = 511
BUTTONS = 12
MAX_BYTES = 1850
"""So that any one operation fits the smallest reply that a board may ask for."""

_MENU_HEAD_BYTES = 60

DIALOG_SECONDS = 600
"""Long after its question has closed, a dialog's Pause button still works."""

DISPLAY_CHANNEL = -7655003
FURNITURE = 7655100
NULL_KEY = "00000000-0000-0000-0000-000000000000"

PING = "ping"
NO_BARE = "bare|"
STOP_CLOCK = "clock|0"


def _chat(head: str, text: str, most: int = CHAT_BYTES) -> list[str]:
    if 0 < len(text) <= most // 4 and text[0] != "/":
        return [head + escape(text)]
    # A line that starts with a slash would be shown as an emote.
    lines = [
        head + escape(f"· {part}" if part.startswith("/") else part) for part in split(text, most)
    ]
    return lines if all(size(line) <= MAX_BYTES for line in lines) else _chat(head, text, most // 2)


def say(text: str) -> list[str]:
    return _chat("say|0|", text)


def tell(avatar: str, text: str) -> list[str]:
    return _chat(f"tell|{avatar}|0|", text)


def tell_owner(text: str) -> list[str]:
    return _chat("owner|", text)


def to_huds(*fields: str) -> str:
    """For every HUD that follows this board. The fields are escaped already."""
    return f"broadcast|{DISPLAY_CHANNEL}|{escape('|'.join(fields))}"


def offer(avatar: str, item: str) -> str:
    return f"offer|{avatar}|{escape(item)}"


def furniture(*fields: str) -> list[str]:
    """For furniture that is linked to the board, and for furniture that stands near it."""
    text = escape("|".join(map(escape, fields)))
    return [f"signal|{FURNITURE}|{text}|{NULL_KEY}", f"broadcast|{-FURNITURE}|{text}"]


def vector(at: Vector) -> str:
    return f"<{','.join(f'{round(metres, 3):zg}' for metres in at)}>"


def prim(link: int, *rules: str) -> str:
    return f"prim|{link}|{'|'.join(rules)}"


def walk(link: int, pace: float, places: Iterable[str]) -> str:
    """Each place is a `vector`."""
    return f"walk|{link}|{pace:g}|{'|'.join(places)}"


def jump(link: int, place: str) -> str:
    """It is a walk, so that it can't be overtaken by steps that still wait."""
    return f"walk|{link}|0|{place}"


def tumble(link: int, pace: float, places: Iterable[str]) -> str:
    return f"tumble|{link}|{pace:g}|{'|'.join(places)}"


def rest(seconds: float) -> str:
    return f"rest|{seconds:.2g}"


def sound(name: str) -> str:
    return f"sound|{escape(name)}|1"


def sparks(link: int, *rules: str) -> str:
    """With no rules they stop."""
    return "|".join(["sparks", str(link), *rules])


def seat(link: int, avatar: str, height: float, held: bool, spot: str) -> str:
    return f"seat|{link}|{avatar}|{height:.3g}|{held:d}" + (spot and f"|{spot}")


def bench(label: str, eye: str, focus: str, places: Mapping[int, str]) -> str:
    """By link, the places on the bench, whose own prim is the first. Each place is a `vector`."""
    seats = (f"{link}|{place}" for link, place in places.items())
    return "|".join(["bench", escape(cut(label, FLOATING_BYTES)), eye, focus, *seats])


def link_held(operation: str) -> str:
    """The link whose rider this operation keeps from being carried; else ""."""
    fields = operation.split("|") if operation.startswith("seat|") else []
    return fields[1] if fields[4:5] == ["1"] else ""


def carry(link: int) -> str:
    return f"carry|{link}"


def title(text: str, lift: int, link: int = 0) -> str:
    """It floats over the root prim, unless another is named."""
    return f"title|{escape(cut(text, TITLE_BYTES))}|{'%0A%20' * lift}" + (
        f"|{link}" if link else ""
    )


def clock(seconds: float, nudges: Mapping[str, Sequence[str]], nudge_left: int) -> str:
    """The last ten seconds show above the board, and those who are waited for are nudged once."""
    pairs = "|".join(f"{escape(text)}|{','.join(avatars)}" for text, avatars in nudges.items())
    return f"clock|{seconds:.1f}|10|{nudge_left if seconds > nudge_left + 1 else 5}|{pairs or '|'}"


def words(channel: int, known: Iterable[str]) -> str:
    return f"words|{channel}|{'|'.join(known)}"


def pauses(pause: Iterable[str], resume: Iterable[str]) -> str:
    return f"pauses|{','.join(pause)}|{','.join(resume)}"


def bare(avatar: str, tag: int, answers: Iterable[str]) -> str:
    return "|".join(["bare", avatar, str(tag), *answers])


def stops(avatars: Iterable[str], words: Iterable[str]) -> str:
    posing = ",".join(sorted(map(short, avatars)))
    return "|".join(["stops", posing, *words]) if posing else "stops|"


def short(avatar: str) -> str:
    """The start of a key, which is enough to tell the people at one table apart."""
    return avatar[:8]


def languages(spoken: Mapping[AvatarKey, str]) -> str:
    return "|".join(["languages", *(f"{short(key)}|{code}" for key, code in spoken.items())])


def phrase(name: str, language: str, text: str) -> str:
    return f"phrase|{name}|{language}|{escape(cut(text, 400))}"


def share(channel: int, pause: Iterable[str], relayed: Iterable[str], items: Iterable[str]) -> str:
    """For HUDs and pose stands: what to listen for, and things in the board's contents.

    The board says it as one line, with a key for each item. The last words may not fit.
    """
    names = [*map(escape, items)]
    head = f"share|{channel}|{','.join(pause)}|{','.join(relayed)},"
    head = cut(head, CHAT_BYTES - len(names) * len(f"|{NULL_KEY}")).rpartition(",")[0]
    return "|".join([head, *names])


def watch(metres: int, avatars: Iterable[str]) -> str:
    return "|".join(["watch", str(metres), *avatars])


def ignore(avatars: Sequence[str]) -> str:
    return "|".join(["ignore", *avatars[-40:]])


def dice(die: str, seek_seconds: float, cues: Iterable[str]) -> str:
    """With no cues, the board stops listening to objects."""
    return "|".join(["dice", die, f"{seek_seconds:.0f}", *map(escape, cues)])


def scan(metres: int, starts: Iterable[str]) -> str:
    """With no starts of keys or names, everyone is reported."""
    return "|".join([f"scan|{metres}", *map(escape, starts)])


def menu(avatar: str, tag: int, text: str, buttons: Sequence[Choice]) -> str:
    pairs = _pairs(tuple(buttons))
    shown, room = escape(cut(text, DIALOG_BYTES)), MAX_BYTES - size(pairs) - _MENU_HEAD_BYTES
    if size(shown) > room:
        shown = escape(cut(text, max(room // 3, 8)))
    return f"*menu|{avatar}|{DIALOG_SECONDS}|{tag}|{shown}|{pairs}"


@lru_cache(maxsize=1024)
def _pairs(buttons: tuple[Choice, ...]) -> str:
    return "|".join(f"{escape(label)}|{escape(action)}" for label, action in buttons)


def box(avatar: str, text: str, action: str) -> str:
    """A text box. What is typed comes back after `action`."""
    return f"*box|{avatar}|{DIALOG_SECONDS}|0|{escape(cut(text, 250))}|{escape(action)}"


def url(avatar: str, text: str, address: str) -> str:
    return f"*url|{avatar}|{escape(cut(text, 250))}|{escape(address)}"


def give(avatar: str, item: str) -> str:
    return f"*give|{avatar}|{escape(item)}"


def media(link: int, face: int, address: str) -> str:
    return f"*media|{link}|{face}|{escape(address)}|1024"
