"""The one reader of files that people write: boards, poses, cards and scenarios.

`decode` turns bytes into text. `read_toml` and `read_toml_or_sheet` parse that text and keep the
line of everything in it. What is wrong with a file is raised as `Faults`. Reading takes time in
proportion to the length of a file, but a megabyte is still too slow for the event loop.
"""

from bridge.games.textfile.either import looks_like_toml, read_toml_or_sheet
from bridge.games.textfile.encoding import MAX_BYTES, clean, decode, read_file
from bridge.games.textfile.findings import Findings
from bridge.games.textfile.loaded import already_loaded, load
from bridge.games.textfile.sheet import Layout, Row, read_bare_sheet, read_sheet
from bridge.games.textfile.toml import Document, read_toml
from bridge.games.textfile.values import keyword, normalize, number, quoted, tidy

__all__ = [
    "MAX_BYTES",
    "Document",
    "Findings",
    "Layout",
    "Row",
    "already_loaded",
    "clean",
    "decode",
    "keyword",
    "load",
    "looks_like_toml",
    "normalize",
    "number",
    "quoted",
    "read_bare_sheet",
    "read_file",
    "read_sheet",
    "read_toml",
    "read_toml_or_sheet",
    "tidy",
]
