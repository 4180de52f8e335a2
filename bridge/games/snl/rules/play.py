"""One command being played out, and the few acts that every rule is made of."""

from bridge.games.rules import NO_SEAT, Playing, Seat
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.rules.state import Ask, State, Step


class Play(Playing[Setup, State]):
    __slots__ = ()

    def then(self, *steps: Step) -> None:
        """Do these in order, before whatever was already waiting."""
        self.state.todo += steps[::-1]

    def ask(self, ask: Ask) -> None:
        self.state.ask = ask
        self.state.asked += 1

    def hold(self, about: str, other: Seat = NO_SEAT) -> None:
        self.ask(Ask("hold", NO_SEAT, about, other))

    def let_it_be_read(self) -> None:
        if self.setup.options.step_seconds:
            self.hold("step")

    def threaten(self, hazard: str, seats: list[Seat]) -> None:
        self.then(*[Step("hazard", seat, hazard) for seat in seats])

    def exposed(self) -> list[Seat]:
        """Everyone who is not on a star, in turn order."""
        players, stars = self.state.players, self.setup.board.stars
        return [seat for seat in self.state.order if players[seat].space not in stars]

    def move(self, seat: Seat, space: int, by: str) -> None:
        state = self.state
        player = state.players[seat]
        start, player.space = player.space, space
        self.tell("moved", seat, by=by, start=start, end=space)
        if space == start:
            return
        player.setbacks += space < start and by not in ("correction", "return")
        player.ladders += by == "ladder"
        if by == "slide":
            player.longest_slide = max(player.longest_slide, start - space)
        if state.poses:
            self.leave_pose(seat)
        if seat in state.offer:
            state.offer.remove(seat)
        elif state.offer and seat == state.mover:
            state.offer.clear()

    def leave_pose(self, seat: Seat) -> None:
        if pose := self.state.pose_of(seat):
            pose.seats.remove(seat)
            over = len(pose.seats) < 2
            if over:
                self.state.poses.remove(pose)
            for freed in (seat, *pose.seats) if over else (seat,):
                self.state.players[freed].staying = False
            self.tell("unposed", seat, others=list(pose.seats), over=over)
