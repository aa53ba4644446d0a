"""make fairness: who wins, over 1,000 seeded rounds for each question."""

import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from msgspec.structs import replace

from bench.players import BigPiles, Blind, Holder, Honest, Masher, Party, Rhythm, Sly
from slapbox.rules.options import PRESETS
from slapbox.table.choices import published

CHEATS = {
    "mashes": Masher,
    "holds": Holder,
    "every card": Blind,
    "rhythm": Rhythm,
    "steady beat": partial(Masher, 700),
    "big piles": BigPiles,
    "sly": Sly,
}
CHI_SQUARED_LIMIT = 11.07  # five degrees of freedom, at 5%


def cheat_wins(preset, cheat, rounds):
    wins = 0
    for seed in range(rounds):
        seat = seed % 2 + 1
        players = [CHEATS[cheat](), Honest()][:: 1 if seat == 1 else -1]
        wins += Party(published(preset), players, seed).play_round() == seat
    return wins / rounds


def slower_wins(preset, help_given, rounds):
    """The share of second rounds that a player 200 ms slower wins."""
    choices = published(preset)
    choices = replace(
        choices,
        rules=replace(choices.rules, rounds_to_win=2),
        handicap="auto" if help_given == "auto" else "off",
        head_starts=(0, 200) if help_given == "200 ms" else (),
    )
    wins = 0
    for seed in range(rounds):
        party = Party(choices, [Honest(400), Honest(600)], seed)
        party.play_round()
        wins += party.play_round() == 2
    return wins / rounds


def wins_by_seat(rounds):
    parties = (Party(published("classic"), [Honest()] * 6, seed) for seed in range(rounds))
    wins = Counter(party.play_round() for party in parties)
    chi_squared = sum((wins[seat] - rounds / 6) ** 2 / (rounds / 6) for seat in range(1, 7))
    return [wins[seat] for seat in range(1, 7)], chi_squared


def main(rounds):
    met = True
    with Pool() as pool:
        seats = pool.apply_async(wins_by_seat, [rounds])
        print(f"Rounds won against an honest player, of {rounds} (target: under 10%)")
        print("Sly is honest on most cards, so it need only do worse than the 50% of honesty")
        print(f"{'':10}" + "".join(f"{cheat:>12}" for cheat in CHEATS))
        for preset in PRESETS:
            shares = pool.starmap(cheat_wins, [(preset, cheat, rounds) for cheat in CHEATS], 1)
            print(f"{preset:10}" + "".join(f"{share:12.1%}" for share in shares), flush=True)
            met &= max(shares[:-1]) < 0.1 and shares[-1] < 0.5
        helps = ("none", "200 ms", "auto")
        print("\nRounds won by a player 200 ms slower, by head start (target: 35 to 65%)")
        print(f"{'':10}" + "".join(f"{each:>12}" for each in helps))
        for preset in ("classic", "kids"):
            shares = pool.starmap(slower_wins, [(preset, each, rounds) for each in helps], 1)
            print(f"{preset:10}" + "".join(f"{share:12.1%}" for share in shares), flush=True)
            met &= all(0.35 <= share <= 0.65 for share in shares[1:])
        wins, chi_squared = seats.get()
        print(f"\nSix equal players win {wins}: chi-squared {chi_squared:.1f}", end=" ")
        print(f"(chance gives up to {CHI_SQUARED_LIMIT})")
    return int(not (met and chi_squared < CHI_SQUARED_LIMIT))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
