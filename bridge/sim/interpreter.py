"""One running script: its event queue, timer, listens and sleeps."""

import copy
import types
from collections import deque
from collections.abc import Coroutine, Generator
from functools import partial
from typing import Any, NamedTuple, Self

from bridge.sim import limits
from bridge.sim.clock import Timeline
from bridge.sim.compiler import HOST, Program, StateChange
from bridge.sim.events import Listen, Reset, Touch
from bridge.sim.language import NULL_KEY, MathError
from bridge.sim.limits import Breach
from bridge.sim.memory import Memory


class Event(NamedTuple):
    name: str
    arguments: tuple[Any, ...] = ()
    touch: Touch | None = None


class Interpreter:
    def __init__(self, time: Timeline, name: str, program: Program) -> None:
        self._time, self.name, self._program = time, name, program
        self.memory = Memory(self._program.code_size)
        self.server_errors: deque[float] = deque(maxlen=5)
        self._life = self._timer = self._turns = 0
        self._locals: dict[str, Any] = {}
        self._free_at = 0.0
        self.chatter = (0.0, 0)  # when this second of public chat began, and its lines
        self.event = Event("")
        self.reset()

    def reset(self) -> None:
        self.stop()
        self.alive = True
        self._instance = self._program.build()
        setattr(self._instance, HOST, self)
        self.state = "default"
        self.listens: dict[int, Listen] = {}
        self.last_listen = 0
        self.interval = 0.0
        self.started = self._time.now
        self.permissions, self.permissions_key = 0, NULL_KEY
        if self._program.missing:
            self._fail(f"the simulation lacks {', '.join(self._program.missing)}")
        else:
            self.post("state_entry")

    def stop(self) -> None:
        self.alive = self._awake = False
        self._life += 1
        self._timer += 1
        self._queue: deque[Event] = deque()
        self._running: Coroutine[Any, Any, None] | None = None

    def saved(self) -> Self:
        """How it stands now, for `resume_from`. The copy does not run."""
        twin = copy.copy(self)
        twin._instance, twin.listens = copy.copy(self._instance), dict(self.listens)
        return twin

    def resume_from(self, other: Self) -> None:
        """Carry on as `other` stood between events, as a rezzed object's script does."""
        self._queue.clear()
        vars(self._instance).update(other.globals)
        self.state, self.listens = other.state, dict(other.listens)
        self.last_listen = other.last_listen
        self.set_timer(other.interval)

    @property
    def globals(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self._instance).items() if name != HOST}

    def post(self, name: str, *arguments: Any, touch: Touch | None = None) -> None:
        if not self.alive or not hasattr(self._instance, f"e{self.state}{name}"):
            return
        if len(self._queue) >= limits.EVENT_QUEUE:
            self._fail(f"{name} overflows the queue of {limits.EVENT_QUEUE} events")
            return
        self._queue.append(Event(name, arguments, touch))
        if not self._awake:
            self._wake(max(self._free_at, self._time.now))

    def set_timer(self, interval: float) -> None:
        self._timer += 1
        self.interval = interval
        self._queue = deque(event for event in self._queue if event.name != "timer")
        if interval > 0:
            self._wind()

    def _wind(self) -> None:
        delay = max(self.interval, self._time.flavour.least_timer)
        self._time.at(delay, partial(self._tick, self._timer))

    def _tick(self, timer: int) -> None:
        if timer == self._timer:
            self._wind()
            if all(event.name != "timer" for event in self._queue):
                self.post("timer")

    @types.coroutine
    def sleep_after(self, function: str, result: Any) -> Generator[float, None, Any]:
        """The platform's forced sleep, or else the one that the function returned."""
        seconds = self._time.flavour.sleeps.get(function, result)
        if seconds > 0:
            yield seconds
            self._turns = 0
        return result

    def keep(self, local: str, value: Any) -> None:
        if len(value) >= len(self._locals.get(local, "")):
            self._locals[local] = value

    def turn(self) -> None:
        self._turns += 1
        if self._turns > limits.LOOP_TURNS:
            raise Breach(f"a loop ran {limits.LOOP_TURNS:,} times without a sleep")

    def _wake(self, when: float) -> None:
        self._awake = True
        self._time.agenda.at(when, partial(self._step, self._life))

    def _step(self, life: int) -> None:
        if life != self._life:
            return
        now = self._time.now
        if now < self._time.up_at:
            self._wake(self._time.up_at)
            return
        if self._running is None:
            if not self._queue:
                self._awake = False
                return
            self._running = self._handle(self._queue.popleft())
        try:
            self._wake(now + self._running.send(None))
        except StopIteration:
            self._running, self._awake = None, False
            self._free_at = now + self._time.flavour.event_gap
            if self._queue:
                self._wake(self._free_at)
        except Reset:
            self._free_at = now + self._time.flavour.event_gap
            self.reset()
        except (Breach, MathError, RecursionError) as error:
            self.stop()
            raise Breach(f"{self}, in {self.event.name}: {error}") from error

    async def _handle(self, event: Event) -> None:
        self.event, self._turns, self._locals = event, 0, {}
        try:
            await getattr(self._instance, f"e{self.state}{event.name}")(*event.arguments)
        except StateChange as change:
            if change.new_state != self.state:
                if leave := getattr(self._instance, f"e{self.state}state_exit", None):
                    await leave()
                self.state = change.new_state
                self._queue.clear()
                self.listens.clear()
                self.post("state_entry")
        passing = (*event.arguments, *self._locals.values())
        used = self.memory.measure(vars(self._instance).values(), passing)
        if used > limits.MEMORY_BUDGET:
            raise Breach(
                f"memory is about {used} bytes ({self.memory.code} of code, "
                f"{self.memory.data} in globals), over {limits.MEMORY_BUDGET}"
            )

    def _fail(self, why: str) -> None:
        """Raise from the region's `run`, whoever caused it."""

        def fail() -> None:
            raise Breach(f"{self}: {why}")

        self.stop()
        self._time.at(0, fail)
