"""The files that a venue may bring: its board and its poses."""

from importlib.resources import files

from bridge.games.designer import Designer
from bridge.games.game import FileKind, Sorter
from bridge.games.snl import balance
from bridge.games.snl.files import plan
from bridge.games.snl.files.board import KINDS, read_board
from bridge.games.snl.files.poses import UNSORTED, listing, menus, open_poses, with_kinds


def _shipped(name: str) -> str:
    return (files(__name__) / "shipped" / f"{name}.toml").read_text(encoding="utf-8")


BOARD = FileKind(
    "board",
    "Board",
    "TOML, or a spreadsheet (.xlsx, .ods or CSV) with the columns space, kind, target, label. "
    f"The kinds are {', '.join(KINDS)}. Only a ladder or a slide has a target.",
    {name: _shipped(name) for name in ("classic", "deluxe", "masquerade")},
    read=read_board,
    may_be_sheet=True,
    designer=Designer(plan.plan_of, plan.review, plan.choices, balance.in_brief),
)
POSES = FileKind(
    "poses",
    "Poses",
    "TOML, or a spreadsheet (.xlsx, .ods or CSV) with the columns name, kind, spaces. "
    "An AVsitter AVpos notecard works too.",
    {"gentle": _shipped("poses"), "furniture": _shipped("furniture")},
    listing,
    open_poses,
    Sorter(
        menus,
        with_kinds,
        {
            UNSORTED: "Unsorted: only for players who opt in",
            "dance": "Dance: gentle, for everyone",
            "cuddle": "Cuddle: gentle, for everyone",
            "gentle": "Other gentle poses, for everyone",
            "acrobatic": "Acrobatic: only for players who opt in",
            "adult": "Adult: only for players who opt in",
            "none": "Leave these out",
        },
        "A notecard does not say what kind each pose is. Choose one for each menu. The poses are "
        "then written out as a list, in which you can give any of them another kind.",
    ),
    may_be_sheet=True,
)
