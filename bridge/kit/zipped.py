"""The kit as a zip file, made by a process of its own.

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
    """Raises OSError."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdin=pipe, stdout=pipe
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
    address, settings = json.load(sys.stdin)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in contents.files(address, Settings.model_validate(settings)).items():
            archive.writestr(f"snl-kit/{path}", data)
    sys.stdout.buffer.write(packed.getvalue())


if __name__ == "__main__":
    _main()
