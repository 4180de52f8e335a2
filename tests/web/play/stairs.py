"""Level Up! played on a page's staircase."""

LIT = "#page:not(.stale) :is(.stairs, .hand) .can"

# All in one go, since a bot's move between two clicks may put the light out.
_CLICKS = """([lit, chances]) => chances.some((chance) => {
    const nodes = document.querySelectorAll(lit), node = nodes[Math.floor(chance * nodes.length)];
    const isLast = Boolean(node?.dataset.do);
    node?.click();
    return isLast;
})"""


async def play_on_board(page, chance):
    """Click what is lit until that makes a move. Returns whether it did."""
    return await page.evaluate(_CLICKS, [LIT, [chance.random() for _ in range(3)]])
