"""The words and numbers in a file, however they were typed, and what is wrong with them."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal

from bridge.games.game import Fault, Faults

MAX_FINDINGS = 200

_PIECE = 128
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian spelling


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Unicode's normal form. Sorting a run of accents is quadratic, so long text goes in pieces."""
    if text.isascii():
        return text
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def tidy(value: object) -> str:
    """One line, with nothing invisible in it."""
    text = " ".join(normalize("NFC", str(value)).split())
    if text.isprintable():
        return text
    seen = (c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    return "".join(seen).strip(_JOINERS + " ")


def keyword(value: object) -> str:
    """One spelling of a word: Full Strip and full-strip are both full_strip."""
    text = normalize("NFKC", tidy(value)).casefold().rstrip(".:")
    return re.sub(r"[\s_-]+", "_", text)


def quoted(value: object) -> str:
    """The value in quotes for a message, shortened if it is long."""
    text = tidy(value)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def number(value: object) -> int | None:
    """A whole number, however a spreadsheet has dressed it: 24, 024, 24.0, '24, 2.4E+01."""
    found = re.fullmatch(r"'?([+-]?\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0?\d)?)", tidy(value))
    if not found:
        return None
    exact = Decimal(found[1].replace(",", "."))
    return int(exact) if exact == int(exact) else None


def refusal(message: str, line: int = 0) -> Faults:
    """The one fault that keeps a file from being read at all."""
    return Faults([Fault(line, message)])


class Findings:
    """Faults keep a file from being used. Warnings only tell its writer how it was read."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []

    def fault(self, line: int, message: str, about: tuple[str | int, ...] = ()) -> None:
        """Raises Faults once there are so many that reading on would help nobody."""
        if len(self.faults) == MAX_FINDINGS:
            raise Faults([*_by_line(self.faults), Fault(0, "there are more faults after these")])
        self.faults.append(Fault(line, message, about))

    def warn(self, line: int, message: str, about: tuple[str | int, ...] = ()) -> None:
        if len(self.warnings) < MAX_FINDINGS:
            self.warnings.append(Fault(line, message, about))
        elif len(self.warnings) == MAX_FINDINGS:
            self.warnings.append(Fault(0, "there are more warnings than are shown"))

    def raise_faults(self) -> None:
        """Raise the faults in the order of their lines, if there are any."""
        if self.faults:
            raise Faults(_by_line(self.faults))


def _by_line(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: fault.line)
