"""Buttons and lamps on GPIO pins. Edges are read raw, with the kernel's stamps."""

import select
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gpiozero import InputDevice

from slapbox.devices.lamps import Lamps
from slapbox.input.durations import CALM
from slapbox.input.signals import Button, Edge, Seat
from slapbox.input.source import Needs, Reading, Reflex
from slapbox.timing import NEVER

REST = CALM // 2  # a chattering line is switched off this long, to spare the processor


class Polarity(NamedTuple):
    """The pins that differ from the usual: a button closes to ground, and a lamp lights on high."""

    normally_closed: Collection[int] = ()
    active_high: Collection[int] = ()
    active_low: Collection[int] = ()


USUAL = Polarity()


class Wire:
    """One button on its pin."""

    def __init__(
        self, button: Button, pin: int, factory: Any, edges: deque[Edge], polarity: Polarity
    ) -> None:
        to_ground = pin not in polarity.active_high
        self._pressed_level = to_ground == (pin in polarity.normally_closed)
        self.device = InputDevice(pin, pull_up=to_ground, pin_factory=factory)
        self.pin = self.device.pin
        self._button, self._edges = button, edges
        self.pin.when_changed = self._changed  # held weakly, so this object must live on

    @property
    def down(self) -> bool:
        return bool(self.pin.state) == self._pressed_level

    def _changed(self, ticks: int, state: bool) -> None:
        self._edges.append((ticks, self._button, bool(state) == self._pressed_level))


class GpioButtons:
    """An `InputSource` on a gpiozero pin factory: the real header's, or mock pins."""

    name = "GPIO"

    def __init__(
        self,
        factory: Any,
        buttons: Mapping[Button, int],
        lamps: Sequence[int],
        polarity: Polarity = USUAL,
    ) -> None:
        self.trouble = ""
        self._factory, self._polarity = factory, polarity
        self._wires: dict[Button, Wire] = {}
        self._edges: deque[Edge] = deque()
        self._unread: set[Button] = set()
        self._stirred: set[Button] = set()
        self._resting: dict[Button, int] = {}
        self._flip_pins = {button: pin for button, pin in buttons.items() if button.kind == "flip"}
        self._flipping = False
        self._connect({button: pin for button, pin in buttons.items() if button.kind != "flip"})
        self._lamps = Lamps(factory, lamps, polarity.active_low)

    def fds(self) -> list[int]:
        return list(self._factory.fds())

    def reflex(self, seats: Iterable[Seat]) -> Reflex | None:
        wires = {seat: self._wires.get(Button("big", seat)) for seat in seats}
        lights = {
            wire.pin.fd: light
            for seat, wire in wires.items()
            if wire and wire.pin.fd is not None and (light := self._lamps.reflex(seat))
        }
        if not lights:
            return None
        queue = select.epoll()  # which keeps the order of arrival, and is quicker than the stamps
        for fd in self.fds():
            queue.register(fd, select.EPOLLIN)

        def light_the_first(stirred: list[int]) -> None:
            if len(stirred) > 1:
                stirred = [fd for fd, _ in queue.poll(0, 1)]
            if stirred and stirred[0] in lights:
                lights[stirred[0]]()

        return light_the_first

    def read(self, unsettled: Iterable[Button]) -> Reading:
        self._factory.dispatch()
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        self._stirred = {button for _, button, _ in edges}
        reading = Reading(edges, {}, [])
        for button in self._stirred.union(unsettled, self._unread):
            wire = self._wires.get(button)
            reading.levels[button] = bool(wire and wire.down)
            if wire and wire.pin.overflowed:
                wire.pin.overflowed = False
                reading.overflowed.append(button)
        self._unread.clear()
        return reading

    def light(self, seats: set[Seat]) -> None:
        self._lamps.show(seats)

    def attend(self, now: int, needs: Needs) -> int:
        if needs.flip_buttons != self._flipping:
            self._take_flip_pins(needs.flip_buttons)
        for button in [button for button, until in self._resting.items() if until <= now]:
            del self._resting[button]
            self._listen(button, True)
        for button in self._stirred - self._resting.keys():
            if needs.faults.get(button) == "noisy":
                self._resting[button] = now + REST
                self._listen(button, False)
        return min(self._resting.values(), default=NEVER)

    def close(self) -> None:
        self._lamps.close()
        self._disconnect(list(self._wires))

    def _take_flip_pins(self, wanted: bool) -> None:
        """Only while they are wanted, since the SPI driver may hold them."""
        self._flipping, self.trouble = wanted, ""
        self._disconnect(self._flip_pins)
        try:
            self._connect(self._flip_pins if wanted else {})
        except OSError:
            self.trouble = "Flip pins are in use"

    def _connect(self, pins: Mapping[Button, int]) -> None:
        for button, pin in pins.items():
            self._wires[button] = Wire(button, pin, self._factory, self._edges, self._polarity)
            self._unread.add(button)

    def _disconnect(self, buttons: Iterable[Button]) -> None:
        for button in buttons:
            if button in self._wires:
                self._wires.pop(button).device.close()

    def _listen(self, button: Button, on: bool) -> None:
        if button in self._wires:
            self._wires[button].pin.edges = "both" if on else "none"
