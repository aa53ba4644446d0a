"""Makes blind slapping lose. The rules alone do not: a blind slapper wins its burned cards back.

One false slap costs only what the rules say. Another before the first has faded benches the seat.
"""

from collections import Counter

from slapbox.rules.cards import Seat

FADE = 30  # cards until one false slap is forgotten
BENCH = 8  # cards, for each false slap still remembered
LONGEST = 24


class Bench:
    def __init__(self) -> None:
        self._card = 0
        self._clean_at: Counter[Seat] = Counter()
        self._back_after: dict[Seat, int] = {}

    def next_card(self) -> None:
        self._card += 1

    def strike(self, seat: Seat) -> int:
        """Count a false slap, and return how many cards the seat must now sit out."""
        unfaded = max(0, self._clean_at[seat] - self._card)
        self._clean_at[seat] = self._card + min(unfaded + FADE, FADE * (LONGEST // BENCH + 1))
        cards = min(-(-unfaded // FADE) * BENCH, LONGEST)
        if cards:
            self._back_after[seat] = self._card + cards
        return cards

    def holds(self, seat: Seat) -> bool:
        return self._back_after.get(seat, -1) >= self._card

    def cards_left(self, seat: Seat) -> int:
        """Cards that the seat cannot win, the one on top included."""
        return max(0, self._back_after.get(seat, -1) - self._card + 1)
