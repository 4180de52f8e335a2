"""Bring what the board shows into line with the table. A new Display knows of nothing shown."""

from functools import cached_property

from bridge.games.rules import Entrant
from bridge.games.show import Piece, Pose, Stage
from bridge.inworld import hud, ops, playing, polls
from bridge.inworld.layout import Layout, texture_name
from bridge.inworld.room import Room
from bridge.tables.dice import SeededDice
from bridge.tables.people import Names
from bridge.text.fit import cut

TITLE_LIFT = 6


class Display:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.paused: bool | None = None
        """What the furniture was last told."""
        self._shown: dict[str, str] = {}
        self._basis: object = None
        self._poses: list[Pose] | None = None
        """With avatars in place of seats."""
        self._huds: dict[str, list[hud.Message]] = {}
        self._resting: list[Piece] = []
        self._lacking = 0
        room.prompted.clear()
        room.trails.clear()

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.room.link.facts, self.room.table.venue.settings.side)

    def refresh(self) -> None:
        room, table = self.room, self.room.table
        if not room.link.facts.scripts:
            return  # The board has not said yet what it is made of.
        basis = table.venue.changes, table.game.key, table.play and table.play.sitting.id
        if basis != self._basis:
            self._basis = basis
            self._furnish()
        self._show("watch", ops.watch(table.venue.settings.away_beyond, table.snapshot.party))
        self._show("title", ops.title(room.headline(), 0 if room.referee else TITLE_LIFT))
        self._tell_furniture()
        self._move_pieces()
        self._put_questions()
        polls.tend(room)
        self._fill_huds()

    def _show(self, what: str, operation: str) -> None:
        if self._shown.get(what) != operation:
            self._shown[what] = operation
            self.room.link.send(operation)

    def _furnish(self) -> None:
        """What changes only with the venue's settings or the game."""
        room, table = self.room, self.room.table
        settings, facts = table.venue.settings, room.link.facts
        self._show("words", ops.words(settings.channel, playing.words(room)))
        self._show("ignore", ops.ignore(list(table.venue.banned())))
        if self.layout.side != settings.side:
            del self.layout
        if room.referee:
            return
        setup = table.play.setup if table.play else table.next_setup()
        texture = texture_name(table.game.show.backdrop(setup, room.theme))
        held = next((name for name in facts.textures if name.lower() == texture), "")
        self._show("floor", self.layout.floor(held))
        if texture and not held and room.link.texture_asked != texture:
            room.link.texture_asked = texture
            text = f"For this board's picture, put the kit's texture {texture} in my contents."
            room.link.send(*ops.tell_owner(text))
        page = room.address(f"/t/{table.id}?prim") if settings.media else ""
        if page != room.link.media:
            room.link.media = page
            room.link.send_slow("media", self.layout.media(page))
        self._resting = [] if table.play else self._resting_pieces(setup)

    def _resting_pieces(self, setup: object) -> list[Piece]:
        """Between games: the pieces of a game just begun, but for the players' own."""
        game = self.room.table.game
        seats = [f"b{number + 1}" for number in range(game.players[0])]
        state, _ = game.rules.start(setup, [Entrant(seat) for seat in seats], SeededDice("", ""))
        stage = Stage(setup, game.rules.view(state, ""), Names({}), self.room.theme)
        return [piece for piece in game.show.pieces(stage) if piece.key not in seats]

    def _move_pieces(self) -> None:
        room, table = self.room, self.room.table
        pieces: list[Piece] = []
        if not room.referee:
            pieces = table.game.show.pieces(room.stage()) if table.play else self._resting
        room.link.send(*self.layout.update(pieces, room.trails))
        room.trails.clear()
        lacking = max(0, len(pieces) - len(room.link.facts.links))
        if lacking > self._lacking:
            room.tell_runners(
                f"For this game the board lacks {lacking} prims. Link that many plain ones to it."
            )
        self._lacking, room.lacks_prims = lacking, lacking > 0

    def _tell_furniture(self) -> None:
        room, play = self.room, self.room.table.play
        send = room.link.send
        poses = []
        for pose in play.game.show.poses(room.stage()) if play else ():
            people = (play.person(seat) for seat in pose.seats if play)
            poses.append(pose._replace(seats=tuple(who.avatar for who in people if who)))
        if self._poses is None:
            send(*ops.furniture("clear"))
            self._poses = []
        posing = {avatar for pose in poses for avatar in pose.seats}
        for pose in self._poses:
            if ended := [avatar for avatar in pose.seats if avatar not in posing]:
                send(*ops.furniture("end", ",".join(ended), str(pose.space)))
        for pose in poses:
            if pose not in self._poses:
                what = str(pose.space), cut(pose.name, 63), cut(pose.kind, 63)
                send(*ops.furniture("pose", ",".join(pose.seats), *what))
        self._poses = poses
        if self.paused != room.table.paused:
            self.paused = room.table.paused
            send(*ops.furniture("pause" if self.paused else "resume"))

    def _put_questions(self) -> None:
        room, table = self.room, self.room.table
        question = None if table.paused else table.question()
        for seat in question.seats if question else ():
            who = table.game_on().person(seat)
            if who and who.avatar not in room.prompted:
                room.put_question(who.avatar, seat)

    def _fill_huds(self) -> None:
        room, huds = self.room, self.room.link.huds
        for avatar in room.hud_asked:
            self._huds.pop(avatar, None)
        for avatar in room.hud_asked | huds.keys():
            if avatar in huds and room.table.is_runner(huds[avatar]):
                messages, old = hud.for_runner(room), self._huds.get(avatar, [])
                self._huds[avatar] = messages
            else:
                messages, old = hud.for_others(), []
                huds.pop(avatar, None)
                self._huds.pop(avatar, None)
            room.link.send(
                *(ops.hud(avatar, *message) for message in messages if message not in old)
            )
        room.hud_asked.clear()
