"""Where OpenSimulator's operators and pure functions differ from Second Life's."""

import hashlib
import re
import unicodedata
import urllib.parse
from collections.abc import Callable
from typing import Any

from bridge.sim.language import NULL_KEY, OPERATORS, PURE, Functions, Key, Rotation, Vector, single
from bridge.sim.limits import whole

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_FLOAT = re.compile(r"\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\s*")
_SPACES = "".join(chr(c) for c in range(0x3001) if chr(c).isspace() and not 0x1C <= c <= 0x1F)
_cast_as_sl, _truth_as_sl = OPERATORS["typecast"], OPERATORS["cond"]


def _units(text: Any) -> Any:
    if type(text) is not str or text.isascii():
        return text
    return _ASTRAL.sub(
        lambda m: chr(0xD7C0 + (ord(m[0]) >> 10)) + chr(0xDC00 + (ord(m[0]) & 0x3FF)), text
    )


def _in_units(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make a string function count UTF-16 units, as .NET does."""

    def counted(*arguments: Any) -> Any:
        result = function(*map(_units, arguments))
        if type(result) is str and not result.isascii():
            return result.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
        return result

    return counted


def _unescape(text: str) -> str:
    """Bytes that make no character stay as they were written."""

    def decode(run: re.Match[str]) -> str:
        written, result = run[0], ""
        for char in bytes.fromhex(written.replace("%", "")).decode(errors="surrogateescape"):
            result += written[:3] if "\udc80" <= char <= "\udcff" else char
            written = written[3 * len(char.encode(errors="surrogateescape")) :]
        return result

    return re.sub("(?:%[0-9A-Fa-f]{2})+", decode, text) if "%" in text else text


def _index(text: str, wanted: str) -> int:
    """The search follows the culture, so a letter does not match without the accent after it."""
    at = text.find(wanted) if text else -1
    while at >= 0 and wanted and unicodedata.combining(text[at + len(wanted) :][:1] or " "):
        at = text.find(wanted, at + 1)
    return at


def _delete(text: str, start: int, end: int) -> Any:
    if end in (0, -len(text)) and start % max(len(text), 1) > 0:
        return text[:start]
    return PURE["llDeleteSubString"](text, start, end)


def _code(text: str, index: int) -> Any:
    """Either half of a UTF-16 pair gives the whole character's code, and a lone half 0."""
    units = [char for char in text for _ in range(1 + (char > "\uffff"))]
    code = PURE["llOrd"]("".join(units), index)
    return 0 if 0xD800 <= code <= 0xDFFF else code


def _trim(text: str, sides: int) -> str:
    text = text.lstrip(_SPACES) if sides & 1 else text
    return text.rstrip(_SPACES) if sides & 2 else text


def _find(items: list[Any], wanted: list[Any]) -> Any:
    """A key and a string are one type."""
    plain = ([str(each) if type(each) is Key else each for each in own] for own in (items, wanted))
    return PURE["llListFindList"](*plain) if items else -1


def _vector_at(items: list[Any], index: int) -> Any:
    if -len(items) <= index < len(items) and type(items[index]) is str:
        return _cast(items[index], Vector)
    return PURE["llList2Vector"](items, index)


def _cast(value: Any, kind: type) -> Any:
    if kind is float and type(value) is str:
        return single(float(value)) if _FLOAT.fullmatch(value) else 0.0
    if kind is str and type(value) in (Vector, Rotation):
        return _cast_as_sl([value], str)
    return _cast_as_sl(value, kind)


DIFFERENCES: Functions = {
    "typecast": _cast,
    "cond": lambda it: it not in ("", NULL_KEY) if type(it) is Key else _truth_as_sl(it),
    "llStringLength": _in_units(len),
    "llGetSubString": _in_units(PURE["llGetSubString"]),
    "llInsertString": _in_units(PURE["llInsertString"]),
    "llDeleteSubString": _in_units(_delete),
    "llSubStringIndex": _in_units(_index),
    "llOrd": _code,
    "llStringTrim": _trim,
    "llToLower": lambda text: PURE["llToLower"](text.replace("İ", "i")),
    "llEscapeURL": lambda text: urllib.parse.quote(whole(text), safe=""),
    "llUnescapeURL": _unescape,
    "llSHA256String": lambda text: hashlib.sha256(whole(text).encode()).hexdigest(),
    "llListFindList": _find,
    "llList2Vector": _vector_at,
    "llParseStringKeepNulls": lambda text, *marks: (
        PURE["llParseStringKeepNulls"](text, *marks) if text else []
    ),
}
