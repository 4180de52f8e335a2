"""The one reader of files that people write: boards, poses, cards and scenarios.

`decode` and `text_of` turn bytes into text. `read_toml` and `read_toml_or_sheet` parse that text
and keep the line of everything in it. What is wrong with a file is raised as `Faults`. Reading
takes time in proportion to a file's length, but a megabyte is still too slow for the event loop.
"""

from bridge.games.textfile.decoding import MAX_BYTES, decode, read_bytes, text_of
from bridge.games.textfile.loaded import already_loaded, load
from bridge.games.textfile.sheet import Layout, Row, read_bare_sheet, read_sheet, read_toml_or_sheet
from bridge.games.textfile.toml import Document, is_toml, read_toml
from bridge.games.textfile.values import Findings, keyword, number, quoted, tidy

__all__ = [
    "MAX_BYTES",
    "Document",
    "Findings",
    "Layout",
    "Row",
    "already_loaded",
    "decode",
    "is_toml",
    "keyword",
    "load",
    "number",
    "quoted",
    "read_bare_sheet",
    "read_bytes",
    "read_sheet",
    "read_toml",
    "read_toml_or_sheet",
    "text_of",
    "tidy",
]
