"""From switching on to "Press to join". The timing needs a quiet machine."""

import time
from statistics import median

from tests import references
from tests.pi.emulator import Pi, alike_on_tv
from tests.pi.peer import plain_debian

STARTS = 3  # of each, by turns


def colours(picture):
    """None at all if there are as many as the game draws."""
    return {colour for _, colour in picture.getcolors(16) or ()}


def is_title(picture):
    title = references.stored("upright", "attract-title")
    return alike_on_tv(picture.reduce(references.TV_SHRINK), title)


def start_up(card):
    """Seconds until the TV shows the title, and the colours that it had before, by the time."""
    seen = {}
    with Pi(card) as pi:
        while (few := colours(picture := pi.tv())) or not is_title(picture):
            assert pi.age < 300
            seen[pi.age] = few
            time.sleep(0.3)
        return round(pi.age, 1), seen


def test_it_starts_in_half_the_time_of_plain_debian(card, tmp_path, publish):
    card.set()
    cards = {"slapbox": card, "peer": plain_debian(card, tmp_path / "peer")}
    starts = [{who: start_up(each)[0] for who, each in cards.items()} for _ in range(STARTS)]
    boot = {who: median(start[who] for start in starts) for who in cards}
    publish("boot", boot)
    publish("starts", starts)
    assert boot["slapbox"] <= boot["peer"] / 2, starts


def test_the_tv_shows_the_name_early_and_no_boot_text(card, publish):
    card.set()
    seconds, seen = start_up(card)
    name_at = min(age for age, each in seen.items() if len(each) == 2)
    publish("first_picture", round(name_at, 1))
    assert all(red == blue == 0 for each in seen.values() for red, _, blue in each)
    assert name_at < seconds / 2


def test_both_screens_teach_the_game_as_the_references_do(card):
    card.set()
    with Pi(card) as pi:
        for slide in ("title", "flip", "slap", "wait"):
            pi.wait_for_reference(f"attract-{slide}")
