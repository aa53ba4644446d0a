"""What the screens are saying about each seat during play. A remark soon fades."""

from slapbox.rules.cards import Seat
from slapbox.rules.events import Event
from slapbox.table.agenda import Agenda
from slapbox.table.room import Room
from slapbox.table.timing import REMARK


class Remarks:
    def __init__(self, room: Room, agenda: Agenda) -> None:
        self.about: dict[Seat, Event] = {}  # oldest first; seat 0 is the whole table
        self._room, self._agenda = room, agenda

    def announce(self, event: Event, at: int | None = None) -> None:
        self._room.emit(event, at)
        self.show(event)

    def show(self, event: Event) -> None:
        seat = getattr(event, "seat", 0)
        self.about.pop(seat, None)
        self.about[seat] = event
        self._agenda.set(("remark", seat), self._room.now + REMARK, lambda: self.about.pop(seat))
