"""Reading the catalogue's files, which are gettext PO.

`LANGUAGE/*.po` has a language's phrases, and `LANGUAGE/THEME/*.po` those that a theme words
differently. An entry's context is its key, and its id is the English. A phrase names its facts in
braces. An operator's own folder has the same shape, and its phrases come before ours.
"""

import io
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import webencodings
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

ENGLISH = "en"
CATALOGUE = Path(__file__).parent / "catalogue"
OWN_FOLDER = "SNL_LANGUAGES"
"""The environment variable that names an operator's folder."""

_chooser = cache(c2py)
_MAY_DIVIDE_BY_ZERO = re.compile(r"[/%](?!\s*0*[1-9])")


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    """One form, or one for each of its language's plurals."""
    rule: str
    """The gettext expression that picks a form."""

    def form(self, facts: Mapping[str, object]) -> str:
        """The fact `count` chooses among plurals."""
        if len(self.forms) == 1:
            return self.forms[0]
        return self.forms[_chooser(self.rule)(int(str(facts["count"]))) % len(self.forms)]

    def facts(self) -> set[str]:
        """Raises ValueError for a stray brace."""
        fields = (field for form in self.forms for field in Formatter().parse(form))
        named = {
            f"{name}:{spec or how}" if spec or how else name
            for _, name, spec, how in fields
            if name is not None
        }
        return named | ({"count"} if len(self.forms) > 1 else set())


class Folder(NamedTuple):
    phrases: dict[str, Phrase]
    faults: list[str]
    """Why each phrase or file that can't be used was left out."""


def roots() -> list[Path]:
    own = os.environ.get(OWN_FOLDER)
    return [CATALOGUE, Path(own)] if own else [CATALOGUE]


def is_language(code: str) -> bool:
    try:
        return str(Locale.parse(code)) == code
    except (ValueError, UnknownLocaleError):
        return False


def open_catalog(path: Path) -> Catalog:
    """Raises ValueError. Editors on Windows add a byte order mark, or save as UTF-16."""
    data = path.read_bytes()
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
        catalog = read_po(io.StringIO(text, newline=None), abort_invalid=True)
        _chooser(catalog.plural_expr)
    except UnicodeError:
        raise ValueError("save it as UTF-8") from None
    except (PoFileError, ValueError, IndexError) as error:
        raise ValueError(f"it can't be read as a PO file: {error}") from None
    if _MAY_DIVIDE_BY_ZERO.search(catalog.plural_expr):
        raise ValueError("its Plural-Forms may divide only by a number other than 0")
    return catalog


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def originals(theme: str = "") -> Iterator[Message]:
    """The English entries: the common ones, or a theme's own."""
    for path in sorted((CATALOGUE / ENGLISH / theme).glob("*.po")):
        yield from (entry for entry in open_catalog(path) if entry.context)


def themes() -> list[str]:
    return sorted(path.name for path in (CATALOGUE / ENGLISH).iterdir() if path.is_dir())


@cache
def english(theme: str = "") -> dict[str, Phrase]:
    return {str(e.context): Phrase(forms_of(e.id), "(n != 1)") for e in originals(theme)}


@cache
def read(folder: Path, theme: str = "") -> Folder:
    """A language's translated phrases, or with `theme`, that theme's."""
    phrases, faults, wanted = {}, [], english() | english(theme)
    for path in sorted((folder / theme).glob("*.po")):
        try:
            catalog = open_catalog(path)
        except (OSError, ValueError) as error:
            faults.append(f"{path}: {error}")
            continue
        for entry in catalog:
            phrase = Phrase(forms_of(entry.string), catalog.plural_expr)
            if entry.context in wanted and all(phrase.forms) and not entry.fuzzy:
                if fault := _fault(phrase, wanted[entry.context]):
                    faults.append(f"{path}, line {entry.lineno}: {entry.context} {fault}")
                else:
                    phrases[entry.context] = phrase
    return Folder(phrases, faults)


def faults(root: Path) -> list[str]:
    """All that is wrong in a folder of languages."""
    return [
        fault
        for folder in sorted(root.iterdir())
        if is_language(folder.name)
        for theme in ("", *themes())
        for fault in read(folder, theme).faults
    ]


def _fault(phrase: Phrase, original: Phrase) -> str:
    try:
        unknown = phrase.facts() - original.facts()
    except ValueError:
        return "has a brace without its partner"
    known = ", ".join(f"{{{name}}}" for name in sorted(original.facts())) or "nothing in braces"
    return f"has {{{min(unknown)}}}, but can only have {known}" if unknown else ""
