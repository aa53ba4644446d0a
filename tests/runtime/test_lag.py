"""A TV that shows each picture late."""

from slapbox.devices.pictures import OledPicture, TvPicture
from slapbox.displays.oled.painter import OledPainter
from slapbox.games.events import FalseStart, Slap
from slapbox.rules.events import CardUp, Pile
from slapbox.timing import MS
from tests.fakes.rig import Rig


class Room:
    """A box whose TV lags, and when each screen last had a card drawn on it."""

    def __init__(self, with_oled=True, oled_takes=0, lag=80):
        self.tv, oled = TvPicture((160, 90)), OledPicture()
        painters = [self.tv, OledPainter(oled)] if with_oled else [self.tv]
        toml = f"[screens]\ntv_lag = {lag}"
        self.rig = Rig.dealt("4D JH", "5C 9S", toml=toml, painters=painters)
        self.tv_at = self.oled_at = 0
        self.tv.on_change, self._oled_takes = self._tv_drawn, oled_takes
        oled.show_window = self._oled_drawn
        self._reveal = self.rig.scene.reveal

    def _tv_drawn(self):
        if self.rig.scene.reveal != self._reveal:
            self._reveal, self.tv_at = self.rig.scene.reveal, self.rig.now

    def _oled_drawn(self, columns, image):
        self.rig.stall(self._oled_takes)
        self.oled_at = self.rig.now

    @property
    def counted_from(self):
        return [at for at, event in self.rig.log if isinstance(event, CardUp)][-1]


def test_the_card_reaches_both_screens_at_once_and_times_count_from_then():
    room = Room(oled_takes=12)
    for _ in range(3):
        room.rig.flip()
    assert room.oled_at == room.tv_at + 80 * MS == room.counted_from
    room.rig.press(2, after=300)
    assert room.rig.until(Slap) == Slap(2, 300)


def test_with_a_tv_alone_times_count_from_when_it_is_seen():
    room = Room(with_oled=False)
    room.rig.flip()
    assert room.counted_from == room.tv_at + 80 * MS


def test_a_slap_too_soon_after_the_card_is_seen_is_a_false_start():
    room = Room()
    for _ in range(3):
        room.rig.flip()
    room.rig.press(2, after=60)  # 140 ms after the TV was sent it
    room.rig.press(1, after=300)
    assert room.rig.until(Pile).seat == 1 and room.rig.events(FalseStart) == [FalseStart(2)]


def test_the_oled_goes_on_when_the_tv_is_lost_and_then_waits_for_nothing():
    room = Room()
    rig, unplugged = room.rig, []
    rig.flip()

    def show(patches):
        if rig.scene.reveal == 2 or unplugged:
            unplugged.append(rig.now)
            raise OSError("gone")

    room.tv.show = show
    rig.flip()
    assert room.oled_at == room.counted_from == unplugged[0] + 180 * MS
    rig.wait(10_000, lambda: rig.scene.reveal == 3)
    assert room.oled_at == rig.now


def bogged_down():
    """A box whose TV is stuck on an earlier picture until its jobs are run."""
    room, jobs = Room(lag=0), []
    room.rig.flip()
    worker = room.rig.box._screens[0]._worker
    worker.submit = jobs.append
    room.rig.wait(10_000, lambda: room.rig.scene.reveal == 2)
    del worker.submit
    return room, jobs


def test_a_card_waits_for_a_tv_that_is_still_drawing_the_last_picture():
    room, jobs = bogged_down()
    room.rig.wait(300)
    assert len(room.rig.events(CardUp)) == 1
    for job in jobs:
        job()
    room.rig.wait(0)
    assert room.oled_at == room.tv_at == room.counted_from == room.rig.now


def test_it_waits_only_half_a_second():
    room, _ = bogged_down()
    due = room.rig.now
    room.rig.wait(600)
    assert room.oled_at == room.counted_from == due + 500 * MS
