"""A game's options and a venue's settings, as the fields of a form."""

from collections.abc import Mapping
from typing import NamedTuple

from bridge.games.game import Faults, Option, Value, spell_value
from bridge.web.host.visit import Refusal


class Field(NamedTuple):
    name: str
    option: Option
    hint: str = ""
    words: Mapping[Value, str] = {}
    """What to call a choice."""

    @property
    def kind(self) -> str:
        if isinstance(self.option.choices, range):
            return "number"
        return "switch" if isinstance(self.option.default, bool) else "choice"

    def choices(self) -> dict[str, str]:
        return {spell_value(c): self.words.get(c, spell_value(c)) for c in self.option.choices}

    def shown(self, form: Mapping[str, str], saved: Value) -> str:
        return form.get(self.name, spell_value(saved))

    def read(self, form: Mapping[str, str], saved: Value) -> Value:
        """Raises Refusal."""
        option, text = self.option, self.shown(form, saved).strip()
        if isinstance(option.choices, range):
            # Option.read tries each choice, and a chat channel has two billion.
            if text.isdecimal() and len(text) < 12 and int(text) in option.choices:
                return int(text)
        else:
            try:
                return option.read(text)
            except Faults:
                pass
        raise Refusal(f"“{option.label}” takes {option.allowed()}.")
