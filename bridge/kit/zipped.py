"""The kit as one file to download, made by a process of its own.

In a thread it would stall every table: Pillow holds the GIL while it encodes JPEG 2000.
"""

import asyncio
import io
import json
import sys
import zipfile

from bridge.kit import contents
from bridge.tables.settings import Settings


async def make(address: str, settings: Settings) -> bytes:
    """The zip file of everything. Raises OSError."""
    return await _make(address, settings, "zip")


async def make_import(address: str, settings: Settings) -> bytes:
    """The file that Firestorm imports. Raises OSError."""
    return await _make(address, settings, "import")


async def _make(address: str, settings: Settings, kind: str) -> bytes:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, kind, stdin=pipe, stdout=pipe
    )
    try:
        data, _ = await process.communicate(json.dumps([address, settings.model_dump()]).encode())
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise OSError(f"making the kit ended with status {process.returncode}")
    return data


def _main() -> None:
    address, saved = json.load(sys.stdin)
    settings = Settings.model_validate(saved)
    if sys.argv[1] == "import":
        sys.stdout.buffer.write(contents.import_file(address, settings))
        return
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in contents.files(address, settings).items():
            archive.writestr(f"snl-kit/{path}", data)
    sys.stdout.buffer.write(packed.getvalue())


if __name__ == "__main__":
    _main()
