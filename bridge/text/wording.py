"""The catalogue of phrases.

Phrases are gettext PO files: `catalogue/LANGUAGE/TOPIC.po`, and for the phrases that a theme words
differently, `catalogue/LANGUAGE/THEME/TOPIC.po`. An entry's context is its key, and its id is the
English. A phrase names its facts in braces. People's text is only ever a fact, never a phrase.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po

ENGLISH = "en"
DEFAULT_THEME = "party"
CATALOGUE = Path(__file__).parent / "catalogue"


_chooser = cache(c2py)


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    """One form, or one for each of its language's plurals."""
    rule: str
    """The gettext expression that picks a form."""

    def form(self, facts: Mapping[str, object]) -> str:
        """The fact `count` chooses among plurals."""
        if len(self.forms) == 1:
            return self.forms[0]
        return self.forms[_chooser(self.rule)(int(str(facts["count"])))]


class Wording:
    """The phrases of one language and theme. Call it with a key and the phrase's facts."""

    def __init__(self, language: str, theme: str) -> None:
        self.language = language
        self.theme = theme
        self._locale = Locale.parse(language)
        self._phrases: dict[str, Phrase] = {}
        for code in dict.fromkeys((ENGLISH, language)):
            self._phrases |= _read(CATALOGUE / code) | _read(CATALOGUE / code / theme)

    def __call__(self, key: str, /, **facts: object) -> str:
        """The fact `count` chooses among plurals. Raises KeyError for an unknown key."""
        return self._phrases[key].form(facts).format_map(facts)

    def phrase(self, key: str) -> Phrase:
        """With its facts still to be filled in, for a page or a picture that does so itself."""
        return self._phrases[key]

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def __iter__(self) -> Iterator[str]:
        return iter(self._phrases)

    def resolve(self, text: str, /, **facts: object) -> str:
        """The phrase if `text` is a key, else `text`: a small game may word things itself."""
        return self(text, **facts) if text in self._phrases else text

    def all_of(self, items: Iterable[str]) -> str:
        """For example "Ann, Bob and Cy"."""
        return format_list(list(items), "standard", self._list_locale())

    def one_of(self, items: Iterable[str]) -> str:
        """For example "Ann, Bob or Cy"."""
        return format_list(list(items), "or", self._list_locale())

    def commas(self, items: Iterable[str]) -> str:
        """For example "Ann, Bob, Cy"."""
        return self("list.comma").join(items)

    def _list_locale(self) -> Locale | str:
        return "en_GB" if self.language == ENGLISH else self._locale  # No comma before "and".


@cache
def languages() -> list[str]:
    return sorted(path.name for path in CATALOGUE.iterdir() if path.is_dir())


def language_names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    return {code: (Locale.parse(code).display_name or code).title() for code in languages()}


@lru_cache(maxsize=256)
def best_language(code: str) -> str:
    """The catalogue's language for a code such as "pt-BR"; "" if it has none."""
    language, _, region = code.replace("-", "_").partition("_")
    known, fits = languages(), (f"{language.lower()}_{region.upper()}", language.lower())
    return next((fit for fit in fits if fit in known), "")


@cache
def wording(language: str = ENGLISH, theme: str = DEFAULT_THEME) -> Wording:
    return Wording(language, theme)


@cache
def _read(folder: Path) -> dict[str, Phrase]:
    phrases = {}
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            entries = read_po(file, abort_invalid=True)
        english = str(entries.locale) == ENGLISH
        for entry in entries:
            text = entry.id if english else entry.string or ""
            forms = (text,) if isinstance(text, str) else tuple(text)
            if entry.context and all(forms) and not entry.fuzzy:
                phrases[entry.context] = Phrase(forms, entries.plural_expr)
    return phrases
