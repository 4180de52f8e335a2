"""A theme's words, by keys such as "say.won". People's text is only ever a value to fill in."""

import tomllib
from functools import cache
from importlib.resources import files

from bridge.games.show import Stage
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.rules.state import State

THEMES = ("party", "classic")

SnlStage = Stage[Setup, State]


@cache
def book(theme: str) -> dict[str, str]:
    words: dict[str, str] = {}
    for name in ("common", theme if theme in THEMES else THEMES[0]):
        text = (files(__package__) / "themes" / f"{name}.toml").read_text(encoding="utf-8")
        for section, phrases in tomllib.loads(text).items():
            words |= {f"{section}.{key}": phrase for key, phrase in phrases.items()}
    return words


def word(stage: SnlStage, key: str, /, **facts: object) -> str:
    return book(stage.theme)[key].format_map(facts)


def clip(text: str, size: int) -> str:
    """At most `size` bytes."""
    if len(text) * 4 <= size:
        return text
    data = text.encode()
    return text if len(data) <= size else data[: size - 3].decode(errors="ignore") + "…"


def short_name(stage: SnlStage, seat: str) -> str:
    return clip(stage.cast.name(seat), 48) if seat else ""


def clothes(stage: SnlStage, count: int) -> str:
    return word(stage, "note.one_piece" if count == 1 else "note.pieces", count=count)


def pose_name(stage: SnlStage, name: str, kind: str) -> str:
    key = "ask.named_pose" if kind else "ask.unlisted_pose" if name else "ask.unnamed_pose"
    return word(stage, key, pose=clip(name, 90), kind=clip(kind.replace("_", " "), 30))


def awaited(stage: SnlStage, section: str) -> str:
    """What the game waits for, in a section's words; "" when it is over."""
    ask = stage.view.ask
    if stage.view.halted:
        return word(stage, f"{section}.{stage.view.halted}")
    if ask is None:
        return ""
    key = f"{ask.kind}_{ask.about}" if ask.kind in ("roll", "pick") else ask.kind
    name, other = stage.cast.name(ask.seat), short_name(stage, ask.other)
    return word(stage, f"{section}.{key}", name=name, other=other)
