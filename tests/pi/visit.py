"""The tests' way into a running Pi. It changes the kernel's command line, and not the system."""

import json
import time
from base64 import b64encode

from tests.pi.card import PROJECT
from tests.pi.emulator import PATIENCE, Pi

SEED = 1
QUICK_MATCH = '[game]\nflips = "auto"\npace = "fast"\nflip_limit = 20\nbot_level = "easy"\n'
EVENTS = "/run/slapbox/events"
LOGGED = f"""[Service]
RuntimeDirectory=slapbox
RuntimeDirectoryPreserve=yes
TimeoutStartSec={PATIENCE}
ExecStart=
ExecStart=/opt/slapbox/current/bin/slapbox play --seed {SEED} --events {EVENTS}
"""
WAY_IN = (
    "systemd.debug_shell=ttyAMA0 systemd.set_credential_binary="
    f"systemd.unit-dropin.slapbox.service:{b64encode(LOGGED.encode()).decode()}"
)


class PowerCut(Exception):
    pass


class Visit(Pi):
    """A Pi with a shell on its UART, which can give way to a keyboard and the event log."""

    def __init__(self, card, cut_after=None, console=False):
        for file in ("tests/pi/keyboard.py", "tests/vm/guest/gadgets.py"):
            if (name := file.rpartition("/")[2]) not in card.names():
                card.write(name, (PROJECT / file).read_bytes())
        super().__init__(card, WAY_IN + " console=ttyAMA0 loglevel=1" * console)
        self.cut_after, self.events, self._heard, self._has_shell = cut_after, [], b"", False
        self.uart.settimeout(0.02)

    def hear(self, mark):
        deadline = time.monotonic() + PATIENCE
        while mark not in self._heard:
            assert time.monotonic() < deadline, f"no {mark}: see uart.log\n{self.cores()}"
            if self.cut_after is not None and self.age > self.cut_after:
                self.cut_power()
                raise PowerCut
            try:
                more = self.uart.recv(4096)
            except TimeoutError:
                continue
            assert more, "the Pi has switched off"
            self._heard += more
            with (self._folder / "uart.log").open("ab") as log:
                log.write(more)
        before, _, self._heard = self._heard.partition(mark)
        return before.decode(errors="replace").replace("\r", "")

    def _type(self, line):
        self.uart.sendall(line.encode() + b"\n")

    def sh(self, command):
        if not self._has_shell:
            self.hear(b"# ")
            self._type("stty -echo; set +o emacs; PS1=; export SYSTEMD_PAGER= TERM=dumb")
            self._has_shell = True
        self._type(f"echo BE''GIN; {command}; echo E''ND$?")
        self.hear(b"BEGIN\r\n")
        output, status = self.hear(b"END"), self.hear(b"\n")
        assert status == "0", f"{command}: {output}"
        return output

    def wait_for_report(self):
        self.sh("systemctl is-system-running --wait")

    def plug_in_keyboard(self):
        """There is no shell after this."""
        self.sh(f"modprobe uinput; until test -s {EVENTS}; do sleep 0.5; done")
        follow = f"dmesg -W -l emerg,alert,crit,err & tail -n +1 -f {EVENTS} &"
        self._type(f"{follow} python3 -B /boot/firmware/keyboard.py")
        self.next("plugged")

    def press(self, letter, seconds=0.07):
        self._type(f"{letter} {seconds}")

    def next(self, *kinds):
        while True:
            line = self.hear(b"\n")
            assert "Traceback" not in line, "the keyboard has failed: see uart.log"
            if line.startswith("{"):
                self.events.append(event := json.loads(line) | {"heard": self.age})
                assert len(self.all("ready")) == 1, "the game has started again"
                if event["event"] in kinds:
                    return event

    def all(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def start(self):
        """Seat 1 joins and starts a match, or resumes one, or asks for another."""
        if self.all("match-over"):
            time.sleep(3.5)  # the cheering
            self.press("a")
        else:
            self.press("a", 1.3)
            if self.next("join", "countdown")["event"] == "join":
                self.press("a", 1.3)

    def play_out(self, letters, react=lambda: time.sleep(0.25)):
        """The seats take turns to slap, so that a match is close."""
        slaps = 0
        while (event := self.next("card", "match-over"))["event"] == "card":
            if event["slappable"]:
                react()
                self.press(letters[slaps % len(letters)])
                slaps += 1
        return event
