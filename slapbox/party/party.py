"""The party: edges and the time go in, and events, a scene, lamps and a deadline come out.

The caller owes it one thing: before `advance(now)`, read the clock and then every pending edge.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from slapbox.games.choices import Choices
from slapbox.games.cup import Cup
from slapbox.games.game import OpenRace
from slapbox.games.record import Record
from slapbox.games.timeline import Stamped, Timeline
from slapbox.input.gestures import Fault, Gestures
from slapbox.input.keys import Report
from slapbox.input.signals import Button, Edge, Signal
from slapbox.input.switches import Switches
from slapbox.party.attract import Attract
from slapbox.party.briefing import Briefing
from slapbox.party.button_test import ButtonTest
from slapbox.party.cup_call import CupCall
from slapbox.party.cup_entry import CupEntry
from slapbox.party.cup_menu import CupMenu
from slapbox.party.cup_route import by_way_of_the_cup
from slapbox.party.cup_standings import CupStandings
from slapbox.party.cups import Cups
from slapbox.party.dimmer import Dimmer
from slapbox.party.drill_results import results_for
from slapbox.party.durations import FRAME
from slapbox.party.events import ButtonFault, Plugged, Ready, Unplugged
from slapbox.party.guests import numbered
from slapbox.party.lobby import Lobby
from slapbox.party.matches import Matches
from slapbox.party.menu import Menu
from slapbox.party.notices import Notices
from slapbox.party.offer import Offer
from slapbox.party.pause import Pause
from slapbox.party.picks import Picks
from slapbox.party.playing import Playing
from slapbox.party.plugboard import Plugboard, Table
from slapbox.party.report import DoctorsReport
from slapbox.party.room import Examine, Room, Sight
from slapbox.party.scene import Board, Scene
from slapbox.party.seating import Seating
from slapbox.party.setup import Setup
from slapbox.party.stage import Go, Pausing, Stage
from slapbox.party.story import Story
from slapbox.rules.cards import Seat
from slapbox.timing import MINUTE, NEVER, US, Timers

STAGES: dict[Go, Callable[[Room], Stage]] = {
    Go.ATTRACT: Attract,
    Go.LOBBY: Lobby,
    Go.MENU: Menu,
    Go.BUTTON_TEST: ButtonTest,
    Go.REPORT: DoctorsReport,
    Go.OFFER: Offer,
    Go.BRIEFING: Briefing,
    Go.PLAY: Playing,
    Go.RESULTS: results_for,
    Go.CUP: CupEntry,
    Go.CUP_CALL: CupCall,
    Go.CUP_MENU: CupMenu,
    Go.CUP_STANDINGS: CupStandings,
}
NO_LEVELS: Mapping[Button, bool] = MappingProxyType({})


class Party:
    """A whole evening, with no clock and no I/O. Gestures go to whichever stage it is at."""

    def __init__(
        self,
        setup: Setup,
        now: int,
        seed: int | None = None,
        choices: Choices | None = None,
        examine: Examine | None = None,
    ) -> None:
        choices = choices or setup.choices
        self._timeline = timeline = Timeline(now)
        self._boards: Sequence[Board] = ()
        story = Story(timeline)
        rng = Random(seed)
        self.room = Room(
            setup,
            rng,
            timeline,
            Seating(setup, timeline, choices.children),
            Picks(choices, setup.choices),
            Matches(timeline, story.count),
            Sight(),
            story,
            Plugboard(setup, self._table),
            cups=Cups(timeline, rng),
            faults=lambda: self.faults,
            boards=lambda: self._boards,
            examine=examine,
        )
        self.stage: Stage = Attract(self.room)
        self.ended: Go | None = None
        self.changes = 0  # goes up whenever the scene or the lamps may differ
        self.switches = Switches()
        self.open_race = OpenRace()
        self._notices = Notices(self.room, lambda: self._table().taken)
        self._one_stage = False
        self._awaited: set[Seat] = set()
        self._timers = Timers()
        self._gestures = Gestures(self.stage, self._timers, self._report_fault)
        blank_after = setup.blank_after * MINUTE
        self._dimmer = Dimmer(self._timers, blank_after, lambda: self.stage.may_blank)
        self._dimmer.brighten(self._timeline.now)
        timeline.emit(Ready())

    # Ways to begin, other than at the attract screen

    def begin_at(self, go: Go | Pausing) -> None:
        seating = self.room.seating
        go = by_way_of_the_cup(self.room, go)
        if go is Go.LOBBY and not seating.joined:
            go = Go.ATTRACT
        if self._one_stage or (seating.fixed and go in (Go.LOBBY, Go.ATTRACT)):
            go = Go.EXIT
        if isinstance(go, Pausing):
            self._put_on(Pause(self.room, go))
        elif go in STAGES:
            self._put_on(STAGES[go](self.room))
        else:
            self.changes += 1
            self._gestures.turn_to(self.stage)
            self.ended = go

    def play_one_match(self, seats: int, bots: int) -> None:
        """Skip the lobby. Bots take the last seats."""
        self.room.seating.fix(seats, bots)
        self.begin_at(Go.BRIEFING)

    def open_lobby(self, seat: Seat) -> None:
        self.room.seating.seat([seat])
        self.begin_at(Go.LOBBY)

    def offer(self, unfinished: Record) -> None:
        self.room.matches.take_up(unfinished)
        self.room.plugboard.restore(unfinished.keys)
        self.room.cups.follow(unfinished)
        self._put_on(Offer(self.room, cut_short=True))

    def offer_cup(self, cup: Cup | None) -> None:
        self.room.cups.take_up(cup)
        if self.room.cups.running:
            self._put_on(CupMenu(self.room, cut_short=True))

    def play_one_cup(self, guests: int, seats: int) -> None:
        """Bots stand in for the listed guests, and for as many more as it takes."""
        listed = self.room.seating.guests.listed[:guests]
        names = [*listed, *numbered(guests - len(listed), listed)]
        self.room.cups.begin(self.choices, names, range(1, seats + 1), bots=True)
        self.begin_at(Go.CUP_CALL)

    def test_buttons(self) -> None:
        self.begin_at(Go.BUTTON_TEST)
        self._one_stage = True

    # In

    def advance(
        self,
        now: int,
        edges: Iterable[Edge] = (),
        levels: Mapping[Button, bool] = NO_LEVELS,
        overflowed: Collection[Button] = (),
        reports: Sequence[Report] = (),
    ) -> list[Stamped]:
        self._timeline.clock_reads(now)
        signals = self.switches.update(now, edges, levels, reports)
        lost = any(button.kind == "big" and not self.is_noisy(button) for button in overflowed)
        if (reports and self._mind_devices(reports)) or lost:
            signals = self._void(signals)
        for signal in signals:
            self._run_until(signal.at)
            for routed in self.room.plugboard.route(signal):
                self._hear(routed)
            self._mind_keys()
        self._run_until(min(now, self.switches.horizon))
        if reports:
            self._mind_keys()
        return self._timeline.take_events()

    def shown(self, reveal: int, at: int) -> None:
        """A screen finished drawing a scene with this `reveal` number."""
        if reveal == self.room.sight.reveals and isinstance(self.stage, Playing):
            self.stage.game.shown(at)
            self._follow()

    def set_blind(self, blind: bool) -> None:
        if blind != self.room.sight.blind:
            self.room.sight.set_blind(blind)
            self.stage.screens_changed()
            self._follow()

    def warn(self, about: str, warning: str) -> None:
        """Put a line on the screens between games, or take it away with an empty one."""
        self.changes += self._notices.warn(about, warning)

    def show_boards(self, boards: Sequence[Board]) -> None:
        self._boards = boards

    # Out

    @property
    def deadline(self) -> int:
        due = min(self._timers.next, self.stage.timers.next)
        if self.room.now < self.open_race.since:
            due = min(due, self.open_race.since)
        return min(self.switches.deadline, due if due <= self.switches.horizon else NEVER)

    @property
    def choices(self) -> Choices:
        """As the menu has them."""
        return self.room.picks.choices

    @property
    def paused(self) -> bool:
        return isinstance(self.stage, Offer | Pause)

    @property
    def wants_flip_buttons(self) -> bool:
        return (self.room.matches.current or self).choices.flips == "separate"

    @property
    def faults(self) -> Mapping[Button, Fault]:
        return self._gestures.faults

    def is_noisy(self, button: Button) -> bool:
        return self.faults.get(button) == "noisy"

    def lit(self) -> set[Seat]:
        """The leader's lamp lights from its first edge, and goes out if that was a spike."""
        _, since, _, seats = self.open_race
        first = self.switches.horizon >= since and self.switches.likely_first()
        if first and first.kind == "big" and first.seat in seats:
            return {first.seat}
        return self.stage.lit() if self._dimmer.light != "off" else set()

    def poised(self) -> list[Seat]:
        """The seats whose next edge, whenever it comes, will light their lamps."""
        _, since, _, seats = self.open_race
        if self.room.now < since or self.switches.horizon != NEVER:
            return []
        return [seat for seat in seats if self.switches.at_rest(Button("big", seat))]

    def scene(self, now: int) -> Scene:
        stage = self.stage
        since, lasts = stage.animation()
        age = (now - since) // FRAME * FRAME
        hold = max(((now - at) / (due - at) for at, due in self._gestures.pressing), default=0)
        return Scene(
            stage.page(),
            motion=min(max(age / lasts, 0), 1) if lasts else 1,
            hold=round(min(hold, 1) * 20) / 20 if hold >= stage.hold_shows_after else 0,
            notice=self._notices.line(isinstance(stage, Playing)),
            light=self._dimmer.light,
            wired=self.room.setup.wired,
            reveal=self.room.sight.reveals,
            colours=self.room.setup.colours,
            names=() if self.room.cups.running else self.room.setup.names,
            guests=self.room.seating.guests.listed,
        )

    def next_frame(self, now: int) -> int:
        """When the scene will next change by the passing of time alone."""
        stage = self.stage
        since, lasts = stage.animation()
        if lasts and now < since + lasts:
            return now + FRAME - (now - since) % FRAME
        shows = (at + (due - at) * stage.hold_shows_after for at, due in self._gestures.pressing)
        return max(int(min(shows, default=NEVER)), now + FRAME)

    # Within

    def _put_on(self, stage: Stage) -> None:
        self.changes += 1
        self.stage = stage
        self._gestures.turn_to(stage)
        self._dimmer.brighten(self._timeline.now)

    def _run_until(self, at: int) -> None:
        while not self.ended:
            ours, theirs = self._timers.next, self.stage.timers.next
            due = min(ours, theirs)
            if due > at:
                break
            self._timeline.move_to(due)
            (self._timers if ours < theirs else self.stage.timers).run_next()
            self._follow()
        self._timeline.move_to(at)

    def _table(self) -> Table:
        seating, match = self.room.seating, self.room.matches.current
        taken = {*seating.joined, *(match.people if match else ())}
        taken |= {seat for seat, player in seating.fixed.items() if not player.bot}
        return Table(taken, self.stage.joins and not seating.fixed, self.faults)

    def _mind_devices(self, reports: Sequence[Report]) -> bool:
        """Says whether a press may have been lost."""
        plugboard, lost = self.room.plugboard, False
        for at, device, what, *_ in reports:
            if what == "plugged":
                plugboard.plug(device)
                exact = device.resolution // US, device.guessed
                self._timeline.emit(Plugged(device.name, device.port, *exact), at)
                self._dimmer.brighten(self._timeline.now)
            elif what == "unplugged":
                plugboard.unplug(device)
                seats = tuple(plugboard.seats_on(device))
                self._timeline.emit(Unplugged(device.name, device.port, seats), at)
            elif what == "lost":
                lost |= bool(plugboard.seats_on(device))
        return lost

    def _mind_keys(self) -> None:
        plugboard = self.room.plugboard
        self.changes += 1
        if not (plugboard.keys or self._awaited):
            return
        if match := self.room.matches.current:
            match.played_with(plugboard.keys)
        if plugboard.awaited != self._awaited and not self.ended:
            self._awaited = plugboard.awaited
            self.stage.buttons_changed()
            self._follow()

    def _void(self, signals: list[Signal]) -> list[Signal]:
        """The oldest edges were dropped, so no press in hand can be trusted to be the first."""
        if not isinstance(self.stage, Playing):
            return signals
        self.stage.game.edges_lost()
        self._follow()
        return [signal for signal in signals if signal.kind != "press"]

    def _hear(self, signal: Signal) -> None:
        if self.ended:
            return
        if signal.kind == "press":
            self._dimmer.brighten(self._timeline.now)
        self._gestures.hear(signal)
        self._follow()

    def _report_fault(self, button: Button, fault: Fault) -> None:
        self._timeline.emit(ButtonFault(button.seat, button.kind, fault))

    def _follow(self) -> None:
        self.changes += 1
        while self.stage.go and not self.ended:
            self.begin_at(self.stage.go)
        playing = isinstance(self.stage, Playing) and self.stage
        self.open_race = playing.game.open_race() if playing else OpenRace()
        if keys := self.room.plugboard.keys:  # their pins light nothing
            self.open_race = self.open_race._replace(seats=self.open_race.seats.difference(keys))
        if isinstance(self.stage, ButtonTest):
            self.stage.name_spiky(self.switches.spiky())
        elif self.room.plugboard.keys:
            for signal in self.room.plugboard.tidy(self._timeline.now):
                self._gestures.hear(signal)
