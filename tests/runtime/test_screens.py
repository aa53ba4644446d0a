"""Screens that lag behind the game, or are swapped under it."""

import errno
import os
import struct
import threading

import pytest

from slapbox.devices import framebuffer
from slapbox.devices.clock import VirtualClock
from slapbox.displays.tv.painter import TvPainter
from slapbox.party.events import Paused
from slapbox.party.scene import MessagePage, Scene
from slapbox.rules.events import CardUp, Pile
from slapbox.runtime import screens
from slapbox.runtime.workers import Workers
from tests.fakes.rig import Rig


class Driver:
    """Answers a framebuffer's ioctls for a plain file, as Linux does."""

    def __init__(self, path):
        self.path, self.pans = path, 0
        self.replace((640, 480))

    def replace(self, size):
        self.size, fresh = size, self.path.with_suffix(".new")
        fresh.write_bytes(bytes(size[0] * size[1] * 2))
        fresh.replace(self.path)

    def ioctl(self, fd, flags, argument):
        if not os.path.samestat(os.fstat(fd), self.path.stat()):
            raise OSError(errno.ENODEV, "No such device")
        self.pans += flags == 0x4606
        if flags == framebuffer.GET_FIXED:
            return struct.pack("16sL4I3HI", b"", *[0] * 8, self.size[0] * 2)
        return struct.pack("9I", *self.size, *self.size, 0, 0, 16, 0, 11).ljust(160, b"\0")

    def painter(self):
        return TvPainter(framebuffer.Framebuffer(str(self.path)), "upright")

    @property
    def lit(self):
        pixels = self.path.read_bytes()
        return pixels.count(0) < len(pixels) / 2


@pytest.fixture
def driver(tmp_path, monkeypatch):
    driver = Driver(tmp_path / "fb0")
    monkeypatch.setattr(framebuffer, "_ioctl", driver.ioctl)
    return driver


def test_a_framebuffer_replaced_in_mid_match_is_drawn_on_whole(driver):
    rig = Rig.dealt("JH 2C", "KC 9S", painters=[driver.painter()])
    driver.replace((800, 480))
    rig.flip()
    assert driver.lit
    rig.press(2, after=300)
    assert rig.until(Pile).seat == 2 and not rig.events(Paused)


def test_a_framebuffer_replaced_under_a_still_picture_is_noticed(driver, monkeypatch):
    monkeypatch.setattr(screens, "CHECK_EVERY", 0.001)
    painter, painted = driver.painter(), threading.Semaphore(0)
    show = painter.show
    painter.show = lambda *scene: show(*scene) or painted.release()
    screen = screens.Screen("HDMI", painter, Workers(VirtualClock()))
    screen.show(Scene(MessagePage("Nothing", "moves")))
    assert painted.acquire(timeout=10)
    driver.replace((800, 480))
    assert painted.acquire(timeout=10) and driver.lit
    screen.close()


def test_a_card_waits_for_the_frame_by_panning(driver):
    rig = Rig.dealt("JH 2C", "KC 9S", painters=[driver.painter()])
    rig.tap(1)
    pans = driver.pans
    rig.until(CardUp)
    assert driver.pans > pans


def test_a_slow_screens_report_of_the_last_card_does_not_start_the_race_for_this_one(oled):
    rig = Rig.dealt("4D 2C", "JH 9S", painters=[oled])
    rig.flip()
    last, held_back = rig.scene.reveal, []
    rig.workers.answer = held_back.append  # the screen is still busy with the Jack
    rig.wait(10_000, lambda: rig.scene.reveal != last)
    rig.party.shown(last, rig.now)
    rig.wait(30)
    assert [up.card for up in rig.events(CardUp)] == ["4D"]
    held_back.pop()()
    rig.wait(0)
    assert [up.card for up in rig.events(CardUp)] == ["4D", "JH"]


def test_a_first_frame_is_not_shown_early_and_survives_a_change_of_framebuffer(driver, capsys):
    screen = screens.Screen("HDMI", driver.painter(), Workers(VirtualClock(), threads=False))
    scene = Scene(MessagePage("Nothing", "moves"))
    screen.get_ready(scene)
    assert not driver.lit
    driver.replace((800, 480))
    screen.show(scene)
    assert driver.lit and capsys.readouterr().err == ""


def test_a_screen_leaves_its_chores_while_a_card_is_up(oled):
    rig = Rig.dealt("JH 2C", "KC 9S", painters=[oled])
    rig.wait(10_000, lambda: rig.page.moment == "flipping")
    chores = rig.box._screens[0]._chores = iter(range(2))
    rig.until(CardUp)
    rig.wait(300)
    assert next(chores) == 0
    rig.tap(2)
    assert list(chores) == []
