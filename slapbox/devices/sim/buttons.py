"""The keyboard, gamepads and encoders, as a window hears them.

SDL does not pass on the system's stamps, and the order within a batch of its events means nothing.
So the window looks every millisecond, and a press is known only to have come since the last look.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable

from slapbox.devices.clock import Clock
from slapbox.devices.sim.sdl import pygame
from slapbox.input.keys import HOMES, Device, Report
from slapbox.input.signals import Button, Seat
from slapbox.input.source import Needs, Reading
from slapbox.timing import MS, NEVER, SECOND

LOOK_EVERY = 0.001  # seconds
# SDL does not say how often a device is polled, so each is taken for one of the slowest.
RESOLUTION = 10 * MS + int(time.get_clock_info("monotonic").resolution * SECOND)
KEYBOARD = Device("keyboard", "keyboard", "Keyboard", "keyboard", RESOLUTION, guessed=True)


def key_name(label: str) -> str:
    """pygame's name for a key, as the kernel and the settings spell it."""
    return "KEY_" + label.replace("return", "enter").replace(" ", "").upper()


def _pad_button(device: Device, number: int, down: bool) -> list[Report]:
    name = f"BTN_TRIGGER_HAPPY{number}" if device.layout == "buzz" else f"BTN_{number}"
    in_the_game = device.layout == "pad" or name in HOMES["buzz"]
    return [Report(0, device, "down" if down else "up", name)] if in_the_game else []


class WindowButtons:
    """An `InputSource`. The window's thread calls `look`, and the loop's calls `read`."""

    name = "window"

    def __init__(self, clock: Clock, fixed_keys: Iterable[str] = (), hint: str = "") -> None:
        self.trouble = hint  # until the first press
        self.down: set[str] = set()  # of the keyboard's keys
        self._clock, self._clicked = clock, ""
        self._wanted = {*HOMES["keyboard"], *fixed_keys}
        self._pads: dict[int, tuple[pygame.joystick.JoystickType, Device]] = {}
        self._looked = clock.now()
        self._batches = deque([[Report(self._looked, KEYBOARD, "plugged")]])
        pygame.joystick.init()

    def look(
        self, key_at: Callable[[tuple[int, int]], str] = lambda place: ""
    ) -> list[pygame.Event]:
        """Report what has been pressed, and return every event. A click presses `key_at` it."""
        since, self._looked = self._looked, self._clock.now()
        events, now = pygame.event.get(), self._clock.now()
        news = [each for event in events for each in self._reports(event, key_at)]
        if news:
            self._batches.append([each._replace(at=now, late=now - since) for each in news])
            self._clock.wake()
        return events

    def fds(self) -> list[int]:
        return []

    def reflex(self, seats: Iterable[Seat]) -> None:
        return None

    def read(self, unsettled: Iterable[Button]) -> Reading:
        reports = [each for _ in range(len(self._batches)) for each in self._batches.popleft()]
        if any(report.what == "down" for report in reports):
            self.trouble = ""
        return Reading([], {}, [], reports)

    def light(self, seats: set[Seat]) -> None:
        """SDL has no way to a button's lamp."""

    def attend(self, now: int, needs: Needs) -> int:
        return NEVER

    def close(self) -> None:
        pass

    def _reports(
        self, event: pygame.Event, key_at: Callable[[tuple[int, int]], str]
    ) -> list[Report]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._key(pygame.key.name(event.key), event.type == pygame.KEYDOWN)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._clicked = key_at(event.pos)
                return self._key(self._clicked, True)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                clicked, self._clicked = self._clicked, ""
                return self._key(clicked, False)
            case pygame.JOYDEVICEADDED:
                return self._plug(event.device_index)
            case pygame.JOYDEVICEREMOVED if event.instance_id in self._pads:
                return [Report(0, self._pads.pop(event.instance_id)[1], "unplugged")]
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if event.instance_id in self._pads:
                device = self._pads[event.instance_id][1]
                return _pad_button(device, event.button + 1, event.type == pygame.JOYBUTTONDOWN)
        return []

    def _key(self, label: str, down: bool) -> list[Report]:
        if (name := key_name(label)) not in self._wanted:
            return []
        (self.down.add if down else self.down.discard)(label)
        return [Report(0, KEYBOARD, "down" if down else "up", name)]

    def _plug(self, index: int) -> list[Report]:
        try:
            pad = pygame.joystick.Joystick(index)  # it sends events only while this is kept
        except pygame.error:  # unplugged again already
            return []
        number, name = pad.get_instance_id(), pad.get_name()
        if number in self._pads:
            return []
        buzz = "buzz" in name.lower()
        device = Device(
            f"pad-{number}", pad.get_guid(), name, "buzz" if buzz else "pad", RESOLUTION, True
        )
        self._pads[number] = pad, device
        return [Report(0, device, "plugged")]
