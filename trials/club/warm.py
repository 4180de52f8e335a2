"""A bridge that has done all but open its database. `forked.py` starts copies of it."""

import gc
import os
import sys
from collections.abc import Sequence

from bridge import cli
from bridge.games.registry import GAMES
from bridge.inworld.channel import Channel
from bridge.store import packing
from bridge.tables.records import Move, codec
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.text.po import themes
from bridge.text.wording import DEFAULT_THEME, languages, wording
from bridge.web import pages, server  # noqa: F401

PACK_SECONDS = 0.2
"""Or no bridge would live long enough to be killed while it compresses a game."""


def serve(arguments: Sequence[str], log: str) -> None:
    out = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(out, stream)
    packing.EVERY_SECONDS = PACK_SECONDS
    sys.exit(cli.main(arguments))


def _fill_caches() -> None:
    cli._parser()
    for language in languages():
        for theme in (DEFAULT_THEME, *themes()):
            wording(language, theme)
    for name in pages.TEMPLATES.list_templates():
        if name.startswith(("play/", "parts", "base")):
            pages.TEMPLATES.get_template(name)
    for kind in (Snapshot, Channel, Move):
        codec(kind)
    for game in GAMES.values():
        codec(game.rules.state_type)
        codec(game.rules.setup_type).dump_python(Settings().setup(game, {}))
    gc.freeze()


_fill_caches()
