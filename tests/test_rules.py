import json
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from slapbox.rules.cards import DECK, deal, shuffled
from slapbox.rules.events import FalseSlap, Tie
from slapbox.rules.match import Match
from slapbox.rules.options import PRESETS, Options, Preset
from slapbox.rules.patterns import PATTERNS, PatternName, plain_card, showing
from slapbox.rules.round import Round
from slapbox.table.menu import GAMES

CASES = sorted(Path(__file__).with_name("cases").glob("*.json"))


def played(hands, moves, preset="classic", **changes):
    dealt = {seat: hand.split() for seat, hand in enumerate(hands, 1)}
    round = Round(replace(PRESETS[preset], **changes), dealt, first=1)
    round.said = [event for move in moves.split(", ") for event in round.play(move)]
    return round


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_each_case_ends_as_expected(case, slapbox):
    state = json.loads(slapbox("replay", case, "--json").output)
    expected = json.loads(case.read_text())["expect"]
    assert {key: state[key] for key in expected} == expected


def test_every_name_has_its_entry():
    assert set(PATTERNS) == set(get_args(PatternName))
    assert set(PRESETS) == set(GAMES) == set(get_args(Preset))


def test_the_card_shown_as_one_to_leave_alone_heeds_house_rules(monkeypatch):
    sevens = PATTERNS["jack"]._replace(holds=lambda up: up[-1].startswith("7"))
    monkeypatch.setitem(PATTERNS, "sevens", sevens)
    assert (plain_card(["jack"]), plain_card(["jack", "sevens"])) == ("7S", "AS")


@pytest.mark.parametrize("name", PATTERNS)
def test_the_example_shown_to_players_may_be_slapped(name):
    assert showing(PATTERNS[name].example, [name]) == name


@pytest.mark.parametrize(
    ("name", "cards", "holds"),
    [
        ("jack", "JH 2C", False),
        ("double", "7H 2C 7D", False),
        ("sandwich", "7H 7C", False),
        ("top-bottom", "7H", False),
        ("top-bottom", "7H 7C", True),
        ("marriage", "QH KC", True),
        ("marriage", "KH KC", False),
        ("tens", "AH 9C", True),
        ("tens", "JH 9C", False),
        ("run", "QH KC AD 2S", True),
        ("run", "2S AD KC QH", True),
        ("run", "2S 3D 4C 3H", False),
        ("run", "2S 3D 4C", False),
    ],
)
def test_patterns(name, cards, holds):
    assert bool(showing(cards.split(), [name])) == holds


def test_three_seats_get_18_17_17_from_the_first_to_flip():
    hands = deal([1, 2, 3], 2, Random(1))
    assert [len(hands[seat]) for seat in (2, 3, 1)] == [18, 17, 17]


def test_a_shuffle_is_the_same_on_every_python():
    assert shuffled("ABCDEF", Random(0)) == list("DFCEBA")


def test_a_card_owed_to_a_flipper_who_is_out_is_burned():
    round = played(["2H", "3H 4H", "5H"], "flip, slap 1, slap 2", "tabletop")
    assert round.said[-1] == FalseSlap(2, "burn")
    assert round.center == ["3H", "2H"]


def test_an_unslapped_jack_puts_nobody_out():
    round = played(["JH", "3H 4H", "5H"], "flip, wait, flip")
    assert not round.out


def test_a_leavers_hand_goes_to_the_very_bottom_and_ends_their_challenge():
    round = played(["KH 2H 3H", "4H", "5H"], "flip, leave 1", "ratscrew")
    assert round.center == ["2H", "3H", "KH"]
    assert (round.challenger, round.turn) == (None, 2)


def test_time_up_counts_the_cards_at_the_next_wait():
    round = played(["2H 3H", "4H 5H"], "flip, time-up, flip")
    assert (round.result.winner, round.flips) == (2, 1)


def test_a_tie_is_announced_once_and_play_goes_on():
    round = played(["2H 3H", "4H 5H"], "flip, flip, time-up, wait, wait, flip")
    assert round.said.count(Tie()) == 1
    assert (round.result, round.flips) == (None, 3)


def test_the_deal_passes_left_until_a_seat_has_won_enough():
    match, rng = Match(Options(rounds_to_win=2, flip_limit=20), [1, 3, 6]), Random(4)
    while not match.winner:
        match.deal(rng)
        while not match.round.result:
            match.play("slap 3" if match.round.pattern else "flip")
    firsts = [dealt.first for dealt in match.deals]
    assert firsts[1:] == [{1: 3, 3: 6, 6: 1}[first] for first in firsts[:-1]]
    assert match.wins[match.winner] == 2


@pytest.mark.parametrize("seed", range(150))
def test_no_card_is_lost_and_play_never_sticks(seed):
    rng = Random(seed)
    options = Options(
        tuple(rng.sample(list(PATTERNS), rng.randint(1, 4))),
        rng.random() < 0.5,
        rng.choice(["burn", "give", "none"]),
        rng.choice(["burn", "keep"]),
        rng.random() < 0.5,
        rng.choice(["left", "winner"]),
        rng.choice(["last-chance", "stay", "lose"]),
        rng.choice([20, 100, 500]),
    )
    match = Match(options, rng.sample(range(1, 7), rng.randint(2, 6)))
    match.deal(rng)
    round = match.round
    for _ in range(5000):
        seat = rng.choice(match.seats)
        moves = ["flip", f"slap {seat}", "wait", "time-up", f"leave {seat}", f"resume {seed}"]
        (move,) = rng.choices(moves, [100, 35, 20, 0.2, 0.3, 1])
        match.play(move)
        assert sorted(round.center + [c for h in round.hands.values() for c in h]) == sorted(DECK)
        assert not any(round.hands[seat] for seat in round.out)
        assert move != "wait" or round.result or round.turn
        if round.result:
            break
    assert round.result.winner not in round.out
    assert Match(options, round.hands, match.deals).round.hands == round.hands
