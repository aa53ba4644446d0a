"""Devices with keys, for the rig. Each is polled as a host polls it, and reports in key order."""

from functools import partial

from slapbox.input.keys import Device, Report
from slapbox.input.source import Reading
from slapbox.timing import MS, NEVER, US

LATENCY = (20 * US, 300 * US)  # from a poll to the kernel's stamp


class FakeUsb:
    name, trouble = "USB", ""

    def __init__(self, rig):
        self.rig, self.reports = rig, []

    def plug(self, layout="pad", port="usb-1", ms=8, model=None):
        device = Device(port, model or layout, f"Fake {layout}", layout, int(ms * MS))
        gadget = Gadget(self, device)
        gadget.tell("plugged")
        return gadget

    def fds(self):
        return []

    def reflex(self, seats):
        return None

    def read(self, unsettled):
        reports, self.reports = self.reports, []
        return Reading([], {}, [], reports)

    def light(self, seats):
        pass

    def attend(self, now, needs):
        return NEVER

    def close(self):
        pass


class Gadget:
    def __init__(self, usb, device):
        self.device, self._usb, self._rig = device, usb, usb.rig
        self._phase = self._rig.rng.randrange(device.resolution)
        self._polls = {}

    def tell(self, what, key=""):
        self._usb.reports.append(Report(self._rig.now, self.device, what, key))
        self._rig.wait(0)

    def press(self, key, after=0, lasts=60):
        """Line up a press, `after` ms from now. Returns the poll that will find it."""
        start = self._rig.now + int(after * MS)
        for at, what in ((start, "down"), (start + int(lasts * MS), "up")):
            poll = at + (self._phase - at) % self.device.resolution
            if poll not in self._polls:
                self._polls[poll] = []
                self._rig.at(poll + self._rig.rng.randint(*LATENCY), partial(self._report, poll))
            self._polls[poll].append((key, what))
        return start + (self._phase - start) % self.device.resolution

    def tap(self, *keys):
        for key in keys:
            self.press(key)
            self._rig.wait(200)

    def hold(self, key, ms=1100):
        self.press(key, lasts=ms)
        self._rig.wait(ms + 60)

    def _report(self, poll):
        for key, what in sorted(self._polls.pop(poll)):
            self._usb.reports.append(Report(self._rig.now, self.device, what, key))
