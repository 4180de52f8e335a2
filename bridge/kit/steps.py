"""How to put the kit in-world, for the kit's own text file and for the host's page."""

import textwrap
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from bridge.inworld.layout import SHEET
from bridge.kit.scripts import BOARD_PRIMS, DIALOG_COPIES, HUD_PRIMS

ARCHIVE = "snl-bridge.oar"


class Section(NamedTuple):
    key: str
    title: str
    intro: str
    steps: list[str]
    """A step's second line, if it has one, is to be typed as it stands."""


def allow_line(address: str) -> str:
    """The line of OpenSim.ini that lets scripts call an address inside their own network."""
    parts = urlsplit(address or "http://127.0.0.1:8080")
    host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
    try:
        ip_address(host)
    except ValueError:
        host = "THE-BRIDGE'S-IP-ADDRESS"
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return f"OutboundDisallowForUserScriptsExcept = {host}:{port}"


def sections(address: str, texture: str, side: float) -> list[Section]:
    board = [
        "Right-click the ground, choose Build, and click to make a box. Hold Shift and drag one "
        f"of its arrows to copy it, until you have {BOARD_PRIMS}. To be quick, select several and "
        'copy them together. Leave each one named "Object".',
        "Select them all (hold Shift and click each) and press Ctrl+L to link them. The box that "
        "you select last is the root: it grows into the board, so pick one in the middle.",
        f"Upload the picture {texture}.png (Build > Upload > Image) and keep its name. Drag it "
        "from your inventory into the Content tab of the build window.",
        f"Do the same with {SHEET}.png. It gives the pieces their faces, and brings the die and "
        "the scoreboard. Without it the pieces are plain colours.",
        "In the same Content tab press New Script. Open it, replace all of its text with "
        "snl-link, and press Save.",
        "Do the same for snl-ears, snl-people, snl-show, snl-pieces and snl-setup, and then "
        f"{DIALOG_COPIES} times for snl-dialog. The scripts' names don't matter.",
        "Close the build window and touch the board. Paste the pairing link from your host's "
        "page. The boxes then arrange themselves.",
    ]
    extras = [
        "Sounds: upload any of the kit's .wav files (Build > Upload > Sound), keep their names, "
        "and put them in the board's Content tab. You can mute them under More.",
        f"The gamerunner's HUD: link {HUD_PRIMS} boxes as above and give them the script snl-hud. "
        "Take the object, right-click it in your inventory, and choose Attach to HUD > Top.",
        "A pose stand: one box with the script snl-pose-stand and your own animations, each named "
        "after a pose or a kind of pose. It seats one, so make two.",
        'A prize: put an object that you can copy and give away, with "token" in its name, in '
        "the board's Content tab. Each winner gets one.",
        "Think twice before you link furniture to the board. In Second Life the pieces put the "
        "whole object on the newer land impact count, which can be much higher for sculpts and "
        "toruses. Furniture works unlinked too.",
        "If you have a board of your own, or few prims to spare: put the board's scripts in a "
        "single box and skip the picture. It acts as a referee, and tells players where to stand.",
    ]
    opensim = [
        f"Copy {ARCHIVE} to the region's bin folder, and type this in its console, with your "
        "avatar's name. Never leave out --merge: without it, all else in the region is deleted.\n"
        f'load oar --merge --default-user "Your Name" {ARCHIVE}',
        "If the bridge is on that computer or its network, add this line under [Network] in "
        f"OpenSim.ini, and restart the region.\n{allow_line(address)}",
        "Find the board at 128, 128, 25 and move it where you like. Touch it, and paste the "
        "pairing link from your host's page.",
        "The HUD and a pose stand are beside the board. Take the HUD, and attach it to HUD > Top.",
    ]
    return [
        Section(
            "board",
            "Build the board",
            "In Second Life, or on any grid where you can build. You need a clear floor "
            f"{side:g} m square, room for {BOARD_PRIMS} prims, and land that runs your scripts.",
            board,
        ),
        Section("extras", "Extras", "You can play without any of these.", extras),
        Section(
            "opensim",
            "OpenSimulator: load it ready built",
            "If you have the region's console, there is nothing to build.",
            opensim,
        ),
    ]


def as_text(address: str, texture: str, side: float) -> str:
    blocks = [
        "THE SNL-BRIDGE KIT",
        "The scripts are in the folder scripts: open one, select all, and copy. The pictures are "
        "in the folder textures; those in textures/sharper may cost more to upload. The sounds "
        "are in the folder sounds.",
        f"Your host's page is at {address}/host"
        if address
        else "Your host's page is at the link that snl-bridge serve prints.",
    ]
    blocks = [_wrap(block) for block in blocks]
    for section in sections(address, texture, side):
        blocks += [f"\n{section.title.upper()}", _wrap(section.intro)]
        blocks += [_wrap(step, f"{n}. ") for n, step in enumerate(section.steps, 1)]
    return "\n\n".join(blocks) + "\n"


def _wrap(text: str, number: str = "") -> str:
    words, _, command = text.partition("\n")
    indent = " " * len(number)
    lines = textwrap.wrap(
        words,
        78,
        initial_indent=number,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join([*lines, "", f"{indent}    {command}"] if command else lines)
