"""The one reader of files that people write: boards, poses, cards and scenarios.

`decode` turns bytes into text. `read_toml` and `read_toml_or_sheet` parse that text and keep the
line of everything in it. What is wrong with a file is raised as `Faults`.
"""

from bridge.games.textfile.encoding import MAX_BYTES, decode, read_file
from bridge.games.textfile.sheet import Row, read_toml_or_sheet
from bridge.games.textfile.toml import Document, read_toml
from bridge.games.textfile.values import keyword, number, quoted, raise_any, tidy

__all__ = [
    "MAX_BYTES",
    "Document",
    "Row",
    "decode",
    "keyword",
    "number",
    "quoted",
    "raise_any",
    "read_file",
    "read_toml",
    "read_toml_or_sheet",
    "tidy",
]
