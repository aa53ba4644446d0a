"""The one line of trouble that the screens have room for."""

from collections.abc import Callable, Collection

from slapbox.input.signals import Button
from slapbox.party.room import Room
from slapbox.rules.cards import Seat


class Notices:
    """A faulty button comes first. Other warnings wait until no game is in play."""

    def __init__(self, room: Room, taken: Callable[[], Collection[Seat]]) -> None:
        self._room, self._taken = room, taken
        self._warnings: dict[str, str] = {}

    def warn(self, about: str, warning: str) -> bool:
        """Says whether that is news. An empty warning takes the last one away."""
        if warning == self._warnings.get(about, ""):
            return False
        self._warnings[about] = warning
        return True

    def line(self, playing: bool) -> str:
        room, plugboard = self._room, self._room.plugboard
        faults: dict[Button, str] = {Button("big", s): "unplugged" for s in plugboard.unplugged}
        for button, fault in (faults | dict(room.faults())).items():
            if plugboard.keys and button.seat not in self._taken():
                continue  # those who play on USB need not hear of spare pins
            whose = "Menu" if button.kind == "menu" else room.seating.name(button.seat)
            return f"{whose}{' flip' * (button.kind == 'flip')} button {fault}"
        return "" if playing else next(filter(None, reversed(self._warnings.values())), "")
