"""What a HUD, a pose stand or a page may say for someone.

Any attachment can copy a HUD's messages, and some are controlled by other people. So for a
player they only roll, pause, stop, refuse, leave or ask for a dialog, and never say yes.
"""

from bridge.commands import poses, questions
from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs, Tell
from bridge.commands.request import ROLLS, Request
from bridge.games.rules import Refused

FOR_PLAYERS = (*ROLLS, "pause", "stop", "refuse", "leave", "menu", "ask")
FOR_RUNNERS = ("gr", "resume")

_FROM_AFAR = frozenset(
    {
        *("pause", "resume", "stop", "refuse", "no", "leave", "afk", "unnamed", "forget"),
        *("menu", "choices", "help", "where", "effects", "order", "watch", "lang", "gr"),
        *("named", "standings", "seat", "season", "stats"),
    }
)
"""What says yes to nothing."""


def is_only_a_roll(menu: Menu) -> bool:
    """Whether a HUD can stand in for this menu. A roll of the venue's die has no button at all."""
    return all(choice.action in ROLLS for choice in menu.prompt.choices)


def may_send(ctx: Context, request: Request) -> bool:
    if request.word == "no":
        return poses.is_asked_to_pose(ctx, request.who.avatar)  # Any other no is a vote.
    if request.word in FOR_RUNNERS:
        return ctx.table.is_runner(request.who)
    return request.word in FOR_PLAYERS


def turn_down(ctx: Context, request: Request) -> Outputs:
    """Say why not. One who owes an answer gets its dialog again."""
    table, who = ctx.table, request.who
    reason = "runners_only" if request.word == "gr" else "not_through_hud"
    yield Tell(who.avatar, ctx.reader(who.avatar).explain(Refused(reason)), refused=True)
    if table.is_asked(who.avatar) and not table.paused:
        yield from questions.put(ctx, who.avatar)


def check_presence(request: Request) -> None:
    """A page can be open while its avatar has crashed, and must not answer yes for it then."""
    if not (request.present or request.word in _FROM_AFAR or request.line.startswith("poll no")):
        raise Refused("not_present")
