"""Tunes as samples, and an HDMI or USB sound card to play them on."""

import re
from array import array
from collections.abc import Sequence
from functools import cache
from math import sin, tau
from pathlib import Path

RATE = 22050
CARDS = Path("/proc/asound/cards")
DRIVERS = {"hdmi": "hdmi", "usb": "usb-audio"}


@cache
def samples(notes: Sequence[tuple[int, int]]) -> bytes:
    """Signed 16-bit mono: each note a soft bell, an octave below the piezo's pitch."""
    wave = array("h")
    for hertz, ms in notes:
        count, step = RATE * ms // 1000, tau * hertz / 2 / RATE
        for n in range(count):
            loudness = min(n / 60, 1) * (1 - n / count)
            wave.append(int(9000 * loudness * (sin(step * n) + sin(3 * step * n) / 4)))
    return wave.tobytes()


def find_card(kind: str) -> str:
    listed = CARDS.read_text() if CARDS.exists() else ""
    for name, driver in re.findall(r"^ *\d+ \[(\S+) *\]: (.*)", listed, re.MULTILINE):
        if DRIVERS[kind] in driver.lower():
            return str(name)
    raise OSError(f"no {kind.upper()} sound card: plug one in, or change sound.output")


class Speaker:
    def __init__(self, kind: str, card: str = "") -> None:
        self._kind, self._card = kind, card

    def play(self, notes: Sequence[tuple[int, int]]) -> None:
        import subprocess

        device = f"default:CARD={self._card or find_card(self._kind)}"
        command = ["aplay", "-q", "-D", device, "-t", "raw", "-f", "S16_LE", "-r", str(RATE)]
        try:
            subprocess.run(
                command, input=samples(notes), capture_output=True, timeout=5, check=True
            )
        except subprocess.SubprocessError as error:
            raise OSError(f"aplay could not play on {device}") from error
