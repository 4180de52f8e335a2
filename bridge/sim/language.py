"""LSL's operators and pure functions as Second Life has them: lummao's, with short cuts."""

import functools
import re
import urllib.parse
from collections.abc import Callable
from typing import Any

import lummao
from lummao.vendor.lslopt import lslbasefuncs as base
from lummao.vendor.lslopt import lsljson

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

PURE: Functions = {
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
