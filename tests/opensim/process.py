"""A throwaway copy of an installed OpenSimulator, run as one standalone region."""

import asyncio
import shutil
import socket
import uuid
from pathlib import Path

import pytest

# Everything that an installation may have configured or saved.
THEIRS = shutil.ignore_patterns(
    *("OpenSim.ini", "StandaloneCommon.ini", "FlotsamCache.ini", "osslEnable.ini", "*.db", "*.log"),
    *("Regions", "Estates", "config", "addon-modules", "addin-db-*", "*_commands.txt"),
    *("ScriptEngines", "assetcache", "maptiles", "j2kDecodeCache", "MeshCache"),
)

SETTINGS = """
[Const]
BaseHostname = 127.0.0.1
BaseURL = http://127.0.0.1
PublicPort = {port}
PrivURL = http://127.0.0.1
PrivatePort = {port}
[Startup]
StunServers = ""
[Map]
GenerateMaptiles = false
[Network]
http_listener_port = {port}
ExternalHostNameForLSL = 127.0.0.1
OutboundDisallowForUserScriptsExcept = 127.0.0.1/32
shard = OpenSim
[Estates]
DefaultEstateName = Tests
DefaultEstateOwnerName = Estate Owner
DefaultEstateOwnerUUID = {owner}
DefaultEstateOwnerEMail = owner@example.invalid
DefaultEstateOwnerPassword = {owner}
[Terrain]
InitialTerrain = flat
[Architecture]
Include-Architecture = config-include/Standalone.ini
"""

REGION = """
[Sandbox]
RegionUUID = {key}
Location = 1000,1000
InternalAddress = 127.0.0.1
InternalPort = {port}
ExternalHostName = 127.0.0.1
"""


def require_confinement(interfaces):
    """OpenSimulator's HTTP server listens on every address, so there must be only loopback."""
    if others := sorted(set(interfaces) - {"lo"}):
        pytest.fail(
            f"OpenSimulator would listen on {', '.join(others)}. Run the tests as: "
            "unshare -rn sh -c 'ip link set lo up; pytest -m opensim'",
            pytrace=False,
        )


class Simulator:
    def __init__(self, installed: Path, folder: Path):
        self.installed = installed / "bin" if (installed / "bin").is_dir() else installed
        self.folder = folder
        self.output = []
        self.address = ""
        self._process = self._reader = None

    async def start(self):
        require_confinement(name for _, name in socket.if_nameindex())
        if not (self.installed / "OpenSim.dll").exists():
            pytest.fail(f"OPENSIM_DIR holds no OpenSim.dll: {self.installed}", pytrace=False)
        if not (dotnet := shutil.which("dotnet")):
            pytest.fail("OpenSimulator needs dotnet on the PATH", pytrace=False)
        self._configure()
        self._process = await asyncio.create_subprocess_exec(
            *(dotnet, "OpenSim.dll", "-console=basic"),
            cwd=self.folder,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read())
        await self._expect("INITIALIZATION COMPLETE FOR", 0, 180)

    def _configure(self):
        shutil.copytree(self.installed, self.folder, ignore=THEIRS)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}/"
        settings = SETTINGS.format(port=port, owner=uuid.uuid4())
        (self.folder / "OpenSim.ini").write_text(settings)
        (self.folder / "Regions").mkdir()
        (self.folder / "Regions/Regions.ini").write_text(REGION.format(key=uuid.uuid4(), port=port))
        for name in ("StandaloneCommon.ini", "FlotsamCache.ini"):
            included = self.folder / "config-include" / name
            shutil.copy(f"{included}.example", included)

    async def _read(self):
        async for line in self._process.stdout:
            self.output.append(line.decode(errors="replace").rstrip())

    async def _expect(self, text, since, seconds):
        deadline = asyncio.get_running_loop().time() + seconds
        while not any(text in line for line in self.output[since:]):
            if self._reader.done() or asyncio.get_running_loop().time() > deadline:
                tail = "\n".join(self.output[-30:])
                raise TimeoutError(f"OpenSimulator never printed {text!r}. It ended with:\n{tail}")
            await asyncio.sleep(0.05)

    async def console(self, command, expect="", seconds=60):
        """Type a command, wait for a line that holds `expect`, and return the lines so far."""
        since = len(self.output)
        self._process.stdin.write(command.encode() + b"\n")
        await self._expect(expect, since, seconds)
        return self.output[since:]

    async def stop(self):
        if self._process:
            if self._process.returncode is None:
                self._process.kill()
            await self._process.wait()
            await self._reader
        (self.folder.parent / "console.txt").write_text("\n".join(self.output))
        shutil.rmtree(self.folder, ignore_errors=True)
