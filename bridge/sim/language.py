"""LSL's operators and pure functions: lummao's, with short cuts and OpenSimulator's differences."""

import functools
import hashlib
import re
import urllib.parse
from collections.abc import Callable
from typing import Any

import lummao
from lummao.vendor.lslopt import lslbasefuncs as base
from lummao.vendor.lslopt import lsljson

from bridge.sim.limits import whole

Key, Vector, Rotation = lummao.Key, lummao.Vector, lummao.Quaternion
NULL_KEY = "00000000-0000-0000-0000-000000000000"
MathError = base.ELSLMathError
Functions = dict[str, Callable[..., Any]]


def vector(values: Any) -> Any:
    return Vector(base.F32(float(value)) for value in values)


def single(value: float) -> float:
    return float(base.F32(value))


def is_key(text: str) -> bool:
    return bool(base.key_re.search(text))


# lummao passes the right operand first, since LSL evaluates it first.
def _add(right: Any, left: Any) -> Any:
    kind = type(left)
    if kind is type(right):
        if kind is str or kind is list:
            return left + right
        if kind is int and -0x80000000 <= (total := left + right) <= 0x7FFFFFFF:
            return total
    return base.add(left, right)


def _equal(right: Any, left: Any) -> Any:
    kind = type(left)
    if kind is type(right) and (kind is str or kind is int):
        return 1 if left == right else 0
    return base.compare(left, right, True)


def _cast(value: Any, kind: type) -> Any:
    was = type(value)
    if was is kind:
        return value
    if kind is str and (was is int or was is Key):
        return str(value)
    return base.typecast(value, kind)


def _truth(value: Any) -> Any:
    return value if type(value) is int else base.cond(value)


def _string_at(items: list[Any], index: int) -> Any:
    if not -len(items) <= index < len(items):
        return ""
    item = items[index]
    return item if type(item) is str else base.llList2String([item], 0)


def _item(convert: Callable[..., Any]) -> Callable[..., Any]:
    """lummao checks the whole list on each look-up, so hand it the one item."""
    return lambda items, at: convert([items[at]] if -len(items) <= at < len(items) else [], 0)


def _find(items: list[Any], wanted: list[Any]) -> Any:
    if len(wanted) != 1 or type(wanted[0]) not in (str, int, Key):
        return base.llListFindList(items, wanted)
    one = wanted[0]
    return next((i for i, item in enumerate(items) if item == one and type(item) is type(one)), -1)


def _dump(items: list[Any], separator: str) -> str:
    return separator.join(
        [item if type(item) is str else base.llDumpList2String([item], "") for item in items]
    )


def _parse_keeping_nulls(text: str, separators: list[Any], spacers: list[Any]) -> Any:
    if not spacers and len(separators) == 1 and type(separators[0]) is str and separators[0]:
        return text.split(separators[0])
    # lummao would drop the empty items if an empty separator were among them.
    return base.llParseStringKeepNulls(text, [each for each in separators if each != ""], spacers)


_ESCAPES = [chr(b) if chr(b).isalnum() and b < 128 else f"%{b:02X}" for b in range(256)]
_BAD_ESCAPE = re.compile("%(?![0-9A-Fa-f]{2})|%00")


def _unescape(text: str) -> Any:
    if "%" not in text:
        return text
    if _BAD_ESCAPE.search(text):
        return base.llUnescapeURL(text)
    return base.InternalUTF8toString(urllib.parse.unquote_to_bytes(text))


OPERATORS: Functions = {
    "radd": _add,
    "req": _equal,
    "typecast": _cast,
    "cond": _truth,
    "bin2float": functools.cache(lummao.bin2float),
}

_SECOND_LIFE: Functions = {
    name: function
    for module in (base, lsljson)
    for name, function in vars(module).items()
    # These three draw on chance, which the region's seed must decide.
    if name.startswith("ll") and name not in ("llFrand", "llGenerateKey", "llListRandomize")
} | {
    "llGetListLength": len,
    "llStringLength": len,
    "llList2String": _string_at,
    "llList2Integer": _item(base.llList2Integer),
    "llList2Float": _item(base.llList2Float),
    "llList2Key": _item(base.llList2Key),
    "llList2Vector": _item(base.llList2Vector),
    "llList2Rot": _item(base.llList2Rot),
    "llList2List": lambda items, a, b: base.InternalGetDeleteSubSequence(items, a, b, True),
    "llDeleteSubList": lambda items, a, b: base.InternalGetDeleteSubSequence(items, a, b, False),
    "llListFindList": _find,
    "llDumpList2String": _dump,
    "llParseStringKeepNulls": _parse_keeping_nulls,
    "llEscapeURL": lambda text: "".join([_ESCAPES[byte] for byte in text.encode()]),
    "llUnescapeURL": _unescape,
}

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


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


def _unescape_like_dotnet(text: str) -> str:
    """Bytes that make no character stay escaped."""

    def decode(run: re.Match[str]) -> str:
        decoded = bytes.fromhex(run[0].replace("%", "")).decode(errors="surrogateescape")
        return re.sub("[\udc80-\udcff]", lambda m: f"%{ord(m[0]) - 0xDC00:02X}", decoded)

    return re.sub("(?:%[0-9A-Fa-f]{2})+", decode, text) if "%" in text else text


_COUNTING = (
    "llStringLength",
    "llGetSubString",
    "llDeleteSubString",
    "llInsertString",
    "llSubStringIndex",
)
_OPENSIM: Functions = (
    _SECOND_LIFE
    | {name: _in_units(_SECOND_LIFE[name]) for name in _COUNTING}
    | {
        "llEscapeURL": lambda text: urllib.parse.quote(whole(text), safe=""),
        "llUnescapeURL": _unescape_like_dotnet,
        "llSHA256String": lambda text: hashlib.sha256(whole(text).encode()).hexdigest(),
    }
)

PURE = {"sl": _SECOND_LIFE, "opensim": _OPENSIM}
