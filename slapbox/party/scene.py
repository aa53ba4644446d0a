"""What the screens should show, with nothing about how. Equal scenes look the same."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from slapbox.games.choices import Choices
from slapbox.games.events import DrillRun
from slapbox.games.pages import GamePage, Panel, PlayPage, Standing
from slapbox.party.cup_pages import CupPage
from slapbox.party.events import NewRecord
from slapbox.party.setup import COLOURS, Colour
from slapbox.rules.patterns import PatternKey


class Row(Struct, frozen=True):
    """One line of a menu or of a board of records."""

    label: str
    value: str = ""
    about: str = ""
    picture: tuple[str, ...] = ()  # for the join screen: up to three cards or shapes


class Board(Struct, frozen=True):
    """The records for a span of time, such as tonight."""

    title: str
    rows: tuple[Row, ...]


class Switch(Struct, frozen=True):
    """One button in the button test."""

    panel: Panel
    lit: bool
    down: bool
    bounce_us: int | None
    fault: str


class Plug(Struct, frozen=True):
    """One USB device in the button test."""

    name: str
    resolution: int
    guessed: bool = False


Lesson = Literal["title", "flip", "slap", "wait"]


class AttractPage(Struct, frozen=True):
    """A slide shown while nobody is playing."""

    slide: Lesson | Board
    patterns: tuple[PatternKey, ...] = ("jack",)  # those that the lesson is about


class LobbyPage(Struct, frozen=True):
    """The join screen. A row with a value is a game, and the value is how long it takes."""

    panels: tuple[Panel, ...]
    choices: Choices
    rows: tuple[Row, ...]
    cursor: int
    title: str = ""  # of the list, once one has been opened


class MenuPage(Struct, frozen=True):
    """A list to choose from, with a cursor on one row."""

    title: str
    rows: tuple[Row, ...]
    cursor: int


class BriefingPage(Struct, frozen=True):
    """The countdown, which names the game and shows what may be slapped."""

    patterns: tuple[PatternKey, ...]
    challenges: bool
    seconds: int
    game: str = "Classic"


class BlitzBriefing(BriefingPage, frozen=True):
    """The countdown to Blitz. Its patterns are those of the waves, in order."""


class ResultsPage(Struct, frozen=True):
    """Who won a round or the match, and how everyone did."""

    winner: Panel
    why: str
    round: int | None  # None once the match is over
    standings: tuple[Standing, ...]
    armed: bool
    awards_first: bool = False  # where there is no room for both awards and figures
    in_cup: bool = False


class DrillResultsPage(Struct, frozen=True):
    """How each seat's drill went."""

    panels: tuple[Panel, ...]
    runs: tuple[DrillRun, ...]  # one for each panel
    armed: bool


class RecordPage(Struct, frozen=True):
    """A new record, shown between one pile and the next card."""

    panel: Panel
    record: NewRecord


class ButtonTestPage(Struct, frozen=True):
    """Every button's state, for whoever is wiring the box."""

    switches: tuple[Switch, ...]
    plugs: tuple[Plug, ...] = ()
    featured: int = 0  # they take turns, where there is no room for all


class MessagePage(Struct, frozen=True):
    """Something that must be read, such as a mistake in the settings."""

    title: str
    text: str


Page = (
    AttractPage
    | LobbyPage
    | MenuPage
    | BriefingPage
    | BlitzBriefing
    | GamePage
    | ResultsPage
    | DrillResultsPage
    | RecordPage
    | ButtonTestPage
    | MessagePage
    | CupPage
)
Light = Literal["on", "dim", "off"]


class Scene(Struct, frozen=True):
    """A page, and whatever is laid over any page."""

    page: Page
    motion: float = 1.0  # how far the page's animation has run, from 0 to 1
    hold: float = 0.0  # how far a hold has got
    notice: str = ""
    light: Light = "on"
    wired: int = 6  # seats that have a button
    reveal: int = 0  # counts cards shown, so that a screen can say which one it has finished
    colours: tuple[Colour, ...] = COLOURS  # of the seats
    names: tuple[str, ...] = ()  # the seats' own, which a cup does not go by
    guests: tuple[str, ...] = ()  # any others that its words may hold

    @property
    def racing(self) -> bool:
        """Whether a hand may be about to land."""
        return isinstance(self.page, PlayPage) and self.page.moment in ("flipping", "live")

    def revealed(self) -> "Scene | None":
        """The scene to come, while a card is being flipped."""
        if not (isinstance(self.page, PlayPage) and self.page.coming):
            return None
        page = replace(self.page, card=self.page.coming, coming=None)
        return replace(self, page=page, reveal=self.reveal + 1)
