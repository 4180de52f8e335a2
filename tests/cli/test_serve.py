"""`serve` as a host meets it: a real process at a real terminal."""

import asyncio
import os
import re
import shlex
import socket
import subprocess
import sys

import pytest

from bridge.cli import main
from bridge.cli.serve import _whereabouts
from bridge.store.connect import open_database
from bridge.tables.venue import create_venue

PATIENCE = 60


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_it_says_where_things_are_and_gives_a_login_when_asked(tmp_path, capsys):
    db = await open_database(str(tmp_path / "bridge.sqlite3"))
    for name in ("Moon Bar", "Sun Deck"):
        await create_venue(db, name, 0)
    await db.close()
    keyboard, terminal = os.openpty()
    serve = ("-m", "bridge", "serve", "--port", "0", "--data", tmp_path)
    process = await asyncio.create_subprocess_exec(
        sys.executable, *serve, stdin=terminal, stdout=asyncio.subprocess.PIPE
    )

    async def printed(pattern):
        async with asyncio.timeout(PATIENCE):
            while not (found := re.search(pattern, (await process.stdout.readline()).decode())):
                assert not process.stdout.at_eof()
        return found[1]

    try:
        base = await printed(r"host's page is at (\S+)/host$")
        assert await printed("data is in (.*)") == str(tmp_path.resolve() / "bridge.sqlite3")
        command = shlex.split(await printed("prints a login link: (.*)"))
        os.write(keyboard, b"\n")
        assert await printed("Name one of these venues: (.*)") == "Moon Bar, Sun Deck."
        os.write(keyboard, b"sun deck\n")
        assert await printed("opens the page of (.*?)[.]") == "Sun Deck"
        assert await printed(r"(\S+)/host/login/") == base
        assert await asyncio.to_thread(main, [*command[3:], "Moon Bar"]) == 0
        assert capsys.readouterr().out.startswith(f"{base}/host/login/")
    finally:
        process.terminate()
        code = await process.wait()
        os.close(keyboard)
        os.close(terminal)
    assert code == 0


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        serve = ("-m", "bridge", "serve", "--port", str(port), "--data", tmp_path)
        ran = subprocess.run(
            [sys.executable, *serve], capture_output=True, text=True, timeout=PATIENCE
        )
    assert (ran.returncode, f"Port {port} is in use" in ran.stderr) == (1, True)


def test_a_databases_password_is_not_printed():
    said = _whereabouts("postgresql://ann:s3cret@db.test/snl?password=s3cret")
    assert said == ("PostgreSQL, at db.test/snl", ["--database", "URL"])
