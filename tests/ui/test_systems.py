"""What differs on a Mac, on Windows, and on a small screen."""

import sys

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, QObject
from PySide6.QtGui import QAction, QPageSize
from PySide6.QtPrintSupport import QPrintDialog

from tracker.ui.app.placement import fit
from tracker.ui.widgets.fields import Choice


def test_on_a_mac_no_hint_can_become_a_shortcut_and_keys_have_their_signs(gm, monkeypatch):
    gm.sample_combat()
    assert any("\t" in each.text() for each in gm.window.findChildren(QAction))
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        gm.pick("View", "Theme", "Light")
        assert "⌘K lists the keys" in gm.notice
    texts = [each.text() for each in gm.window.findChildren(QAction)]
    assert (
        any(each.startswith("Next round (") for each in texts),
        [each for each in texts if "\t" in each],
    ) == (True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog needs a real printer")
def test_print_starts_from_the_chosen_paper(gm, monkeypatch):
    papers = []
    monkeypatch.setattr(
        QPrintDialog, "exec", lambda dialog: papers.append(dialog.printer().pageLayout().pageSize().id())
    )
    gm.press("Ctrl+2", "Ctrl+P")
    for paper in ("Letter", "A4"):
        gm.choose("Paper", paper)
        gm.click("Print…")
    assert papers == [QPageSize.PageSizeId.Letter, QPageSize.PageSizeId.A4]


def test_a_window_that_hangs_off_the_screen_is_brought_back(gm):
    room = gm.window.screen().availableGeometry()
    gm.window.setGeometry(room.x(), room.y() + 30, gm.window.width(), room.height())
    fit(gm.window)
    gm.settle()
    assert gm.window.frameGeometry().bottom() <= room.bottom()


def test_every_screen_fits_a_laptop_with_its_frame_and_task_bar(gm):
    gm.sample_combat()
    gm.press("Ctrl+2", "Ctrl+3", "Ctrl+4")
    needed = gm.window.minimumSizeHint()
    assert (needed.width() <= 1350, needed.height() <= 768 - 48 - 40) == (True, True)


def test_a_drop_down_takes_none_of_windows_few_precise_timers(qapp):
    choice = Choice("Die", {6: "d6", 20: "a name that is far too long to ask room for"})
    dispatcher = QAbstractEventDispatcher.instance()
    timers = [timer for each in choice.findChildren(QObject) for timer in dispatcher.registeredTimers(each)]
    assert [timer.interval for timer in timers if timer.interval] == []  # one of 0 ms is only an event
    assert choice.sizeHint().width() < 100
