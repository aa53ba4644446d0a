"""Pulling the plug."""

from contextlib import suppress
from random import Random

from tests.pi.emulator import eventually
from tests.pi.visit import QUICK_MATCH, PowerCut, Visit

MOMENTS = ["first start"] * 4 + ["play", "start", "win", "start", "win", "play", "win", "start"] * 2
SAVE_TAKES = 1  # seconds: a match that ended since then may come back as unfinished


def test_twenty_power_cuts_lose_no_finished_match(card, publish):
    card.set(QUICK_MATCH)
    system, rng = card.read("system.img"), Random(20)
    saved, start_takes = [], 25
    further = iter(sorted(rng.uniform(0.1, 1) for _ in range(MOMENTS.count("first start"))))
    for cut, moment in enumerate(MOMENTS, 1):
        early = next(further, rng.uniform(0.1, 1)) * start_takes if "start" in moment else None
        with Visit(card, cut_after=early) as pi, suppress(PowerCut):
            pi.plug_in_keyboard()
            start_takes = pi.age
            if moment == "play":
                pi.cut_after = pi.age + rng.uniform(2, 30)
            while True:
                pi.start()
                pi.play_out("a")
                pi.cut_after = pi.cut_after or pi.age + rng.uniform(0, 3)
        ended = sum(each["heard"] < pi.cut_after - SAVE_TAKES for each in pi.all("match-over"))
        before, saved = saved, card.winners()
        print(f"cut {cut}, {moment}, at {pi.cut_after:.1f} s: {ended} finished, {len(saved)} saved")
        assert saved[: len(before)] == before and len(saved) >= len(before) + ended
    with Visit(card) as pi:
        pi.plug_in_keyboard()
        pi.start()
        pi.next("card")
    assert card.read("system.img") == system
    assert len(saved) >= 4, "too few matches were finished to prove anything"
    publish("power", {"cuts": len(MOMENTS), "matches_kept": len(saved)})


def test_a_damaged_records_partition_is_mended_and_keeps_its_matches(card):
    card.set(QUICK_MATCH)
    with Visit(card) as pi:
        pi.plug_in_keyboard()
        pi.start()
        pi.play_out("a")
        saved = eventually(card.winners, "the match to be saved", 20)
    with card.path.open("r+b") as raw:  # a cheap card loses the block that it was writing
        raw.seek(card.partitions[1]["start"] * 512)
        raw.write(bytes(4096))
    with Visit(card) as pi:
        assert saved[0] in pi.sh("slapbox replay --list")
        assert "ext4 rw" in pi.sh("grep /var/lib/slapbox /proc/mounts")
