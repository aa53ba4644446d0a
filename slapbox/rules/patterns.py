"""What may be slapped. Each test sees the face-up cards, first flipped first."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from slapbox.rules.cards import DECK, Card, rank, value

PatternName = Literal[
    "jack",
    "double",
    "sandwich",
    "top-bottom",
    "marriage",
    "tens",
    "run",
]


class Pattern(NamedTuple):
    title: str
    meaning: str
    example: tuple[Card, ...]  # shown to players before the deal
    needs: int  # face-up cards
    holds: Callable[[Sequence[Card]], bool]


def _jack(up: Sequence[Card]) -> bool:
    return rank(up[-1]) == "J"


def _matches_top(place: int) -> Callable[[Sequence[Card]], bool]:
    return lambda up: rank(up[place]) == rank(up[-1])


def _marriage(up: Sequence[Card]) -> bool:
    return {rank(up[-1]), rank(up[-2])} == {"K", "Q"}


def _tens(up: Sequence[Card]) -> bool:
    return value(up[-1]) + value(up[-2]) == 10


def _run(up: Sequence[Card]) -> bool:
    steps = {(value(upper) - value(lower)) % 13 for lower, upper in pairwise(up[-4:])}
    return steps in ({1}, {12})


PATTERNS: dict[PatternName, Pattern] = {
    "jack": Pattern("Jack", "Any Jack", ("JS",), 1, _jack),
    "double": Pattern("Double", "Two alike", ("7H", "7C"), 2, _matches_top(-2)),
    "sandwich": Pattern("Sandwich", "Alike, one apart", ("4S", "KD", "4H"), 3, _matches_top(-3)),
    "top-bottom": Pattern("Top-bottom", "Like the first", ("8D", "2C", "8S"), 2, _matches_top(0)),
    "marriage": Pattern("Marriage", "King and Queen", ("KH", "QS"), 2, _marriage),
    "tens": Pattern("Tens", "Two that make 10", ("3C", "7D"), 2, _tens),
    "run": Pattern("Run", "Four in a row", ("2H", "3S", "4D", "5C"), 4, _run),
}


def showing(up: Sequence[Card], names: Iterable[PatternName]) -> PatternName | None:
    """The first of the named patterns that holds."""
    for name in names:
        pattern = PATTERNS[name]
        if len(up) >= pattern.needs and pattern.holds(up):
            return name
    return None


def plain_card(names: Sequence[PatternName]) -> Card:
    """A card that may not be slapped by itself, to show players."""
    return next((card for card in ("7S", *DECK) if not showing([card], names)), "7S")
