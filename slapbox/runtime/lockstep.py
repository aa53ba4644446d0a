"""Makes a card reach every screen at once, and says when it can first be seen."""

from collections.abc import Callable, Sequence
from functools import partial

from slapbox.party.scene import Scene
from slapbox.runtime.screens import Screen
from slapbox.timing import MS, NEVER

CATCH_UP = 500 * MS  # for a screen that is still drawing what came before the card
PATIENCE = 100 * MS  # for a TV to draw a card, before the other screens go on without it


class Lockstep:
    """Hands scenes to the screens.

    A card waits until every screen has it ready. Then it is kept from a prompt one, for as long
    as a TV lags.
    """

    def __init__(self, screens: Sequence[Screen], on_seen: Callable[[int, int], object]) -> None:
        self._screens, self._on_seen = screens, on_seen
        self._scene: Scene | None = None
        self._behind: set[Screen] = set()
        self._starts_by = NEVER  # while a card waits for those
        self._held: dict[Screen, int] = {}  # until when
        self._let_go: dict[Screen, int] = {}  # when, for those that are drawing the card
        self._quickest: dict[Screen, int] = {}  # the least time that each has taken to draw one
        self._seen_at = NEVER
        for screen in screens:
            screen.on_shown = partial(self._drawn, screen)

    @property
    def deadline(self) -> int:
        return min((self._starts_by, self._seen_at, *self._held.values()))

    def show(self, scene: Scene, now: int) -> None:
        revealed = self._scene and scene.reveal != self._scene.reveal
        self._scene = scene
        if not revealed:
            if self._starts_by == NEVER:
                self._hand_out(scene)
            return
        self._held, self._let_go, self._seen_at = {}, {}, NEVER
        self._behind = {screen for screen in self._screens if screen.attached}
        if len(self._behind) < 2:
            self._start(scene, now)
            return
        self._starts_by = now + CATCH_UP
        for screen in self._behind:
            screen.once_caught_up(partial(self._caught_up, screen, scene.reveal))

    def keep_up(self, now: int) -> None:
        if not self._scene or now < self.deadline:
            return
        if self._starts_by <= now:
            self._start(self._scene, now)
        for screen in [screen for screen, until in self._held.items() if until <= now]:
            del self._held[screen]
            self._let_go[screen] = now
            screen.show(self._scene)
        if self._seen_at <= now:
            at, self._seen_at = self._seen_at, NEVER
            self._on_seen(self._scene.reveal, at)

    def _start(self, scene: Scene, now: int) -> None:
        self._behind, self._starts_by = set(), NEVER
        lag = max((screen.lag for screen in self._screens if screen.attached), default=0)
        prompt = (screen for screen in self._screens if screen.lag < lag and screen.attached)
        self._held = dict.fromkeys(prompt, now + lag + PATIENCE)
        self._hand_out(scene)
        if all(screen.attached is False for screen in self._screens):
            self._on_seen(scene.reveal, now)

    def _hand_out(self, scene: Scene) -> None:
        for screen in self._screens:
            if screen not in self._held:
                screen.show(scene)

    def _caught_up(self, screen: Screen, reveal: int) -> None:
        if self._scene and reveal == self._scene.reveal and screen in self._behind:
            self._behind.remove(screen)
            if not self._behind:
                self._starts_by = 0

    def _drawn(self, screen: Screen, reveal: int, at: int) -> None:
        if not self._scene or reveal != self._scene.reveal:
            return
        if screen in self._let_go:
            took = at - self._let_go.pop(screen)
            self._quickest[screen] = min(took, self._quickest.get(screen, took))
        self._seen_at = min(self._seen_at, at + screen.lag)
        for other in self._held:
            self._held[other] = self._seen_at - self._quickest.get(other, 0)
