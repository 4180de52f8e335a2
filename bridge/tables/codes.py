"""Names that can't be guessed."""

import hashlib
import re
import secrets
import unicodedata

# No letter that is easily read as another.
_READABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_SERIAL = re.compile("-".join([f"[{_READABLE}]{{4}}"] * 3))


def new_id() -> str:
    return secrets.token_hex(12)


def new_code() -> str:
    """A pairing code: short enough to type."""
    return grouped("".join(secrets.choice(_READABLE) for _ in range(8)))


def serial(game: str, seat: str) -> str:
    """The number on a winner's card."""
    digest = hashlib.sha256(f"{game}:{seat}".encode()).digest()
    return grouped("".join(_READABLE[byte % len(_READABLE)] for byte in digest[:12]))


def as_printed(typed: str) -> str:
    """A code or serial, whatever case and separators it was typed with."""
    return grouped("".join(c for c in typed.upper() if c.isascii() and c.isalnum()))


def serial_in(typed: str) -> str:
    """The serial in what was typed or pasted, with or without the words that a card prints."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if found := _SERIAL.findall(text):
        return as_printed(found[-1])
    return as_printed(as_printed(text).replace("-", "")[-12:])


def grouped(text: str) -> str:
    return "-".join(text[i : i + 4] for i in range(0, len(text), 4))
