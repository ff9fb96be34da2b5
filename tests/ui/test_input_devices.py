"""Fingers, a stylus, and the keyboard habits of Windows and macOS, all simulated."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QGuiApplication, QImage, QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenu, QScroller, QWidget

from indelible.ui.shell import actions
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.fields import Notes
from indelible.ui.widgets.layouts import column, holding, scrolling
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.ui.widgets.text_view import TextView
from tests.ui.hand import LEFT, PLAIN, settle
from tests.ui.shell.test_systems import imitate
from tests.ui.tables import ages, year

ALT_KEYPAD = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.KeypadModifier


@pytest.fixture(scope="session")
def touch_screen(qapp):
    return QTest.createTouchDevice()


@pytest.fixture
def finger(touch_screen):
    """Touches a widget at the first point, and lifts at the last."""

    def finger(widget, *points):
        window = widget.window()
        first, *rest = [widget.mapTo(window, point) for point in points or [widget.rect().center()]]
        for does, at in ("press", first), *(("move", at) for at in rest), ("release", [first, *rest][-1]):
            touches = QTest.touchEvent(window.windowHandle(), touch_screen, False)
            getattr(touches, does)(0, at, window.windowHandle())
            touches.commit()
            QTest.qWait(10)
        settle()

    # Qt would take each touch for the second half of a double tap.
    hints = QGuiApplication.styleHints()
    interval = hints.mouseDoubleClickInterval()
    hints.setMouseDoubleClickInterval(0)
    yield finger
    hints.setMouseDoubleClickInterval(interval)


def swipe_up(finger, area):
    """By 100 pixels, coming to rest over what it first touched."""
    finger(area.viewport(), *(QPoint(40, y) for y in (*range(110, 9, -10), *(11, 10) * 15)))
    QScroller.scroller(area.viewport()).stop()


def zoomed_in(sit):
    hand = sit(ages("draw", 1))
    hand.page.canvas.camera.zoom_by(2)
    hand.page.canvas.settle()
    return hand, hand.find("The whole map")


def test_a_finger_presses_a_button_over_the_map(sit, finger):
    hand, button = zoomed_in(sit)
    finger(button)
    hand.page.canvas.settle()
    assert hand.page.canvas.camera.fitted and not hand.table.world.wet


def test_a_finger_chooses_on_the_large_card(sit, finger):
    hand = sit(year("choose"))
    hand.table_mode((1366, 768))
    card = hand.page.large_card
    top, words, _ = next(place for place in card.card.places if place[2].command)
    finger(card, QPoint(card.width() // 2, round(top + words.height / 2)))
    assert hand.step != "choose" and not hand.table.world.wet


def test_the_map_leaves_a_stylus_to_anything_that_lies_over_it(sit):
    hand, button = zoomed_in(sit)
    able = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
    stylus = QPointingDevice("stylus", 8, QInputDevice.DeviceType.Stylus, QPointingDevice.PointerType.Pen, able, 1, 3)

    def is_taken(widget):
        """Qt makes a click of a stylus's tap only if no widget takes it."""
        at = QPointF(widget.rect().center())
        for kind, pressure in (QEvent.Type.TabletPress, 0.5), (QEvent.Type.TabletRelease, 0):
            held = LEFT if pressure else Qt.MouseButton.NoButton
            event = QTabletEvent(kind, stylus, at, widget.mapToGlobal(at), pressure, 0, 0, 0, 0, 0, PLAIN, LEFT, held)
            QApplication.sendEvent(widget, event)
        return event.isAccepted()

    newcomer = QWidget(hand.page.canvas)
    newcomer.show()
    assert not is_taken(button) and not is_taken(newcomer)
    assert is_taken(hand.page.canvas)


def buttons(pressed):
    return scrolling(holding(column(*(Button(f"Button {n}", lambda: pressed.append(1)) for n in range(40)))))


def rows(pressed):
    listing = Listing("Rows")
    listing.show_rows(ListRow(f"Row {n}") for n in range(40))
    listing.pressed_row.connect(pressed.append)
    return listing


def links(pressed):
    view = TextView("Links")
    view.show_markup(f"<a href='mark:31'>{'Mmmmmmmmmm ' * 400}</a>")
    view.followed.connect(lambda *_: pressed.append(1))
    return view


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(300, 200)
    with qtbot.waitExposed(widget):
        widget.show()
    settle()
    return widget


@pytest.mark.parametrize("make", [buttons, rows, links])
def test_a_swipe_scrolls_and_presses_nothing_but_a_tap_does(qtbot, finger, make):
    area = shown(qtbot, make(pressed := []))
    finger(area.viewport(), QPoint(40, 15))
    assert len(pressed) == 1
    swipe_up(finger, area)
    assert area.verticalScrollBar().value() > 40 and len(pressed) == 1
    assert not any(button.isDown() for button in area.findChildren(Button))
    area.verticalScrollBar().setValue(0)
    finger(area.viewport(), QPoint(90, 15))
    assert len(pressed) == 2


def test_a_long_note_keeps_pace_with_the_finger(qtbot, finger):
    note = shown(qtbot, Notes("Note", "\n".join(map(str, range(400)))))
    note.verticalScrollBar().setValue(0)
    seen = []
    scroller = QScroller.scroller(note.viewport())
    note.verticalScrollBar().valueChanged.connect(lambda line: seen.append((scroller.state(), line)))
    swipe_up(finger, note)
    dragged = [line for state, line in seen if state == QScroller.State.Dragging]
    assert 1 <= max(dragged) <= 100 / note.fontMetrics().lineSpacing() + 1


def test_every_scrolling_area_follows_a_finger(sit, finger):
    hand, seen = sit(year("choose")), set()
    for key in "chronicle", "names", "about", "decks":
        hand.window.menus.trigger(key)
        settle()
        seen |= {(type(a), QScroller.hasScroller(a.viewport())) for a in hand.window.findChildren(QAbstractScrollArea)}
    assert len(seen) >= 5 and [kind for kind, follows in seen if not follows] == []


def test_a_macs_trackpad_is_left_to_scroll_by_itself(qtbot, monkeypatch):
    trackpad = QInputDevice("trackpad", 9, QInputDevice.DeviceType.TouchPad)
    monkeypatch.setattr(QInputDevice, "devices", lambda: [trackpad])
    assert not QScroller.hasScroller(shown(qtbot, rows([])).viewport())


def test_tab_reaches_the_buttons_whatever_the_system_prefers(sit):
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    hand, reached = sit(year()), set()
    for _ in range(60):
        hand.press("Tab")
        reached.add(QApplication.focusWidget())
    assert {hand.page.side.gold, hand.find("Pause"), hand.page.canvas} <= reached


@pytest.mark.parametrize("in_a_field", [True, False])
def test_a_character_typed_by_its_alt_code_moves_no_token(sit, in_a_field):
    hand = sit(year())
    if in_a_field:
        hand.draw()
    for digit in "0233":
        QTest.keyClick(QApplication.focusWidget(), Qt.Key(ord(digit)), ALT_KEYPAD)
    assert [player.contempt for player in hand.table.players] == [0, 0, 0]
    hand.press("Alt+2")
    assert [player.contempt for player in hand.table.players] == [0, 1, 0]


@pytest.fixture
def mac(sit, monkeypatch):
    imitate(monkeypatch, actions, "darwin")
    return sit(ages("beginning"))


def test_a_macs_edit_menu_is_one_that_qt_hands_to_the_file_dialogs(mac):
    menus = {menu.title(): menu for menu in mac.window.menuBar().findChildren(QMenu)}
    titles = [entry.text() for entry in mac.window.menuBar().actions()]
    assert (titles[1], titles[-2]) == ("&Edit", "&Window")
    assert [(entry.text(), entry.menuRole()) for entry in menus["&Edit"].actions()] == [
        (label, QAction.MenuRole.TextHeuristicRole) for label in ("Cut", "Copy", "Paste", "Select All")
    ]


def test_a_macs_edit_menu_edits_the_field(mac):
    mac.draw()
    mac.type("Weir")
    field = mac.page.map_area.name_box.field
    for label, left in ("Select All", "Weir"), ("Cut", ""), ("Paste", "Weir"), ("Paste", "WeirWeir"):
        mac.menu("Edit", label)
        assert field.text() == left


def test_paste_on_a_mac_still_lays_a_picture(mac, qtbot):
    picture = QImage(300, 200, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.darkGreen)
    QGuiApplication.clipboard().setImage(picture)
    mac.press("Ctrl+V")
    qtbot.waitUntil(lambda: bool(mac.table.world.picture))
    QGuiApplication.clipboard().clear()


def test_a_mac_closes_and_minimises_the_window_in_front(mac, qtbot):
    mac.press("Ctrl+E")
    dialog = mac.window.handlers.export_dialog
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    mac.press("Ctrl+W")
    assert not dialog.isVisible() and mac.window.isVisible()
    mac.activate()
    mac.press("Ctrl+M")
    assert mac.window.isMinimized()
