"""A game's options and a venue's settings, as the fields of a form."""

from collections.abc import Mapping
from typing import NamedTuple

from bridge.games.game import Faults, Option, Value, spell_value
from bridge.text.fit import clean
from bridge.web.host.visit import FormError, Visit


class Field(NamedTuple):
    name: str
    option: Option
    longest: int = 0
    """The characters that it holds, if it takes any text."""

    @property
    def kind(self) -> str:
        if self.longest:
            return "text"
        if isinstance(self.option.choices, range):
            return "number"
        return "switch" if isinstance(self.option.default, bool) else "choice"

    def choices(self) -> dict[str, str]:
        words = self.option.words
        return {spell_value(c): words.get(c, spell_value(c)) for c in self.option.choices}

    def spell(self, saved: Value) -> str:
        return spell_value(saved)

    def read(self, visit: Visit, saved: Value) -> Value:
        """Raises FormError."""
        option = self.option
        words = f"“{option.words.get(saved, self.spell(saved))}”"
        typed = visit.edits.value(self.name, self.spell(saved), option.label, words)
        if typed == self.spell(saved):
            return saved
        if self.longest:
            if len(text := clean(typed)) > self.longest:
                raise FormError(f"“{option.label}” takes {self.longest} characters at most.")
            return text
        try:
            return option.read(typed)
        except Faults:
            allowed = "one of its choices" if len(option.words) > 5 else option.allowed()
            raise FormError(f"“{option.label}” takes {allowed}.") from None


def choice(name: str, label: str, words: Mapping[str, str]) -> Field:
    """One of the keys of `words`."""
    return Field(name, Option(name, label, "", list(words), words=dict(words.items())))
