"""Buttons to ground, read as raw stamped edges. Debouncing is the table's business."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from gpiozero import InputDevice

Name = TypeVar("Name", bound=Hashable)


class Reading(NamedTuple, Generic[Name]):
    edges: list[tuple[int, Name, bool]]  # stamp, button, low
    levels: dict[Name, bool]
    overflowed: list[Name]


class Wire(Generic[Name]):
    def __init__(
        self, name: Name, pin: int, factory: Any, edges: deque[tuple[int, Name, bool]]
    ) -> None:
        self.device = InputDevice(pin, pull_up=True, pin_factory=factory)
        self.pin = self.device.pin
        self._name, self._edges = name, edges
        self.pin.when_changed = self._changed  # held weakly, so this object must live on

    def _changed(self, ticks: int, state: bool) -> None:
        self._edges.append((ticks, self._name, not state))


class Buttons(Generic[Name]):
    def __init__(self, factory: Any) -> None:
        self._factory = factory
        self._wires: dict[Name, Wire[Name]] = {}
        self._edges: deque[tuple[int, Name, bool]] = deque()
        self._unread: set[Name] = set()

    def connect(self, pins: Mapping[Name, int]) -> None:
        for name, pin in pins.items():
            self._wires[name] = Wire(name, pin, self._factory, self._edges)
            self._unread.add(name)

    def disconnect(self, names: Iterable[Name]) -> None:
        for name in names:
            if name in self._wires:
                self._wires.pop(name).device.close()

    def fds(self) -> list[int]:
        return list(self._factory.fds())

    def listen(self, name: Name, on: bool) -> None:
        if name in self._wires:
            self._wires[name].pin.edges = "both" if on else "none"

    def read(self, unsettled: Iterable[Name]) -> Reading[Name]:
        """Every pending edge, then the level of each line that is in doubt."""
        self._factory.dispatch()
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        stirred = {name for _, name, _ in edges}
        reading = Reading(edges, {}, [])
        for name in stirred.union(unsettled, self._unread):
            wire = self._wires.get(name)
            reading.levels[name] = bool(wire and not wire.pin.state)
            if wire and wire.pin.overflowed:
                wire.pin.overflowed = False
                reading.overflowed.append(name)
        self._unread.clear()
        return reading

    def close(self) -> None:
        self.disconnect(list(self._wires))
