"""The kinds of card. Their names and how many there are of each come from the cards file."""

BLOCKS = (
    "coin",
    "two_coins",
    "mushroom",
    "red_shell",
    "life_mushroom",
    "green_shell",
    "empty_block",
    "super_star",
    "fire_flower",
    "ice_flower",
    "bullet_bill",
)
POWER_UPS = ("one_up", "warp_pipe", "goomba", "thwomp", "bob_omb")
CARDS = BLOCKS + POWER_UPS

COINS = {"coin": 1, "two_coins": 2}
KEPT_BLOCKS = (*COINS, "life_mushroom", "green_shell")

HIDDEN = "?"
"""What a view has in place of a face-down block or a secret vote."""
