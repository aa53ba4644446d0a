"""Everything that the menu, the settings file or a flag can choose about a game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from slapbox.rules.cards import MAX_SEATS
from slapbox.rules.options import PRESETS, Options, Preset

Level = Literal["easy", "medium", "hard", "expert"]
Flips = Literal["button", "auto", "separate"]
Pace = Literal["slow", "normal", "fast"]

PACES: dict[Pace, float] = {"slow": 1.6, "normal": 1.0, "fast": 0.75}
MAX_HEAD_START_MS = 800
HeadStarts = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_HEAD_START_MS)], ...],
    Meta(max_length=MAX_SEATS, description="a list of up to 6 times in milliseconds"),
]

# A preset decides these afresh, since the menu can set them again.
_PRESET_OWNS = ("patterns", "flip_limit")


class Choices(Struct, frozen=True):
    preset: Preset = "classic"
    rules: Options = Options()
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS - 1)] = 0
    bot_level: Level = "medium"
    flips: Flips = "button"
    pace: Pace = "normal"
    handicap: Literal["off", "auto"] = "off"
    head_starts: HeadStarts = ()
    mute: bool = False

    def head_start(self, seat: int) -> int:
        return self.head_starts[seat - 1] if seat <= len(self.head_starts) else 0


def published(preset: Preset) -> Choices:
    if preset == "kids":
        return Choices(preset, PRESETS[preset], bot_level="easy", pace="slow", handicap="auto")
    return Choices(preset, PRESETS[preset])


def with_preset(chosen: Choices, preset: Preset, filed: Choices) -> Choices:
    """Switch preset, keeping the house rules of `filed`, the settings file's choices."""
    if preset == filed.preset:
        rules = filed.rules
    else:
        usual = asdict(PRESETS[filed.preset])
        house = {
            name: value
            for name, value in asdict(filed.rules).items()
            if value != usual[name] and name not in _PRESET_OWNS
        }
        rules = replace(PRESETS[preset], **house)
    rules = replace(
        rules, rounds_to_win=chosen.rules.rounds_to_win, time_limit=chosen.rules.time_limit
    )
    chosen_anew = replace(chosen, preset=preset, rules=rules)
    if (preset == "kids") == (chosen.preset == "kids"):
        return chosen_anew
    feel = filed if (preset == "kids") == (filed.preset == "kids") else published(preset)
    return replace(chosen_anew, bot_level=feel.bot_level, pace=feel.pace, handicap=feel.handicap)
