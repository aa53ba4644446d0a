"""Keeps each screen showing the newest scene, and copes with it coming and going."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Protocol

from slapbox.party.scene import Scene
from slapbox.runtime.workers import Job, Workers

TRIES = 3  # before a screen that was working counts as lost
CHECK_EVERY = 1.0  # seconds, while a picture stands still


class Painter(Protocol):
    """Draws scenes on one device. A missing device is an OSError."""

    def open(self) -> None: ...

    def show(self, scene: Scene, now: int) -> None: ...

    def prepare(self, scene: Scene) -> None:
        """Do now whatever will make showing this scene quick."""

    def check(self) -> None:
        """Raise OSError if what was shown can no longer be seen."""

    def warm_up(self) -> Iterator[object]:
        """Small jobs for idle moments, so that no card is slower to prepare than another."""

    def close(self) -> None: ...


class Screen:
    """A painter on its own worker, which skips to the newest scene."""

    def __init__(self, name: str, painter: Painter, workers: Workers, lag: int = 0) -> None:
        self.name = name
        self.lag = lag  # from when a picture is drawn until it can be seen
        self.attached: bool | None = None  # None until the first try
        self.on_shown: Callable[[int, int], object] = lambda reveal, at: None
        self._painter, self._workers = painter, workers
        self._worker = workers.worker(name)
        self._is_open = False
        self._wanted: Scene | None = None
        self._drawn: Scene | None = None
        self._chores: Iterator[object] = iter(())

    def show(self, scene: Scene) -> None:
        self._wanted = scene
        if self.attached is not False:
            self._worker.submit(self._paint)

    def show_at_once(self, scene: Scene) -> None:
        """For the first frame, which should not wait for the rest of the box to load."""
        self._wanted = scene
        self._paint(chores=False)

    def get_ready(self, scene: Scene) -> None:
        """Draw a first frame, but do not show it, while the rest of the box loads."""

        def prepare() -> None:
            with suppress(OSError):  # it is reported when the frame is shown
                self._open()
                self._painter.prepare(scene)

        self._worker.submit(prepare)

    def once_caught_up(self, answer: Job) -> None:
        """Have the loop run this when all that was asked for so far has been drawn."""
        self._worker.submit(partial(self._workers.answer, answer))

    def retry(self) -> None:
        if not self._worker.backlog:
            self._worker.submit(self._paint)

    def close(self) -> None:
        self._wanted = None
        self._worker.submit(self._painter.close)
        self._worker.finish()

    def _paint(self, chores: bool = True) -> None:
        scene, before = self._wanted, self._drawn
        if scene is None or not self._draw(scene):
            return
        if before is None or scene.reveal != before.reveal:
            self._workers.answer(partial(self.on_shown, scene.reveal, self._workers.clock.now()))
        self._found(True, "attached")
        if scene.light != "off":
            self._worker.when_idle(CHECK_EVERY, self._paint)
        if coming := scene.revealed():
            if scene is not before:
                self._painter.prepare(coming)
        elif chores and not scene.racing:  # a slap would have to wait for the interpreter
            for _ in self._chores:
                if self._wanted is not scene:
                    break

    def _draw(self, scene: Scene) -> bool:
        """After a glitch on the bus, or a change of driver, opening again is all it takes."""
        for _ in range(TRIES if self._is_open else 1):
            try:
                if not self._is_open:
                    self._open()
                if scene is self._drawn:
                    self._painter.check()
                else:
                    self._painter.show(scene, self._workers.clock.now())
            except OSError as error:
                self._is_open, self._drawn, why = False, None, str(error)
            else:
                self._drawn = scene
                return True
        self._found(False, f"missing ({why})")
        return False

    def _open(self) -> None:
        self._painter.open()
        self._is_open, self._chores = True, self._painter.warm_up()

    def _found(self, attached: bool, news: str) -> None:
        if attached != self.attached:
            if not attached or self.attached is not None:
                print(f"{self.name}: {news}", file=sys.stderr)
            self.attached = attached
            self._workers.clock.wake()
