"""Decides what "tonight" is, on a machine whose date may be wrong.

An evening ends after six hours without a match. Within one boot, the uptime measures that.
Across boots the date does, but only if it could be trusted both times: a Pi has no clock
battery, and after a week in a cupboard believes that no time has passed.
"""

import time
from pathlib import Path

from msgspec import Struct

GAP = 6 * 3600
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
DEVICE_TREE = Path("/proc/device-tree")
SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


class When(Struct, frozen=True):
    date: float
    trusted: bool
    boot: str = ""
    uptime: float = 0

    def same_evening(self, earlier: "When", resumed: bool) -> bool:
        if self.boot and self.boot == earlier.boot:
            return self.uptime - earlier.uptime < GAP
        if self.trusted and earlier.trusted:
            return 0 <= self.date - earlier.date < GAP
        return resumed  # the only sign left that this is the same party


def right_now() -> When:
    trusted = SYNCHRONISED.exists() or not DEVICE_TREE.exists()
    if not BOOT_ID.exists():
        return When(time.time(), trusted)
    return When(time.time(), trusted, BOOT_ID.read_text(), time.clock_gettime(time.CLOCK_BOOTTIME))
