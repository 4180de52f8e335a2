"""Guess which of Windows' older encodings a file is in. Excel still saves plain CSV in them.

A board has only a few words outside ASCII, which is too few for the statistics that charset
detectors use. So each candidate is asked whether its reading gives words of a natural shape.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = re.compile(r"^[¿¡£€¥§©№]+$|^[¿¡]|[°ºª®™€£]$|[\s‘’‚“”„«»–—…•·´×]")
_KANA = re.compile("[\u3041-\u30fc]")
_JAPANESE = re.compile("[A-Za-z\u2010-\u26ff\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+")
_CYRILLIC = re.compile("[\u0400-\u0491]+")
_THREE_ACCENTS = re.compile(r"[^A-Za-z]{3}")


class Guess(NamedTuple):
    text: str
    language: str


def _is_cased_word(word: str) -> bool:
    return word.isalpha() and (word.isupper() or word[1:] == word[1:].lower())


def _are_western(words: set[str]) -> bool:
    return all(word.isalpha() and not _THREE_ACCENTS.search(word) for word in words)


def _are_japanese(words: set[str]) -> bool:
    return all(map(_JAPANESE.fullmatch, words)) and any(map(_KANA.search, words))


def _are_cyrillic(words: set[str]) -> bool:
    return all(_CYRILLIC.fullmatch(word) and _is_cased_word(word) for word in words)


def _are_central_european(words: set[str]) -> bool:
    return all(map(_is_cased_word, words)) and any(re.search("[A-Za-z]", word) for word in words)


_CANDIDATES: tuple[tuple[str, str, Callable[[set[str]], bool]], ...] = (
    ("cp1252", "Western European", _are_western),
    ("cp932", "Japanese", _are_japanese),
    ("cp1251", "Cyrillic", _are_cyrillic),
    ("cp1250", "Central European", _are_central_european),
    ("cp1252", "Western European", lambda words: True),
)


def guess(data: bytes) -> Guess | None:
    for encoding, language, looks_right in _CANDIDATES:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        parts = (part for run in set(_WORD.findall(text)) for part in _PUNCTUATION.split(run))
        if looks_right({word for word in parts if not word.isascii()}):
            return Guess(text, language)
    return None
