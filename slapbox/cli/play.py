"""slapbox play: the box on a real GPIO header.

Imports wait until they are needed, so that the OLED lights before the rest has loaded.
"""

import gc
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any, TextIO

from slapbox.cli.flags import Flags, on_stop_signals
from slapbox.config.settings import Display, Settings
from slapbox.config.user_files import BadInput
from slapbox.devices import chip, systemd
from slapbox.devices.clock import SystemClock
from slapbox.party.scene import AttractPage, Scene
from slapbox.runtime import attach
from slapbox.runtime.screens import Screen
from slapbox.runtime.workers import SWITCH_INTERVAL, Workers

PRIORITY = 10  # real-time, but below the 50 of the kernel threads that queue edges


def _check(flags: Flags) -> tuple[Settings, str]:
    settings = flags.settings()
    return settings, attach.free_header(settings)


def _examine(flags: Flags) -> Iterable[tuple[str, str, str]]:
    from slapbox.cli.doctor import examine

    return examine(flags.config)


def play(flags: Flags, display: Display | None) -> int:
    workers = Workers(SystemClock())
    on_stop_signals(lambda number: sys.exit(_exit_status(number)))
    try:
        settings, path = _check(flags)
    except (BadInput, chip.GpioFault):
        if not systemd.supervised():
            raise
        from slapbox.cli.fault_screen import until_it_works

        settings, path = until_it_works(lambda: _check(flags), workers, flags.config)
    gc.disable()  # until all is loaded, since none of that is garbage
    log = flags.open_log()
    display = display or settings.screens.display
    with ExitStack() as undo:  # in case we are stopped before the loop takes over
        factory = attach.header(path) if attach.oled_needs_pins(settings) else None
        title = Scene(AttractPage("title"))
        screens = attach.oled(settings, display, workers, factory)
        for screen in screens:
            undo.callback(screen.close)
            screen.show_at_once(title)
        for screen in attach.hdmi(settings, display, workers):
            undo.callback(screen.close)
            screen.get_ready(title)
            screens.append(screen)
        return _run(flags, settings, workers, factory or attach.header(path), screens, log, undo)


def _run(
    flags: Flags,
    settings: Settings,
    workers: Workers,
    factory: Any,
    screens: list[Screen],
    log: TextIO | None,
    undo: ExitStack,
) -> int:
    from slapbox.party.stage import Go
    from slapbox.records.place import is_fleeting, own_directory
    from slapbox.runtime.build import Saving, build_box, real_buttons

    directory = own_directory(flags.state)
    box = build_box(
        settings,
        workers,
        real_buttons(factory, settings),
        flags.opening(settings),
        screens=screens,
        saving=Saving(directory, fleeting=is_fleeting(directory)),
        log=log,
        recording=flags.open_recording(),
        instruments=lambda audible: attach.instruments(settings, audible),
        examine=lambda: _examine(flags),
    )
    on_stop_signals(box.stop)
    undo.pop_all()
    _put_the_loop_first()
    box.run()
    if box.party.ended is Go.POWER_OFF and systemd.supervised():
        return systemd.POWER_OFF
    return _exit_status(box.stopped_by) or int(box.failed)


def _put_the_loop_first() -> None:
    """For quick lamps on a busy machine."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.freeze()  # or each full collection walks every module, perhaps in mid-race
    gc.enable()
    with suppress(PermissionError):  # the unit allows it; this thread alone changes
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(PRIORITY))


def _exit_status(signal_number: int) -> int:
    return systemd.STAY_STOPPED if signal_number == signal.SIGINT and systemd.supervised() else 0
