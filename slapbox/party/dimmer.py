"""Dims the screens, and then blanks them, when nobody is there."""

from collections.abc import Callable
from functools import partial

from slapbox.party.scene import Light
from slapbox.timing import Timers


class Dimmer:
    """How bright the screens are. They dim halfway to blanking."""

    def __init__(self, timers: Timers, blank_after: int, may_blank: Callable[[], bool]) -> None:
        self.light: Light = "on"
        self._timers, self._blank_after, self._may_blank = timers, blank_after, may_blank

    def brighten(self, now: int) -> None:
        self.light = "on"
        self._timers.set("dim", now + self._blank_after // 2, partial(self._darken, "dim"))
        self._timers.set("blank", now + self._blank_after, partial(self._darken, "off"))

    def _darken(self, light: Light) -> None:
        if self._may_blank():
            self.light = light
