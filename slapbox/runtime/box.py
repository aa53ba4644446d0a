"""The one event loop. The Pi, the simulators, the demo and the tests all run it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from slapbox.devices import systemd
from slapbox.displays.lamps import LampShow
from slapbox.games.timeline import Stamped
from slapbox.input.source import InputSource, Needs, read_all
from slapbox.party.party import Party
from slapbox.party.scene import Scene
from slapbox.runtime.lockstep import Lockstep
from slapbox.runtime.outlets import LineFile
from slapbox.runtime.screens import Screen
from slapbox.runtime.workers import Workers
from slapbox.timing import NEVER, SECOND

if TYPE_CHECKING:
    from slapbox.runtime.keeper import Keeper
    from slapbox.runtime.recording import Recorder

RETRY = SECOND


class Outlet(Protocol):
    """Somewhere that events go, such as the log."""

    def hear(self, events: list[Stamped]) -> None: ...

    def close(self) -> None: ...


class Box:
    """Carries presses to the party, and its scene, lamps and events to whatever shows them."""

    def __init__(
        self,
        party: Party,
        workers: Workers,
        sources: Sequence[InputSource],
        screens: Sequence[Screen] = (),
        outlets: Sequence[Outlet] = (),
        keeper: "Keeper | None" = None,
        animate: bool = True,
        recorder: "Recorder | None" = None,
    ) -> None:
        self.party = party
        self.scene: Scene | None = None
        self.stopping = self.crashed = False
        self.stopped_by = 0
        self._animate = animate and bool(screens)
        self._workers, self._clock = workers, workers.clock
        self.sources, self.outlets = sources, outlets
        self._screens, self._keeper, self._recorder = screens, keeper, recorder
        self._lamp_show = LampShow()
        self._had_a_screen = False
        self._changes = -1
        self._next_frame = self._next_retry = NEVER
        self._heartbeat = systemd.heartbeat()
        self._next_heartbeat = 0 if self._heartbeat else NEVER
        self._lockstep = Lockstep(screens, party.shown)

    @property
    def running(self) -> bool:
        return not (self.stopping or self.party.ended)

    @property
    def failed(self) -> bool:
        """Whether it crashed, or could not write a file that it was asked for."""
        files = (*self.outlets, self._recorder and self._recorder.file)
        return self.crashed or any(isinstance(each, LineFile) and each.failed for each in files)

    def stop(self, signal_number: int = 0) -> None:
        """Safe from other threads and signal handlers."""
        self.stopping, self.stopped_by = True, signal_number
        self._clock.wake()

    def run(self) -> None:
        try:
            systemd.notify("READY=1")
            deadline = self.step()
            while self.running:
                self._sleep(deadline)
                deadline = self.step()
        except Exception:
            self.crashed = True
            raise
        finally:
            self.close()

    def step(self) -> int:
        """Handle all that has happened, and return when something is next due."""
        party = self.party
        self._workers.hold_back(True)
        self._workers.run_answers()
        now = self._clock.now()
        self._lockstep.keep_up(now)
        reading = read_all(self.sources, party.switches.unsettled)
        events = party.advance(now, *reading)
        racing = party.open_race.seats
        if racing or party.changes != self._changes or now >= self._lamp_show.deadline:
            lit = self._lamp_show.lit(now, events, party.lit())  # first: it is urgent
            for source in self.sources:
                source.light(lit)
        confirming = party.switches.horizon != NEVER
        self._workers.hold_back(confirming)
        if party.changes != self._changes or now >= self._next_frame:
            self._changes = party.changes
            self._draw(now)
            if self._keeper:
                self._keeper.collect()
        for outlet in self.outlets if events else ():
            outlet.hear(events)
        if self._recorder:
            self._recorder.note(now, reading, events, party)
        self._mind_screens(now)
        next_chore = self._mind_sources(now)
        if self._heartbeat and now >= self._next_heartbeat:
            systemd.notify("WATCHDOG=1")
            self._next_heartbeat = now + self._heartbeat
        if party.changes != self._changes:
            return now
        due = (self._lamp_show.deadline, self._next_frame, self._next_retry, self._next_heartbeat)
        return min(party.deadline, *due, next_chore, self._lockstep.deadline)

    def close(self) -> None:
        self.stopping = True
        self._workers.hold_back(False)
        for part in (*self.sources, *self._screens, *self.outlets, self._recorder, self._keeper):
            if part:
                part.close()

    def _sleep(self, deadline: int) -> None:
        fds, poised = [fd for each in self.sources for fd in each.fds()], self.party.poised()
        reflexes = [reflex for each in self.sources if (reflex := each.reflex(poised))]
        self._clock.sleep(deadline, fds, reflexes)

    def _draw(self, now: int) -> None:
        scene = self.party.scene(now)
        if not self._animate:
            scene = replace(scene, motion=1)
        self._next_frame = self.party.next_frame(now) if self._animate else NEVER
        if scene != self.scene:
            self.scene = scene
            self._lockstep.show(scene, now)

    def _mind_screens(self, now: int) -> None:
        missing = [screen for screen in self._screens if screen.attached is False]
        self._had_a_screen |= any(screen.attached for screen in self._screens)
        self.party.set_blind(self._had_a_screen and len(missing) == len(self._screens))
        if not missing or (self.scene and self.scene.light == "off"):
            self._next_retry = NEVER
        elif self._next_retry == NEVER:
            self._next_retry = now + RETRY
        elif now >= self._next_retry:
            self._next_retry = now + RETRY
            for screen in missing:
                screen.retry()

    def _mind_sources(self, now: int) -> int:
        party, due = self.party, NEVER
        needs = Needs(party.wants_flip_buttons, party.faults, party.room.plugboard.keys)
        for source in self.sources:
            due = min(due, source.attend(now, needs))
            party.warn(source.name, source.trouble)
        return due
