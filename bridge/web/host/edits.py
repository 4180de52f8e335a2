"""Which fields of a form a host has changed, so that a page opened earlier undoes nothing.

Beside each field that shows a saved value, a form carries a fingerprint of that value. A field that
comes back unchanged is dropped from the form, so whatever is saved by now stays. A field that both
this host and another have changed is refused once, and saved at the second press.
"""

import hashlib
from collections.abc import Mapping

_PREFIX = "was."


class Edits:
    def __init__(self, posted: Mapping[str, str]) -> None:
        self._opened = {
            name.removeprefix(_PREFIX): value
            for name, value in posted.items()
            if name.startswith(_PREFIX)
        }
        self.form = {
            name: value
            for name, value in posted.items()
            if not name.startswith(_PREFIX) and self._opened.get(name) != _fingerprint(value)
        }
        self.kept: dict[str, str] = {}
        """The labels of the fields that only someone else has changed, by name."""
        self._clashes: dict[str, str] = {}

    def hidden_field(self, name: str, saved: str) -> tuple[str, str]:
        """Its name and value. A change that is shown again keeps the value that it began from."""
        began = self._opened.get(name) if name in self.form else None
        return _PREFIX + name, began or _fingerprint(saved)

    def value(self, name: str, saved: str, label: str, saved_words: str = "") -> str:
        """What a field should be saved as. `saved_words` is `saved` as the page would show it."""
        typed, now = self.form.get(name), _fingerprint(saved)
        if self._opened.get(name, now) != now:
            if typed is None:
                self.kept[name] = label
            elif _fingerprint(typed) != now:
                self._clashes[name] = f"“{label}” to {saved_words or f'“{saved[:200]}”'}"
        return saved if typed is None else typed

    def take_clashes(self) -> list[str]:
        """What someone else has changed, of the fields read so far that this host changed too.

        Each is given once: the form that is shown next starts from the value that is saved now.
        """
        clashes, self._clashes = self._clashes, {}
        for name in clashes:
            del self._opened[name]
        return list(clashes.values())


def _fingerprint(value: str) -> str:
    """Browsers change line endings, and drop a line break at the start."""
    plain = value.replace("\r\n", "\n").replace("\r", "\n").strip()
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:16]
