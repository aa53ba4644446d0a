"""A match of Blitz, beside the same match on a fake clock. Its pace needs a quiet machine."""

import time
from itertools import pairwise

import pytest

from slapbox.games.events import Wave
from slapbox.party.events import MatchOver
from slapbox.rules.events import CardUp, RoundOver
from slapbox.timing import MS, SECOND
from tests import references
from tests.fakes.rig import Rig
from tests.pi.emulator import alike, alike_on_tv
from tests.pi.visit import SEED, Visit

FASTEST_BLITZ = '[game]\npreset = "blitz"\npace = "fast"\n'
LATE = 100 * MS
LOOK_AFTER = 150  # ms from a card


@pytest.fixture(scope="module")
def played(flashed, tmp_path_factory):
    """The Pi, and what its screens showed of each card that was slapped."""
    card, shots = flashed.copy(tmp_path_factory.mktemp("blitz") / "card.img"), []
    card.set(FASTEST_BLITZ)

    def look():
        time.sleep(LOOK_AFTER / 1000)
        shots.append(pi.screens())

    with Visit(card) as pi:
        pi.wait_for_report()
        pi.plug_in_keyboard()
        for letter in "al":
            pi.press(letter)
            pi.next("join")
        pi.start()
        pi.wait_for_reference("blitz-briefing")
        pi.play_out("al", look)
    assert len(pi.all("slap")) == len(pi.all("pile")) == len(shots) >= 25
    return pi, shots


@pytest.fixture(scope="module")
def replayed(played):
    """The same match with the same reaction times, and the scene at each of those cards."""
    rig, scenes = Rig(FASTEST_BLITZ, seed=SEED), []
    rig.tap(1), rig.tap(2), rig.hold(1)
    for slap in played[0].all("slap"):
        while not rig.until(CardUp).slappable:
            pass
        rig.press(slap["seat"], after=slap["reaction_ms"])
        rig.wait(LOOK_AFTER)
        scenes.append(rig.scene)
    rig.until(MatchOver)
    return rig, scenes


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def test_both_screens_show_each_race_as_the_references_are_drawn(played, replayed):
    (_, shots), (_, scenes) = played, replayed
    cameras = references.photographer("upright"), references.photographer("oled")
    due = [[shoot(scene) for shoot in cameras] for scene in scenes]
    assert list(map(alike, shots, due)) == [True] * len(shots)
    assert not any(alike_on_tv(tv, other) for (tv, _), (other, _) in pairwise(due))


def test_it_keeps_its_pace_on_both_screens(played, replayed, publish):
    (pi, _), (rig, _) = played, replayed
    cards, waves = pi.all("card"), pi.all("wave", "round-over")
    assert [each["card"] for each in cards] == [each.card for each in rig.events(CardUp)]
    due_cards = gaps([at for at, event in rig.log if isinstance(event, CardUp)])
    due_waves = gaps([at for at, event in rig.log if isinstance(event, Wave | RoundOver)])
    shown, lasted = (gaps([each["t_ns"] for each in events]) for events in (cards, waves))
    behind = sorted(took - planned for took, planned in zip(shown, due_cards, strict=True))
    overs = [took / planned - 1 for took, planned in zip(lasted, due_waves, strict=True)]
    figures = {
        "cards": len(cards),
        "late": sum(each > LATE for each in behind),
        "median_behind_ms": round(behind[len(behind) // 2] / MS),
        "most_behind_ms": round(behind[-1] / MS),
        "wave_seconds": [round(each / SECOND, 1) for each in due_waves],
        "waves_over": [round(over, 3) for over in overs],
    }
    publish("blitz", figures)
    assert figures["late"] == 0 and max(overs) <= 0.1, figures
