"""A language's files, written for a translator."""

from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from bridge.text import po

FILE = "messages.po"


def write_files(language: str, root: Path) -> list[Path]:
    """Write every phrase, with the translation that `root` has, or else the one that we ship.

    A translation whose English has changed is marked as needing work. Raises ValueError.
    """
    written = []
    for theme in ("", *po.themes()):
        path = root / language / theme / FILE
        catalog, notes = Catalog(language), ""
        known: dict[str | None, Message] = {}
        for source in (po.CATALOGUE / language / theme / FILE, path):
            if source.exists():
                try:
                    old = po.open_catalog(source)
                except ValueError as error:
                    raise ValueError(f"{source}: {error}") from None
                known |= {e.context: e for e in old if any(po.forms_of(e.string))}
                notes = f"{old.header_comment}\n".lstrip()
        for original in po.originals(theme):
            catalog[original.id] = _entry(original, known.get(original.context))
        _save(catalog, notes, path)
        written.append(path)
    return written


def _entry(original: Message, old: Message | None) -> Message:
    entry = Message(original.id, context=original.context, auto_comments=original.auto_comments)
    entry.flags.clear()
    if old and old.pluralizable == entry.pluralizable:
        entry.string, entry.user_comments = old.string, old.user_comments
        if old.fuzzy or po.forms_of(old.id) != po.forms_of(entry.id):
            entry.flags.add("fuzzy")
    return entry


def _save(catalog: Catalog, notes: str, path: Path) -> None:
    """Babel's own header names people and dates that we don't have."""
    header = (
        f"Language: {catalog.locale}\nContent-Type: text/plain; charset=utf-8\n"
        f"Plural-Forms: {catalog.plural_forms}\n"
    ).replace("\n", '\\n"\n"')
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    with draft.open("wb") as file:
        file.write(f'{notes}msgid ""\nmsgstr ""\n"{header[:-1]}\n'.encode())
        write_po(file, catalog, width=0, omit_header=True)
    draft.replace(path)
