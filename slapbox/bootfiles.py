"""The installer's edits to the boot partition: python -m slapbox.bootfiles [un]install DIR"""

import os
import re
import sys
from pathlib import Path

from slapbox import settings as settings_file
from slapbox.devices.buzzer import overlay
from slapbox.reading import BadInput

TEMPLATE = Path(__file__).with_name("slapbox.toml")
BEGIN, END = b"# slapbox: install.sh rewrites from here", b"# slapbox: to here"
OUR_LINES = re.compile(re.escape(BEGIN) + rb".*?" + re.escape(END) + rb"\r?\n?", re.DOTALL)
NO_CURSOR = b"vt.global_cursor_default=0"


def _backup(path: Path) -> Path:
    return path.with_name(path.name + ".before-slapbox")


def _replace(path: Path, content: bytes) -> None:
    """Never leaves half a file, which would stop the Pi from booting."""
    partial = path.with_name(path.name + ".new")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def install(boot: Path) -> None:
    toml, config, cmdline = boot / "slapbox.toml", boot / "config.txt", boot / "cmdline.txt"
    if not toml.exists():
        _replace(toml, TEMPLATE.read_bytes())
    settings = settings_file.load(toml)
    for path in (config, cmdline):
        if not _backup(path).exists():
            _replace(_backup(path), path.read_bytes())
    options = ["[all]", "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
    options += ["dtparam=spi=on"] * (settings.screens.oled_bus == "spi")
    options += [overlay(settings.pins.buzzer)] * bool(settings.pins.buzzer)
    ours, text = b"\n".join([BEGIN, *map(str.encode, options), END, b""]), config.read_bytes()
    # In place if they are there already, since lines below them rely on their [all].
    text, found = OUR_LINES.subn(ours, text)
    _replace(config, text if found else text + b"\n" * (not text.endswith(b"\n")) + ours)
    if NO_CURSOR not in (words := cmdline.read_bytes().split()):
        _replace(cmdline, b" ".join([*words, NO_CURSOR]) + b"\n")


def uninstall(boot: Path) -> None:
    """Take out our own lines, and leave any later edits alone."""
    config, cmdline = boot / "config.txt", boot / "cmdline.txt"
    text = config.read_bytes()
    if found := OUR_LINES.search(text):
        after = text[found.end() :]
        _replace(config, text[: found.start()] + b"[all]\n" * bool(after.strip()) + after)
    if not (_backup(cmdline).exists() and NO_CURSOR in _backup(cmdline).read_bytes()):
        words = [word for word in cmdline.read_bytes().split() if word != NO_CURSOR]
        _replace(cmdline, b" ".join(words) + b"\n")


if __name__ == "__main__":
    try:
        {"install": install, "uninstall": uninstall}[sys.argv[1]](Path(sys.argv[2]))
    except (BadInput, OSError) as fault:
        sys.exit(f"install.sh: {fault}")
