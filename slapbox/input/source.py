"""What the loop asks of anything that has buttons. It knows nothing else of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from slapbox.input.gestures import Fault
from slapbox.input.keys import Report
from slapbox.input.signals import Button, Edge, Key, Seat

Reflex = Callable[[list[int]], None]  # told which descriptors have just woken the loop


class Reading(NamedTuple):
    """What some buttons have done since they were last read."""

    edges: list[Edge]
    levels: dict[Button, bool]  # whether each is down, for those in doubt
    overflowed: list[Button]  # some of their edges were lost
    reports: Sequence[Report] = ()  # from devices with keys, which state their resolution


class Needs(NamedTuple):
    """What the party wants of its buttons just now."""

    flip_buttons: bool
    faults: Mapping[Button, Fault]
    keys: Mapping[Seat, Key]  # whose lamps are those seats' lamps


class InputSource(Protocol):
    """One kind of button, with any lamps that it has."""

    name: str
    trouble: str  # a line for the screens, or nothing

    def fds(self) -> list[int]:
        """The loop wakes when one of these can be read."""

    def reflex(self, seats: Iterable[Seat]) -> Reflex | None:
        """How to light the lamp of the first of these seats to stir, if that can be done."""

    def read(self, unsettled: Iterable[Button]) -> Reading:
        """Every pending edge, and then the level of each button that is in doubt."""

    def light(self, seats: set[Seat]) -> None: ...

    def attend(self, now: int, needs: Needs) -> int:
        """Do whatever is not urgent, and return when to be asked again at the latest."""

    def close(self) -> None: ...


def read_all(sources: Sequence[InputSource], unsettled: Iterable[Button]) -> Reading:
    whole = sources[0].read(unsettled)
    for source in sources[1:]:
        edges, levels, overflowed, reports = source.read(unsettled)
        whole.edges.extend(edges)
        whole.levels.update({b: down or whole.levels.get(b, False) for b, down in levels.items()})
        whole.overflowed.extend(overflowed)
        if reports:
            whole = whole._replace(reports=[*whole.reports, *reports])
    return whole
