"""Requests and replies as bytes. docs/protocol.md is the reference."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

PROTOCOL = 1
SCRIPTS_RELEASE = 3
"""What the newest scripts report."""
OLDEST_SERVED = 2
"""Earlier scripts miss most forms of PAUSE."""
MAX_BYTES = 16_384
MAX_REPORTS = 100
MAX_HOLD = 20
SIGNATURE_BYTES = 65

KEY_PATTERN = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"
Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN)]
Count = Annotated[int, Field(ge=0, lt=1 << 31)]


class BadRequest(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Head(NamedTuple):
    object: Key
    owner: Key
    boot: Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z]{1,32}$")]
    epoch: Count
    cursor: Count
    first: Annotated[int, Field(ge=1, lt=1 << 31)]
    hold: Count
    room: Annotated[int, Field(ge=2048, le=16_384)]
    waiting: Count
    claim: bool
    luck: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,10}(,[0-9]{1,10}){0,15}$")]
    trip: Count = 0
    fault: Count = 0


class Request(NamedTuple):
    head: Head
    reports: list[str]


class Pairing(NamedTuple):
    object: Key
    owner: Key
    code: Annotated[str, StringConstraints(max_length=500)]


class Claim(NamedTuple):
    """A giveaway board's request for a venue."""

    object: Key
    owner: Key
    code: Annotated[str, StringConstraints(max_length=500)]
    nonce: Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z]{16,64}$")]


_HEAD, _PAIRING, _CLAIM = TypeAdapter(Head), TypeAdapter(Pairing), TypeAdapter(Claim)


def sign(secret: str, direction: str, text: bytes) -> bytes:
    """Two nested hashes, since llHMAC differs between Second Life and OpenSimulator."""
    inner = hashlib.sha256((secret + direction).encode() + text).hexdigest()
    return hashlib.sha256((secret + inner).encode()).hexdigest().encode()


def seal(secret: str, direction: str, lines: Iterable[str]) -> bytes:
    text = "\n".join(lines).encode()
    return sign(secret, direction, text) + b"\n" + text


def is_signed(secret: str, direction: str, body: bytes) -> bool:
    signature, _, text = body.partition(b"\n")
    return hmac.compare_digest(signature, sign(secret, direction, text))


def read_request(body: bytes) -> Request:
    """Check its signature first."""
    first, *reports = _decode(body[SIGNATURE_BYTES:]).split("\n")
    if len(reports) > MAX_REPORTS:
        raise BadRequest(413, f"A request holds {MAX_REPORTS} events at most.")
    try:
        fields = _fields(first, Head._fields, len(Head._field_defaults))
        return Request(_HEAD.validator.validate_python(fields), reports)
    except ValidationError as error:
        raise _unfit(error, Head._fields) from None


def read_pairing(body: bytes) -> Pairing:
    try:
        return _PAIRING.validate_python(_fields(_decode(body).strip(), Pairing._fields))
    except ValidationError as error:
        raise _unfit(error, Pairing._fields) from None


def read_claim(body: bytes) -> Claim:
    try:
        return _CLAIM.validate_python(_fields(_decode(body).strip(), Claim._fields))
    except ValidationError as error:
        raise _unfit(error, Claim._fields) from None


def _decode(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        raise BadRequest(400, "The body is not UTF-8.") from None


def _fields(line: str, names: tuple[str, ...], optional: int = 0) -> list[str]:
    """Fields beyond those that we know are left for later versions."""
    fields = line.split("|")
    if fields[0] != "snl" or len(fields) < 2:
        raise BadRequest(400, "The first line must start with snl|VERSION|.")
    if fields[1] != str(PROTOCOL):
        raise BadRequest(426, f"This bridge speaks protocol {PROTOCOL} only.")
    if len(fields) < len(names) + 2 - optional:
        raise BadRequest(400, f"The first line lacks the field {names[len(fields) - 2]!r}.")
    return fields[2 : len(names) + 2]


def _unfit(error: ValidationError, names: tuple[str, ...]) -> BadRequest:
    fault = error.errors()[0]
    place = fault["loc"][0]
    name = names[place] if isinstance(place, int) else place
    return BadRequest(400, f"The field {name!r} is wrong: {fault['msg']}.")


# A trailing space is escaped too: a script trims the reply before it checks the signature.
_RARE = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ufeff]|\s\Z")


def escape(text: str) -> str:
    """One field. llUnescapeURL reverses it."""
    text = text.replace("%", "%25").replace("|", "%7C").replace("\n", "%0A")
    if text.isprintable() and text[-1:] != " ":
        return text
    return _RARE.sub(lambda found: _as_bytes(found[0]), text)


@cache
def _as_bytes(letter: str) -> str:
    return "".join(f"%{byte:02X}" for byte in letter.encode())
