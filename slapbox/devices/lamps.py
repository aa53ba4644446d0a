"""The lamps in the buttons, numbered from 1."""

from collections.abc import Sequence
from typing import Any

from gpiozero import OutputDevice


class Lamps:
    def __init__(self, factory: Any, pins: Sequence[int]) -> None:
        self._lamps = {n: OutputDevice(pin, pin_factory=factory) for n, pin in enumerate(pins, 1)}
        self._lit: set[int] = set()

    def show(self, lit: set[int]) -> None:
        for number in (*(self._lit - lit), *(lit - self._lit)):
            if number in self._lamps:
                self._lamps[number].value = number in lit
        self._lit = lit

    def close(self) -> None:
        self.show(set())
        for lamp in self._lamps.values():
            lamp.close()
