"""An emulated Pi 3 with a TV and an OLED. It stands in for the firmware, which QEMU skips."""

import json
import os
import re
import socket
import subprocess
import time

from PIL import Image

from tests import references
from tests.fakes.oled import Controller
from tests.pi.card import run

PATIENCE = 120  # seconds
WIDTH, HEIGHT = references.TV_SIZE
# QEMU has no vc4, and resets at once if the watchdog is touched.
NOT_EMULATED = "modprobe.blacklist=vc4,bcm2835_wdt"
# A core spins until the kernel starts it. With more than the host has, that adds over a minute.
CORES = min(len(os.sched_getaffinity(0)), 4)


def eventually(check, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := check()):
        assert time.monotonic() < deadline, f"waited {patience} s for {what}"
        time.sleep(0.2)
    return found


def _as_the_firmware_leaves_it(tree):
    screen = "/framebuffer@3c100000"
    run("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")  # to free the UART for the tests
    run("fdtput", "-c", tree, screen)
    for kind, name, *values in (
        ("s", "compatible", "simple-framebuffer"),
        ("s", "format", "r5g6b5"),
        ("u", "reg", 0x3C100000, WIDTH * HEIGHT * 2),
        ("u", "width", WIDTH),
        ("u", "height", HEIGHT),
        ("u", "stride", WIDTH * 2),
    ):
        run("fdtput", "-t", kind, tree, screen, name, *values)


def _connect(path):
    link = socket.socket(socket.AF_UNIX)
    eventually(lambda: link.connect_ex(str(path)) == 0, "QEMU to start", 30)
    return link


class Pi:
    """Switched on when made. Leaving its `with` pulls the plug."""

    def __init__(self, card, extra=""):
        self._folder = folder = card.path.parent
        config = card.read("config.txt").decode()
        kernel = re.search(r"(?m)^kernel=(\S+)", config)[1]
        initrd = re.search(r"(?m)^initramfs (\S+)", config)[1]
        tree = "bcm2837-rpi-3-b.dtb"
        for name in (kernel, initrd, tree):
            (folder / name).write_bytes(card.read(name))
        _as_the_firmware_leaves_it(folder / tree)
        cmdline = card.read("cmdline.txt").decode().splitlines()[0]
        (folder / "i2c.log").write_text("")
        self._trace, self._unread, self._oled = (folder / "i2c.log").open(), "", Controller()
        options = f"""-M raspi3b -kernel {kernel} -initrd {initrd} -dtb {tree} -nic none
            -drive file={card.path.name},format=raw,if=sd -display none -no-reboot
            -global bcm283x.enabled-cpus={CORES}
            -global bcm2835-fb.xres={WIDTH} -global bcm2835-fb.yres={HEIGHT}
            -device ssd0303,bus=i2c-bus.1,address=0x3c -trace i2c_send -trace i2c_event -D i2c.log
            -serial unix:uart,server,nowait -qmp unix:qmp,server,nowait"""
        self.switched_on = time.monotonic()
        with (folder / "qemu.log").open("w") as log:
            command = ["qemu-system-aarch64", *options.split(), "-append"]
            command.append(f"{cmdline} {NOT_EMULATED} nr_cpus={CORES} {extra}")
            self._qemu = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stderr=log)
        self.uart = _connect(folder / "uart")
        self._qmp = _connect(folder / "qmp").makefile("rw")
        self._ask("qmp_capabilities")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()
        self._trace.close()
        self.uart.close()

    def cut_power(self):
        self._qemu.kill()
        self._qemu.wait()

    @property
    def age(self):
        return time.monotonic() - self.switched_on

    def _ask(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._qmp, flush=True)
        while "return" not in (answer := json.loads(self._qmp.readline())):
            assert "error" not in answer, answer
        return answer["return"]

    def cores(self):
        """Where each is, for telling a frozen emulator from a frozen game."""
        registers = self._ask("human-monitor-command", **{"command-line": "info registers -a"})
        return re.findall(r"PC=\w+", registers)

    def tv(self):
        self._ask("screendump", filename="tv.ppm")
        with Image.open(self._folder / "tv.ppm") as image:
            return image.copy()

    def oled(self):
        *writes, self._unread = (self._unread + self._trace.read()).split("finish(")
        for write in writes:
            if sent := bytes.fromhex("".join(re.findall(r"0x3c\) data:0x(..)", write))):
                self._oled.write(sent[0] == 0x40, sent[1:])
        return self._oled.image()

    def screens(self):
        return self.tv().reduce(references.TV_SHRINK), self.oled()

    def wait_for_reference(self, name):
        stored = references.stored("upright", name), references.stored("oled", name)
        eventually(lambda: alike(self.screens(), stored), f"{name} on both screens", 60)


def alike_on_tv(picture, other):
    """Both are shrunk as the references are."""
    return references.strays(picture, other) <= references.STRAYS


def alike(screens, others):
    (tv, oled), (other_tv, other_oled) = screens, others
    return alike_on_tv(tv, other_tv) and references.strays(oled, other_oled) == 0
