"""Every device with keys, as it comes and goes."""

import select
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from inotify_simple import INotify, flags

from slapbox.devices.usb import node as nodes
from slapbox.devices.usb.gadget import Gadget
from slapbox.devices.usb.kinds import describe
from slapbox.input.keys import Report
from slapbox.input.signals import Button, Key, Seat
from slapbox.input.source import Needs, Reading
from slapbox.timing import NEVER


class UsbButtons:
    """An `InputSource`. It watches /dev, since udev's own news does not reach into the sandbox."""

    name = "USB"

    def __init__(
        self, fixed: Collection[str], encoders: Collection[str], interrupt: Callable[[], object]
    ) -> None:
        self.trouble = ""
        self._fixed, self._encoders, self._interrupt = fixed, encoders, interrupt
        self._gadgets: dict[int, Gadget] = {}  # by descriptor
        self._passed_over: set[tuple[Path, int]] = set()
        self._reports: list[Report] = []
        self._flipping = False
        self._seats: set[Seat] = set()
        self._keys: Mapping[Seat, Key] = {}
        self._watch = INotify()
        self._watch.add_watch(nodes.FOLDER.parent, flags.CREATE)  # the folder goes when empty
        self._changed = True

    def fds(self) -> list[int]:
        return [self._watch.fileno(), *self._gadgets]

    def reflex(self, seats: Iterable[Seat]) -> None:
        return None  # which key it was is not known until it is read

    def read(self, unsettled: Iterable[Button]) -> Reading:
        for fd in select.select(self.fds(), [], [], 0)[0]:
            if fd not in self._gadgets:
                self._watch.read(timeout=0)
                self._changed = True
                continue
            try:
                self._reports.extend(self._gadgets[fd].reports(self._flipping))
            except OSError:
                gadget = self._gadgets.pop(fd)
                gadget.close()
                self._reports.append(Report(time.monotonic_ns(), gadget.device, "unplugged"))
                self._changed = True  # its name may be another's already
        reports, self._reports = self._reports, []
        return Reading([], {}, [], reports)

    def light(self, seats: set[Seat]) -> None:
        self._seats = seats
        keys = [self._keys[seat] for seat in seats if seat in self._keys]
        for gadget in self._gadgets.values():
            gadget.light(keys)

    def attend(self, now: int, needs: Needs) -> int:
        self._flipping, self._keys = needs.flip_buttons, needs.keys
        if self._changed:
            self._changed = False
            self._look(now)
        self.light(self._seats)
        return now if self._reports else NEVER

    def close(self) -> None:
        self._watch.close()
        while self._gadgets:
            self._gadgets.popitem()[1].close()

    def _look(self, now: int) -> None:
        with suppress(FileNotFoundError):
            # A new device is not ours to open until udev has changed its group.
            self._watch.add_watch(nodes.FOLDER, flags.CREATE | flags.ATTRIB)
        ours = {gadget.node.path for gadget in self._gadgets.values()}
        for path in nodes.node_paths():
            try:
                identity = path, path.stat().st_ctime_ns
                if path not in ours and identity not in self._passed_over:
                    self._passed_over |= set() if self._open(path, now) else {identity}
            except OSError:
                continue
            except nodes.NoLibrary:
                self.trouble = "USB needs libevdev2"

    def _open(self, path: Path, now: int) -> bool:
        with ExitStack() as undo:
            node = nodes.Node(path)
            undo.callback(node.close)
            ports = [gadget.device.port for gadget in self._gadgets.values()]
            if device := describe(node.facts, self._encoders, ports):
                self._gadgets[node.fileno()] = Gadget(node, device, self._fixed, self._interrupt)
                self._reports.append(Report(now, device, "plugged"))
                undo.pop_all()
            return bool(device)
