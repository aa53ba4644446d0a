"""The middle of the table as players see it, which is a step apart from the rules' own."""

from msgspec import Struct
from msgspec.structs import replace

from slapbox.rules.cards import Card, Seat
from slapbox.rules.events import Event, Pile
from slapbox.rules.patterns import PATTERNS
from slapbox.table.game import Game
from slapbox.table.scene import Moment, Place, PlayPage
from slapbox.table.timing import MINUTE

LIMIT_WARNING = 30  # flips


class Center(Struct):
    up: list[Card]  # still on show for a moment after the pile is won
    turn: Seat | None = None
    coming: Card | None = None  # being flipped; the rules have not heard of it yet
    drawing: bool = False  # the screens have been told to show it
    rerun: bool = False  # it is the top card, shown again for a new race
    pile: Pile | None = None


def play_page(
    game: Game,
    center: Center,
    moment: Moment,
    finish: tuple[Place, ...],
    remarks: tuple[Event, ...],
) -> PlayPage:
    round, rules, up = game.match.round, game.choices.rules, center.up
    in_air = moment == "flipping" and not center.rerun
    panels = [game.panel(seat) for seat in round.hands]
    if in_air:  # counted early, so that showing the card changes nothing but the card
        panels = [replace(p, cards=p.cards - (p.seat == center.turn)) for p in panels]
    earlier = up if in_air else up[:-1]
    needed = max((PATTERNS[name].needs for name in rules.patterns), default=1) - 1
    flips_left = max(round.flip_limit - round.flips - in_air, 0)
    time_left = rules.time_limit * MINUTE - game.record.played
    top = up[-1] if up and moment != "flipping" else None
    return PlayPage(
        moment,
        tuple(panels),
        rules.patterns,
        game.choices.flips,
        card=center.coming if center.drawing else top,
        coming=None if center.drawing else center.coming,
        under=tuple(earlier[-needed:]) if needed else (),
        bottom=earlier[0] if earlier and "top-bottom" in rules.patterns else None,
        center=len(round.down) + len(round.up) + in_air,
        turn=center.turn if moment == "turn" else None,
        challenger=round.challenger,
        chances=round.chances,
        flips_left=flips_left if round.flip_limit and flips_left <= LIMIT_WARNING else None,
        minutes_left=-(-time_left // MINUTE) if time_left > 0 else None,
        pile=center.pile,
        finish=finish,
        remarks=remarks,
    )
