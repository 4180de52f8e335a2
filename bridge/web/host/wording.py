"""Plain words for a game's options and themes. One that is not listed shows its label alone."""

from bridge.games.game import Value

THEMES = {
    "party": "Hearts and dances. It suits any region.",
    "classic": (
        "The house rules' own adult words. It needs an Adult region, and each player's yes "
        "as they join. In any other region a board uses party."
    ),
}

OPTIONS = {
    "turn_seconds": "How long a player has for each roll.",
    "answer_seconds": "How long a player has to answer a question.",
    "quick_start": "Everyone starts with no hearts (in classic, no clothing).",
    "roll_slides": "A player who lands on a slide rolls, and on an even number stays put.",
    "double_skip": "After a yes to a pull, both players skip two turns.",
    "refusal_penalty": "Turn it off, and a player who says no to a pose is not moved back.",
    "box_die": "Which die decides what a box does.",
    "box_four_rolls_again": "A 4 in a box gives another roll, instead of its usual effect.",
    "rotate_by": "Whose space you take when everyone rotates.",
}

CHOICES: dict[str, dict[Value, str]] = {
    "box_die": {12: "12 sides: every effect", 6: "6 sides: the first six effects"},
    "rotate_by": {"space": "Place on the board", "order": "Turn order"},
    "power_ups": {"block": "Opening a block", "star": "Only a Super Star", "turn": "Every move"},
}
