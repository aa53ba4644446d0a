"""When the service cannot start, says why on the box's own screens. No pin is driven."""

import sys
from contextlib import suppress
from pathlib import Path

from slapbox.commands import attach
from slapbox.commands.request import on_stop_signals
from slapbox.devices import systemd
from slapbox.settings import Settings
from slapbox.table.scene import MessagePage, Scene
from slapbox.table.timing import MINUTE, SECOND
from slapbox.worker import Crew

LOOK_EVERY = 2 * SECOND
TRY_AGAIN_AFTER = MINUTE  # what held a pin may have let go


def _version(path: Path | None) -> object:
    with suppress(OSError):
        return path and (path.stat().st_mtime_ns, path.stat().st_size)
    return None


def complain(fault: str, path: Path | None, crew: Crew) -> int:
    """Returns once the file has changed, or a minute has passed, for systemd to start us again."""
    print(f"slapbox: {fault}", file=sys.stderr)
    text = fault.removeprefix(f"{path}: ")
    scene = Scene(MessagePage("Cannot start" if text == fault else "Fix slapbox.toml", text))
    screens = attach.oled(Settings(), "auto", crew) + attach.hdmi(Settings(), "auto", crew)
    clock, version = crew.clock, _version(path)
    on_stop_signals(lambda: sys.exit(0))
    systemd.notify("READY=1")
    until = clock.now() + TRY_AGAIN_AFTER
    try:
        while clock.now() < until and _version(path) == version:
            systemd.notify("WATCHDOG=1")
            for screen in screens:
                screen.show(scene)
                screen.retry()
            clock.sleep(clock.now() + LOOK_EVERY, [])
    finally:
        for screen in screens:
            screen.close()
    return 2
