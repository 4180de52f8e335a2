"""A game's options and a venue's settings, as the fields of a form."""

from collections.abc import Mapping
from typing import NamedTuple

from bridge.games.game import Faults, Option, Value, spell_value
from bridge.web.host.visit import FormError


class Field(NamedTuple):
    name: str
    option: Option

    @property
    def kind(self) -> str:
        if isinstance(self.option.choices, range):
            return "number"
        return "switch" if isinstance(self.option.default, bool) else "choice"

    def choices(self) -> dict[str, str]:
        words = self.option.words
        return {spell_value(c): words.get(c, spell_value(c)) for c in self.option.choices}

    def shown(self, form: Mapping[str, str], saved: Value) -> str:
        return form.get(self.name, spell_value(saved))

    def read(self, form: Mapping[str, str], saved: Value) -> Value:
        """Raises FormError."""
        option = self.option
        try:
            return option.read(self.shown(form, saved))
        except Faults:
            raise FormError(f"“{option.label}” takes {option.allowed()}.") from None
