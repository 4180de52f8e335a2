"""A board's figures, to paste into a bug report. No name, key or address is among them."""

import platform
import statistics
from datetime import UTC, datetime
from importlib.metadata import version

from bridge.doctor.boards import Checkup

_SMALL_MEMORY = 4096


def bug_report(board: Checkup) -> str:
    info, health = board.info, board.health
    lines = [
        f"snl-bridge {version('snl-bridge')}, Python {platform.python_version()} on "
        + platform.system(),
        f"Board: {board.state}, last heard {_time(board.heard)}",
        f"Platform: {info.platform or 'unknown'} {info.version}".rstrip() + f", {info.rating}",
        f"Scripts: release {info.release or 'unknown'}",
        f"Prims: {info.prims}, of which {len(info.links)} are pieces",
        f"Land impact: {info.impact or 'unknown'}",
        f"Pictures: {len(info.textures)}. Sounds: {len(info.sounds)}. "
        f"Animations: {len(info.animations)}. HUD: {'yes' if info.hud else 'no'}",
        f"Free memory in bytes, {_time(health.measured) if health.measured else 'time unknown'}:",
        *(f"  {kind}: {free}{' (low)' * (free < _SMALL_MEMORY)}" for kind, free in info.scripts),
    ]
    if missing := info.missing_scripts():
        lines.append(f"  No answer from: {', '.join(missing)}")
    if trips := health.trips:
        lines.append(
            f"Round trips, the last {len(trips)}: median {statistics.median(trips):.0f} ms, "
            f"most {max(trips)} ms"
        )
    else:
        lines.append("Round trips: none reported")
    lines.append("Recent errors:" if health.errors else "Recent errors: none")
    return "\n".join([*lines, *(f"  {_time(at)}: {what}" for at, what in health.errors)])


def _time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"
