import asyncio
import os
import sys

from tests.web.play.tabs import Tab


async def test_play_opens_a_table_at_once_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    pipe, command = asyncio.subprocess.PIPE, ("-m", "bridge", "play", "--game", "levelup")
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdin=pipe, stdout=pipe, cwd=tmp_path
    )
    tab = Tab()
    try:
        async with asyncio.timeout(60), tab.web:
            printed = await process.stdout.readuntil(b"Nothing is kept")
            [link] = [word for word in printed.decode().split() if word.startswith("http")]
            status, page = await tab.visit(link)
    finally:
        process.terminate()
    assert (status, "Your Line Up" in page, "Tockbot" in page) == (200, True, True)
    assert (await process.wait(), list(tmp_path.iterdir())) == (0, [])
