"""The catalogue of phrases, by language and theme. People's text is only ever a fact in one."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

from babel import Locale
from babel.lists import format_list

from bridge.text import po
from bridge.text.po import ENGLISH as ENGLISH
from bridge.text.po import Phrase as Phrase

DEFAULT_THEME = "party"
PRACTICE = "practice"
"""The default theme as it is worded at a practice table, which has no chat and nothing to touch."""
NEUTRAL = "neutral"
"""The phrases that stand in for those which name other people's characters, in any theme."""


class Wording:
    """The phrases of one language and theme. Call it with a key and the phrase's facts."""

    def __init__(self, language: str, theme: str, neutral: bool = False) -> None:
        self.language = language
        self.theme = DEFAULT_THEME if theme == PRACTICE else theme
        self._locale = Locale.parse(language)
        parts = ("", *[NEUTRAL] * neutral, theme)
        self._phrases = {key: phrase for part in parts for key, phrase in po.english(part).items()}
        folders = [root / language for root in po.roots()]
        for part, folder in product(parts, folders):
            if folder != po.CATALOGUE / ENGLISH:
                self._phrases |= po.read(folder, part).phrases
        self._single = {k: p.forms[0] for k, p in self._phrases.items() if len(p.forms) == 1}

    def __call__(self, key: str, /, **facts: object) -> str:
        """The fact `count` chooses among plurals. Raises KeyError for an unknown key."""
        form = self._single.get(key) or self._phrases[key].form(facts)
        text = form.format_map(facts)
        if ".." in text or "!." in text:
            # "Bowser Jr." and "Level Up!" end a sentence by themselves.
            for name in [name for name, fact in facts.items() if str(fact).endswith((".", "!"))]:
                form = form.replace(f"{{{name}}}.", f"{{{name}}}")
            return form.format_map(facts)
        return text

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

    def shipped(self, section: str, name: str) -> str:
        """The translation of a name from one of our own files. Any other name stays as written."""
        key = _shipped_keys(section).get(name)
        return self(key) if key else name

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
def _shipped_keys(section: str) -> dict[str, str]:
    english = po.english().items()
    return {forms[0]: key for key, (forms, _) in english if key.startswith(f"{section}.")}


@cache
def languages() -> list[str]:
    names = {path.name for root in po.roots() for path in root.glob("*/")}
    return sorted(filter(po.is_language, names))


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
def wording(language: str = ENGLISH, theme: str = DEFAULT_THEME, neutral: bool = False) -> Wording:
    return _wording(language, theme, neutral)


_wording = cache(Wording)  # One for all the ways of leaving a default out.
