"""The time in nanoseconds, and a way to sleep until something happens."""

import select
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from slapbox.input.source import Reflex

LONGEST_SLEEP = 3600.0


class Clock(Protocol):
    """What the loop tells the time by, and sleeps on."""

    def now(self) -> int: ...

    def sleep(self, until: int, fds: Sequence[int], reflexes: Sequence[Reflex] = ()) -> None:
        """If any descriptors stir, the reflexes hear which before anything else is done."""

    def wake(self) -> None:
        """End the current or next sleep. Safe from other threads and signal handlers."""


class SystemClock:
    """CLOCK_MONOTONIC, which is also what the kernel stamps edges with."""

    def __init__(self) -> None:
        self._bell, self._rope = socket.socketpair()
        self._rope.setblocking(False)

    def now(self) -> int:
        return time.monotonic_ns()

    def sleep(self, until: int, fds: Sequence[int], reflexes: Sequence[Reflex] = ()) -> None:
        seconds = min(max(until - self.now(), 0) / 1e9, LONGEST_SLEEP)
        bell = self._bell.fileno()
        # select, since poll and epoll round a timeout up to whole milliseconds
        stirred, _, _ = select.select([*fds, bell], [], [], seconds)
        if rung := bell in stirred:
            stirred.remove(bell)
        for reflex in reflexes if stirred else ():
            reflex(stirred)
        if rung:
            self._bell.recv(4096)

    def wake(self) -> None:
        with suppress(BlockingIOError):  # then it is ringing already
            self._rope.send(b"!")


class VirtualClock:
    """Sleeps take no time."""

    def __init__(self, now: int = 0) -> None:
        self.time = now
        self.woken = False

    def now(self) -> int:
        return self.time

    def sleep(self, until: int, fds: Sequence[int], reflexes: Sequence[Reflex] = ()) -> None:
        if not self.woken:
            self.time = max(self.time, until)
        self.woken = False

    def wake(self) -> None:
        self.woken = True
