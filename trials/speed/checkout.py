"""A checkout of the bridge, this one or another, and a database that any of them can open."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bridge.games.rules import EVERY_KIND
from bridge.store import migrate, tickets
from bridge.tables import codes
from trials import Failed
from trials.speed.board import PEOPLE

_OPTIONS = {"turn_seconds": 300, "answer_seconds": 300, "pose_seconds": 0, "step_seconds": 0}
"""Nobody runs out of time, and no game waits for a pose."""

_DESCRIBE = """
import json
from bridge.games.registry import GAMES
from bridge.inworld.wire import SCRIPTS_RELEASE
print(json.dumps([SCRIPTS_RELEASE, {key: [o.name for o in g.options] for key, g in GAMES.items()}]))
"""


class Checkout(NamedTuple):
    name: str
    folder: Path
    scripts: int
    """The release of the scripts that its boards run."""
    options: dict[str, list[str]]
    """The names of each game's."""
    huds: bool = False
    """Whether every player wears the HUD."""

    @classmethod
    def read(cls, name: str, folder: Path) -> "Checkout":
        if not (folder / "bridge/__main__.py").is_file():
            raise Failed(f"{folder} is not a checkout of snl-bridge")
        asking = [sys.executable, "-c", _DESCRIBE]
        answer = subprocess.run(asking, cwd=folder, capture_output=True, text=True, check=False)
        if answer.returncode:
            raise Failed(f"the bridge in {folder} does not run here: {answer.stderr[-500:]}")
        return cls(name, folder, *json.loads(answer.stdout))

    def create_database(self, path: str, game: str, venues: int, players: int) -> list[str]:
        """Returns a pairing code for each venue. The form is release 1's, which all can open."""
        options = {name: value for name, value in _OPTIONS.items() if name in self.options[game]}
        settings, now = json.dumps({"game": game, "options": {game: options}}), time.time()
        pairing = {codes.new_id(): codes.new_code() for _ in range(venues)}
        with closing(sqlite3.connect(path)) as db, db:
            for sql in migrate.blank_schema(1):
                db.execute(sql)
            for venue, code in pairing.items():
                db.execute("INSERT INTO venues VALUES (?, 'A venue', ?, 0, 0)", (venue, settings))
                db.executemany(
                    "INSERT INTO members VALUES (?, ?, ?, 0, 0, ?)",
                    [(venue, *who, json.dumps([EVERY_KIND])) for who in PEOPLE[:players]],
                )
                db.execute(*tickets.issue("pair", code, venue, now, 86_400)[-1][:2])
        return list(pairing.values())
