"""Chooses the projector's screen, and follows displays as they are plugged in and out."""

import sys

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from indelible.ui.play.page import PlayPage
from indelible.ui.projector.key_relay import KeyRelay
from indelible.ui.projector.screen import ProjectorScreen, Stage
from indelible.ui.widgets.key_names import key_name, projector_keys
from indelible.ui.widgets.layouts import discard
from indelible.ui.widgets.theme import styled

SETTLE_MILLISECONDS = 400


def other_screens(page: PlayPage) -> list[QScreen]:
    """Those that do not merely mirror the laptop's."""
    own = page.window().screen().geometry()
    return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own)]


class Displays(QObject):
    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self._page = page
        self.projector: ProjectorScreen | None = None
        self._on: QScreen | None = None
        # The cable was pulled while the projector was on, so plugging it back in resumes.
        self._waiting = False
        self._state_before = Qt.WindowState.WindowNoState
        # In table mode, what covers the controls while the table is at rest.
        self.stage: Stage | None = None
        page.rest.changed.connect(self._show_rest)
        page.header.menu.clicked.connect(self._pop_up_menus)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self.unplugged)
        app.screenAdded.connect(self._plugged_in)
        # Displays change in several steps, and the system then moves the window, so look once they have settled.
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MILLISECONDS)
        self._settling.timeout.connect(self._follow)
        for screen in app.screens():
            screen.geometryChanged.connect(self._rearranged)

    def toggle(self) -> None:
        if self.projector or self._page.table_mode:
            self.close()
        elif screens := other_screens(self._page):
            chosen = self._page.controller.settings.projector_screen
            self.open(next((screen for screen in screens if screen.name() == chosen), screens[0]))
        else:
            self.large_type()

    def toggle_window(self) -> None:
        if self.projector and not self._on:
            self.close()
        else:
            self.open(None)

    def large_type(self) -> None:
        self.close()
        window = self._page.window()
        self._state_before = window.windowState()
        self._show_menu_bar(False)
        window.showFullScreen()
        self._page.set_table_mode(True)
        self._page.controller.hinted.emit(f"Large type, for one screen. {key_name(projector_keys())} goes back.")

    def _show_rest(self) -> None:
        if stage := self.stage:
            self.stage = None
            discard(stage)
        if self._page.rest.resting and self._page.table_mode:
            stage = self.stage = Stage(self._page, self._page)
            # It shows once it has its map.
            stage.mirror.reframe()
            stage.mirror.layer.harms_found.connect(stage.show)
            stage.mirror.layer.ask()

    def _menu_bar(self) -> QMenuBar:
        window = self._page.window()
        assert isinstance(window, QMainWindow)
        return window.menuBar()

    def _show_menu_bar(self, shown: bool) -> None:
        """Qt turns off the shortcuts of a hidden menu bar, so the window holds its menus meanwhile."""
        bar, window = self._menu_bar(), self._page.window()
        for menu in bar.actions():
            window.removeAction(menu) if shown else window.addAction(menu)
        bar.setVisible(shown)

    def _pop_up_menus(self) -> None:
        button = self._page.header.menu
        menus = styled(QMenu(button))
        menus.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menus.addActions(self._menu_bar().actions())
        menus.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def open(self, screen: QScreen | None) -> None:
        """With no screen, in a window of its own, to drag anywhere or to share in a call."""
        self.close()
        self.projector, self._on = ProjectorScreen(self._page), screen
        self.projector.closed.connect(self.close)
        KeyRelay(self.projector, self._page.window())
        if screen:
            self._page.controller.settings.projector_screen = screen.name()
            self.projector.setScreen(screen)
            self.projector.setCursor(Qt.CursorShape.BlankCursor)
            if sys.platform == "darwin":
                # A full-screen window gets a Space, which can blank the laptop and stays black after (QTBUG-46701).
                self.projector.setWindowFlag(Qt.WindowType.FramelessWindowHint)
                self.projector.setGeometry(screen.availableGeometry())
            else:
                self.projector.setGeometry(screen.geometry())
                self.projector.setWindowState(Qt.WindowState.WindowFullScreen)
        self.projector.show()

    def close(self) -> None:
        self._waiting = False
        if projector := self.projector:
            self.projector = self._on = None
            discard(projector)
        if self._page.table_mode:
            self._page.window().setWindowState(self._state_before)
            self._show_menu_bar(True)
            self._page.set_table_mode(False)

    def unplugged(self, screen: QScreen) -> None:
        if self.projector and screen is self._on:
            self._wait()
        self._rearranged()

    def _plugged_in(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._rearranged)
        self._rearranged()

    def _rearranged(self) -> None:
        self._settling.start()

    def _wait(self) -> None:
        self.close()
        self._waiting = True
        self._page.controller.hinted.emit("The projector’s display has gone. It will resume when it is back.")

    def _follow(self) -> None:
        """A display that mirrors the laptop's, or is the only one, has the controls on it and must not be covered."""
        screens = other_screens(self._page)
        if self._on and self._on not in screens:
            self._wait()
        elif self._waiting and screens:
            self.toggle()
