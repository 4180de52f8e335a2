"""How to put the kit in-world, for the kit's own text file and for the host's page."""

import textwrap
from collections.abc import Sequence
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from bridge import sounds
from bridge.kit.scripts import BOARD_PRIMS, DIALOG_COPIES, HUD_PRIMS

ARCHIVE = "snl-bridge.oar"
IMPORT = "snl-board.oxp"
UPLOAD_PRICE = 10
"""In L$, for a sound or a picture of 1,024 px, on a basic account."""
_MONO = "Each script must be LSL, compiled as Mono: New Script may make Lua."
_BOARD_SCRIPTS = (
    "snl-link, snl-ears, snl-people, snl-show, snl-pieces, snl-poses, snl-setup, snl-dialog"
)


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


def sections(address: str, textures: Sequence[str], side: float, sheet: str) -> list[Section]:
    """`textures` are those that the venue plays with, its usual one first."""
    pictures, noises = len(textures) + 1, len(sounds.NAMES)
    imported = [
        f"Have {IMPORT} on the computer that runs your viewer.",
        "In Firestorm, choose Build > Upload > Import Linkset and open that file. Tick Upload, "
        "press Import, and leave the window open until it has finished. The board is the small "
        "box 5 m before you, and the HUD is 3 m above it.",
        "Take the HUD, and drag it from your inventory into the board's Content tab. Move the "
        "board to the middle of your floor.",
        "Touch the board, and paste the pairing link from your host's page. It lays itself out.",
        "Each player touches it and presses Join.",
        "Touch it and press Start game. It tells each player when to roll.",
    ]
    board = [
        "Right-click the ground, choose Build, and click to make a box. In its Content tab press "
        "New Script. Open that, replace all of its text with snl-build, and press Save.",
        "Right-click the box and choose Take Copy. Drag the copy from your inventory into the "
        "box's Content tab. All other prims are made from it.",
        f"Make a new script in the same way for each of {_BOARD_SCRIPTS} and snl-hud. Their names "
        "and their order don't matter.",
        f"Upload the pictures {textures[0]}.png and {sheet}.png (Build > Upload > Image), keep "
        "their names, and drag them into the Content tab. The second gives the pieces their "
        "faces, and brings the die and the scoreboard.",
        "Close the build window and touch the box. It asks for permission to link, and so does a "
        "second box above it: say yes to both. Within two minutes they are a board and a HUD.",
        "Take the HUD, and drag it from your inventory into the board's Content tab. The board "
        "then offers one to each player. If you will give boards away, first tick Modify, Copy "
        "and Transfer for the next owner of the HUD and of its script.",
        "Touch the board, and paste the pairing link from your host's page. It lays itself out.",
    ]
    extras = [
        "Sounds, for a board that you built: upload any of the kit's .wav files (Build > Upload > "
        "Sound), keep their names, and put them in the board's Content tab. You can mute "
        "them under More.",
        "More poses: drop animations into the board's Content tab, and give each its kind on the "
        "Game page. Name a pair alike, such as Waltz lead and Waltz follow.",
        "A pose stand: one box with the script snl-pose-stand and your own animations, each named "
        "after the pose that it is for. It seats one, so make two.",
        'A prize: put an object that you can copy and give away, with "token" in its name, in '
        "the board's Content tab. Each winner gets one.",
        "Think twice before you link furniture to the board. In Second Life the pieces put the "
        "whole object on the newer land impact count, which can be much higher for sculpts and "
        "toruses. Furniture works unlinked too.",
    ]
    renew = [
        "Rez a new board: import it as above, or get a fresh copy from whoever gave you yours.",
        "On the Boards page, press Renew under the old board. Touch the new board, and paste that "
        "link. It takes over the table, and the old board stops.",
        "It names the animations, pictures and prizes that only the old board holds. Copy those "
        "over, and delete the old board. In a pose stand, replace the text of snl-pose-stand.",
    ]
    by_hand = [
        f'Make {BOARD_PRIMS} boxes, each named "Object". Select them all and press Ctrl+L to '
        "link them. The box that you select last is the root, which grows into the board.",
        f"Give the root the two pictures, and the scripts {_BOARD_SCRIPTS}. Paste that last one "
        f"{DIALOG_COPIES} times. Then touch it, and paste the pairing link.",
        f"For the HUD, link {HUD_PRIMS} boxes and give the root snl-hud. Name the object SNL HUD, "
        "take it, and put it in the board's Content tab.",
        "If you have a board of your own, or few prims to spare: put the board's scripts in a "
        "single box and skip the pictures. It acts as a referee, and tells players where to stand.",
    ]
    opensim = [
        f"Copy {ARCHIVE} to the region's bin folder, and type this in its console, with your "
        "avatar's name. Never leave out --merge: without it, all else in the region is deleted.\n"
        f'load oar --merge --default-user "Your Name" {ARCHIVE}',
        "If the bridge is on that computer or its network, add this line under [Network] in "
        f"OpenSim.ini, and restart the region.\n{allow_line(address)}",
        "Find the board at 128, 128, 25 and move it where you like. Touch it, and paste the "
        "pairing link from your host's page.",
        "The board holds the HUD, and offers it. A spare HUD and a pose stand are beside it.",
    ]
    return [
        Section(
            "import",
            "Import the board",
            f"In Second Life this costs L${(pictures + noises) * UPLOAD_PRICE} at most, to upload "
            f"{pictures} pictures and {noises} sounds. You need the Firestorm viewer, a clear "
            f"floor {side:g} m square, and land that runs your scripts and lets them rez. The "
            f"board takes {BOARD_PRIMS} prims, and the HUD {HUD_PRIMS} more until you take it.",
            imported,
        ),
        Section(
            "renew",
            "Renew an older board",
            "A new board takes over from it, with your venue's players, games and settings.",
            renew,
        ),
        Section(
            "board",
            "Or build the board, in any viewer",
            f"You need the same land, and L${2 * UPLOAD_PRICE} for two pictures. {_MONO}",
            board,
        ),
        Section("extras", "Extras", f"You can play without any of these. {_MONO}", extras),
        Section(
            "opensim",
            "OpenSimulator: load it ready built",
            "If you have the region's console, there is nothing to build.",
            opensim,
        ),
        Section(
            "hand", "Or build it by hand", f"Use this where scripts may not rez. {_MONO}", by_hand
        ),
    ]


def as_text(address: str, parts: Sequence[Section]) -> str:
    blocks = [
        "THE SNL-BRIDGE KIT",
        f"{IMPORT} is all that Firestorm needs. The other files are for other ways. "
        "The scripts are in the folder scripts: open one, select all, and copy. The pictures are "
        "in the folder textures; those in textures/sharper may cost more to upload. The sounds "
        "are in the folder sounds.",
        f"Your host's page is at {address}/host"
        if address
        else "Your host's page is at the link that snl-bridge serve prints.",
    ]
    blocks = [_wrap(block) for block in blocks]
    for section in parts:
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
