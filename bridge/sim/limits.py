"""What the two platforms allow."""

from collections.abc import Mapping
from dataclasses import dataclass

CHAT_BYTES = 1023
CHAT_LINES, CHAT_SECONDS = 200, 10
"""For all of one owner's objects: in open chat, and to each listener."""
FLOATING_TEXT_BYTES = 254
TEXT_BOX_BYTES = 250
DIALOG_BYTES = 511
BUTTON_BYTES = 24
BUTTONS = 12
EVENT_QUEUE = 64
LISTENS = 65
PRIMS = 256
PRIM_SIZE = (0.01, 64.0)
LINK_DISTANCE = 54.0
WHISPER, SAY, SHOUT = 10.0, 20.0, 100.0
REPLY_BYTES, MAX_REPLY_BYTES = 2048, 16384
SCRIPT_MEMORY = 64 * 1024
OPENSIM_HEAP = 1024 * 1024
# The estimate is rough, so it must stay well under the real limit.
MEMORY_BUDGET = 54 * 1024
LOOP_TURNS = 1_000_000


class Breach(Exception):
    """A script went past a limit of the platform, or called what the simulation lacks."""


@dataclass(frozen=True)
class Flavour:
    name: str
    sim_channel: str
    event_gap: float
    least_timer: float
    linkset_data_bytes: int
    http_timeout: float
    throttle_seconds: float
    """A throttle on HTTP ends after this long with no request."""
    last_http_flag: int
    http_threads: int | None
    refused_status: int
    sleeps: Mapping[str, float]

    @property
    def opensim(self) -> bool:
        return self.name == "opensim"


SLEEPS = {
    "llDialog": 1.0,
    "llTextBox": 1.0,
    "llRequestSimulatorData": 1.0,
    "llInstantMessage": 2.0,
    "llLoadURL": 0.1,
    "llGetNotecardLine": 0.1,
    "llGetNumberOfNotecardLines": 0.1,
    "llCreateLink": 0.1,
    "llRemoteLoadScriptPin": 3.0,
    "llSetLinkPrimitiveParams": 0.2,
    "llSetPrimitiveParams": 0.2,
}

FLAVOURS = {
    "sl": Flavour(
        name="sl",
        sim_channel="Second Life Server",
        event_gap=1 / 45,
        least_timer=1 / 45,
        linkset_data_bytes=128 * 1024,
        http_timeout=60.0,
        throttle_seconds=40.0,
        last_http_flag=9,
        http_threads=None,
        refused_status=502,
        sleeps=SLEEPS,
    ),
    "opensim": Flavour(
        name="opensim",
        sim_channel="OpenSim",
        event_gap=0.001,
        least_timer=0.1,
        linkset_data_bytes=32 * 1024,
        http_timeout=30.0,
        throttle_seconds=1.0,
        last_http_flag=6,
        http_threads=8,
        refused_status=499,
        sleeps=SLEEPS | {"llLoadURL": 1.0, "llCreateLink": 1.0},
    ),
}


def whole(text: str) -> str:
    """Text as it leaves a script: halves of a UTF-16 pair joined, and a lone half replaced."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def fit(what: str, text: str, limit: int) -> str:
    """Refuse text that the platform would cut or reject."""
    text = whole(text)
    if (size := len(text.encode())) > limit:
        raise Breach(f"{what} of {size} bytes is over the limit of {limit}: {text[:60]!r}")
    return text


def cut(text: str, limit: int) -> str:
    return text.encode()[:limit].decode(errors="ignore")
