"""What a person is told before they join, as plain data that can be stored and compared."""

from dataclasses import dataclass

from bridge.text.wording import DEFAULT_THEME


@dataclass(frozen=True, slots=True)
class Terms:
    game: str = ""
    theme: str = DEFAULT_THEME
    options: tuple[str, ...] = ()
    """Those that are on, of the ones that ask more of a player."""
    public: bool = False
    """Whether names go on the web."""

    @property
    def words(self) -> tuple[str, ...]:
        """What a Join button carries, so that a click agrees only to what its dialog showed."""
        return self.theme, *self.options

    def beyond(self, agreed: "Terms") -> list[str]:
        """The words that still need a yes. In the default theme, being told is enough."""
        if self.theme == DEFAULT_THEME:
            return []
        return [word for word in self.words if word not in agreed.words]
