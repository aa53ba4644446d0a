"""Head starts: those set by hand, and those learned from how fast each seat slaps."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence

from slapbox.rules.cards import Seat
from slapbox.table.choices import MAX_HEAD_START_MS, Choices

REMEMBERED = 15
ENOUGH = 3
DAYDREAM_MS = 3000


def median(times: Collection[int]) -> int:
    ordered = sorted(times)  # importing statistics would slow the start
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) // 2


class Handicap:
    def __init__(self) -> None:
        self._times: dict[Seat, deque[int]] = defaultdict(lambda: deque(maxlen=REMEMBERED))

    def learn(self, seat: Seat, reaction_ms: int) -> None:
        if reaction_ms < DAYDREAM_MS:
            self._times[seat].append(reaction_ms)

    def forget(self, seat: Seat) -> None:
        self._times.pop(seat, None)

    def head_starts(
        self, choices: Choices, seats: Sequence[Seat], bots: Collection[Seat]
    ) -> dict[Seat, int]:
        """Milliseconds for each person. Bots set the pace too, but get no help."""
        speeds = {
            seat: median(self._times[seat])
            for seat in seats
            if choices.handicap == "auto" and len(self._times[seat]) >= ENOUGH
        }
        quickest = min(speeds.values(), default=0)
        return {
            seat: max(
                choices.head_start(seat),
                min(round(speeds.get(seat, quickest) - quickest, -1), MAX_HEAD_START_MS),
            )
            for seat in seats
            if seat not in bots
        }
