"""Where the records live."""

import os
from pathlib import Path

BOX_STATE = Path("/var/lib/slapbox")
MOUNTS = Path("/proc/mounts")


def own_directory(named: Path | None) -> Path:
    """For playing. The service is given the box's directory; anyone else has their own."""
    if named:
        return named
    from platformdirs import user_state_path

    return user_state_path("slapbox", appauthor=False)


def directory_to_read(named: Path | None) -> Path:
    return BOX_STATE if not named and BOX_STATE.is_dir() else own_directory(named)


def is_fleeting(directory: Path) -> bool:
    """Whether writes here succeed but vanish at power-off, as under an overlay root."""
    mounts = [line.split()[1:3] for line in MOUNTS.read_text(errors="replace").splitlines()]
    real = Path(os.path.realpath(directory))
    above = [
        (len(point), n, kind)
        for n, (point, kind) in enumerate(mounts)
        if real.is_relative_to(point)
    ]
    return max(above, default=(0, 0, ""))[2] in ("overlay", "tmpfs")
