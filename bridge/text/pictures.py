"""The catalogue's words for `board_art`, which has only English of its own."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, TypeVar

from board_art.scenes import Card, EveningCard, Scene
from board_art.words import Plural, Words
from bridge.text.wording import Wording

Picture = TypeVar("Picture", bound=Scene | Card | EveningCard)


@lru_cache(maxsize=32)
def picture_words(say: Wording) -> Words:
    """Each field of `Words` is the phrase `art.FIELD`."""
    words: dict[str, Any] = {}
    for field in fields(Words):
        forms, rule = say.phrase(f"art.{field.name}")
        words[field.name] = Plural(forms, rule) if len(forms) > 1 else forms[0]
    return Words(**words)


def worded(picture: Picture, say: Wording) -> Picture:
    """The same picture, with all that `board_art` adds to it in the language of `say`."""
    return replace(picture, words=picture_words(say))
