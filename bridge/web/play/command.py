"""A command from a page, and which of its outputs are for that page alone."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from bridge.commands import dispatch
from bridge.commands.context import Context
from bridge.commands.outputs import (
    Link,
    LookAround,
    Menu,
    Outputs,
    Tell,
    TextBox,
)
from bridge.commands.request import Request, split
from bridge.games.rules import Refused
from bridge.store.move_log import MoveRow
from bridge.tables.table import Table
from bridge.text.fit import clean
from bridge.web.play.visitor import Closed, Visitor

MAX_LINE = 200

_CONSOLE_WORDS = ("gr", "pause", "resume")

Reply = Tell | Menu | TextBox | Link


class Sent(BaseModel):
    """A line, and what the page was showing when it was sent."""

    line: str = Field(max_length=MAX_LINE)
    question: int = 0
    """That of the menu which the line came from."""
    shown: int = 0
    pause: float = 0


@dataclass
class PageCommand:
    visitor: Visitor
    sent: Sent
    present: bool
    replies: list[Reply] = field(default_factory=list)
    moved: bool = False

    def run(self, ctx: Context) -> Outputs:
        """Yields what the rest of the table should see, and keeps the replies."""
        table, sent = ctx.table, self.sent
        self.replies = []
        try:
            page = self.visitor.page(table, ctx.now)
        except Closed:
            return
        who, (word, text) = table.party.known(page.who.avatar) or page.who, split(clean(sent.line))
        if page.kind == "console" and word not in _CONSOLE_WORDS:
            why = ctx.reader(who.avatar).explain(Refused("console_only_runs"))
            self.replies.append(Tell(who.avatar, why, refused=True))
            return
        request = Request(
            who,
            word,
            text,
            "page",
            sent.question,
            early=sent.shown != table.asked,
            overtaken=sent.pause != table.pause.latest,
            present=self.present and who.avatar not in table.party.absent,
        )
        before = _last_move(table)
        outputs = list(dispatch.run(ctx, request))
        self.moved = _last_move(table) != before
        for output in outputs:
            if isinstance(output, LookAround) and word == "gr":
                yield output._replace(then=None)  # A longer list would open as a dialog in-world.
            elif isinstance(output, Reply) and output.to == who.avatar and self._is_reply(output):
                self.replies.append(output)
            else:
                yield output

    def _is_reply(self, output: Reply) -> bool:
        """What a move tells its sender may be a secret, which is for their seat and no console."""
        return not self.moved or isinstance(output, Menu | TextBox)


def _last_move(table: Table) -> MoveRow | None:
    return table.match.log[-1] if table.match else None
