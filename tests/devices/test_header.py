"""The Pi's pin factory, on a pretend libgpiod. It extends gpiozero through private names."""

import os
import struct
from types import SimpleNamespace

import pytest
from gpiozero import OutputDevice

from slapbox.devices.clock import SystemClock
from slapbox.devices.gpio import GpioButtons
from slapbox.devices.lamps import Lamps
from slapbox.devices.mock import StampedPin
from slapbox.input.signals import Button

gpiod = pytest.importorskip("gpiod")
from slapbox.devices.header import HeaderFactory, HeaderPin  # noqa: E402

RED = Button("big", 1)
Value, Type = gpiod.line.Value, gpiod.EdgeEvent.Type


class Request:
    """One requested line, as the kernel would keep it."""

    def __init__(self, config):
        self.fd, self._bell = os.pipe()
        self.value, self._events, self._sequence = Value.ACTIVE, [], 0
        self.reconfigure_lines(config)
        self.first = self.settings

    def reconfigure_lines(self, config):
        [self.settings] = config.values()

    def edge(self, at, kind, dropped=0):
        self._sequence += 1 + dropped
        self.value = Value.ACTIVE if kind is Type.RISING_EDGE else Value.INACTIVE
        event = SimpleNamespace(timestamp_ns=at, event_type=kind, line_seqno=self._sequence)
        self._events.append(event)
        os.write(self._bell, b"!")

    def read_edge_events(self, most):
        os.read(self.fd, most)
        events, self._events = self._events, []
        return events

    def get_value(self, number):
        return self.value

    def set_value(self, number, value):
        self.value = value

    def release(self):
        os.close(self.fd)
        os.close(self._bell)


@pytest.fixture
def header(monkeypatch):
    """The factory, and each line that it has requested, by GPIO number."""
    lines = {}

    def request_lines(path, config, consumer, event_buffer_size):
        [number] = config
        lines[number] = Request(config)
        return lines[number]

    monkeypatch.setattr(gpiod, "request_lines", request_lines)
    factory = HeaderFactory("no such chip")
    yield factory, lines
    factory.close()


@pytest.fixture
def red(header):
    factory, lines = header
    buttons = GpioButtons(factory, {RED: 17}, lamps=())
    yield buttons, lines[17]
    buttons.close()


def test_a_falling_edge_is_a_press_and_keeps_the_kernels_stamp(red):
    buttons, line = red
    assert (line.settings.bias, line.settings.edge_detection) == (
        gpiod.line.Bias.PULL_UP,
        gpiod.line.Edge.BOTH,
    )
    line.edge(123, Type.FALLING_EDGE)
    assert buttons.read([])[:3] == ([(123, RED, True)], {RED: True}, [])
    line.edge(456, Type.RISING_EDGE)
    assert buttons.read([])[:3] == ([(456, RED, False)], {RED: False}, [])


def test_a_gap_in_the_sequence_is_an_overflow_told_once(red):
    buttons, line = red
    line.edge(1, Type.FALLING_EDGE, dropped=1)
    assert buttons.read([]).overflowed == [RED]
    line.edge(2, Type.RISING_EDGE)
    assert buttons.read([]).overflowed == []


def test_a_resting_line_raises_no_interrupts(red):
    buttons, line = red
    buttons._listen(RED, False)
    assert line.settings.edge_detection is gpiod.line.Edge.NONE


def test_a_lamp_lights(header):
    factory, lines = header
    with OutputDevice(5, pin_factory=factory) as lamp:
        assert lines[5].settings.output_value is Value.INACTIVE
        lamp.off()
        assert lines[5].value is Value.INACTIVE
        lamp.on()
        assert lines[5].value is Value.ACTIVE


@pytest.mark.parametrize(
    ("active_low", "dark", "pull"),
    [((), Value.INACTIVE, "PULL_DOWN"), ((12,), Value.ACTIVE, "PULL_UP")],
)
def test_a_lamp_is_requested_dark_and_stays_dark_when_released(header, active_low, dark, pull):
    factory, lines = header
    lamps = Lamps(factory, [12], active_low)
    assert (lines[12].first.output_value, lines[12].first.bias.name) == (dark, pull)
    lamps.show({1})
    assert lines[12].value is not dark
    lamps.close()
    assert (lines[12].value, lines[12].settings.bias.name) == (dark, pull)


@pytest.mark.parametrize("ours", [HeaderPin, HeaderFactory, StampedPin])
def test_gpiozero_still_has_each_private_method_that_we_override(ours):
    private = {name for name, value in vars(ours).items() if name[0] == "_" and callable(value)}
    assert {name for name in private if not hasattr(ours.__base__, name)} <= {"_configure"}


@pytest.fixture
def race(header, monkeypatch):
    """Has these pins stir in turn, under a reflex for some seats. Gives the lamps that it lit."""
    (factory, lines), clock, calls = header, SystemClock(), []
    monkeypatch.setattr("fcntl.ioctl", lambda *given: calls.append(given))
    buttons = GpioButtons(factory, {RED: 17, Button("big", 2): 22}, lamps=(12, 13))

    def race(*pins, seats=(1, 2)):
        reflex = buttons.reflex(seats)
        for at, pin in enumerate(pins):
            lines[pin].edge(at, Type.FALLING_EDGE)
        clock.wake()  # a worker's answer at the same moment must not hold it up
        clock.sleep(0, buttons.fds(), [reflex])
        switch_on = 0xC010B40F, struct.pack("QQ", 1, 1)
        return [lamp for lamp in (12, 13) if (lines[lamp].fd, *switch_on) in calls]

    return race, buttons, lines


def test_a_lone_edge_lights_its_lamp_before_the_sleep_is_over(race):
    race, buttons, lines = race
    assert race(22) == [13]
    lines[13].value = Value.ACTIVE
    buttons.light(set())
    assert lines[13].value is Value.INACTIVE


@pytest.mark.parametrize(("pins", "lamp"), [((17, 22), 12), ((22, 17), 13)])
def test_of_two_edges_the_earlier_lights_its_lamp(race, pins, lamp):
    assert race[0](*pins) == [lamp]


def test_no_lamp_lights_if_the_earlier_edge_is_of_a_seat_that_must_wait(race):
    assert race[0](17, 22, seats=[2]) == []
