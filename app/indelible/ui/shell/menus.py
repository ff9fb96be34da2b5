"""Builds the native menus from the table of actions."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from indelible.ui.background import window_first
from indelible.ui.projector.displays import other_screens
from indelible.ui.shell.actions import EDIT_MENU, WINDOW_MENU, MenuAction, sequences, system_actions
from indelible.ui.shell.protocol import Shell
from indelible.ui.widgets.popup import menu_text

ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
DURING_A_PAUSE = ("pause", "projector")


class Menus(QObject):
    def __init__(self, window: Shell, bar: QMenuBar) -> None:
        super().__init__(bar)
        self._window, self._bar = window, bar
        self._menus: dict[str, QMenu] = {}
        self.entries: dict[str, QAction] = {}
        self._actions = system_actions()
        for action in self._actions:
            entry = self.entries[action.key] = QAction(action.label, bar.window())
            entry.setShortcuts(sequences(action))
            if action.key == "pause" or action in WINDOW_MENU:
                # These must work from the export dialog too.
                entry.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            entry.setCheckable(bool(action.setting))
            entry.setAutoRepeat(
                action.key not in ("take-back", "close", *DURING_A_PAUSE) and action.needs != "contempt"
            )
            by_label = QAction.MenuRole.TextHeuristicRole if action in EDIT_MENU else QAction.MenuRole.NoRole
            entry.setMenuRole(ROLES.get(action.key, by_label))
            entry.triggered.connect(lambda _=False, key=action.key: self.trigger(key))
            if action.menu:
                menu = self._menu(action.menu)
                if action.gap:
                    menu.addSeparator()
                menu.addAction(entry)
        self._screens = self._menus["Projector"].addMenu("On another display")
        self._screens.aboutToShow.connect(self._list_screens)

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            outer, _, name = path.rpartition("/")
            self._menus[path] = self._menu(outer).addMenu(name) if outer else self._bar.addMenu(f"&{name}")
            self._menus[path].aboutToShow.connect(self.refresh)
        return self._menus[path]

    def trigger(self, key: str) -> None:
        action = next(action for action in self._actions if action.key == key)
        page = self._window.play_page
        on_the_table = action.needs or key == "paste"
        paused = page is not None and page.covered and on_the_table and key not in DURING_A_PAUSE
        if self._allowed(action) and not paused:
            window_first()
            action.run(self._window)
        self.refresh()

    def _allowed(self, action: MenuAction) -> bool:
        page = self._window.play_page
        if not action.needs or page is None:
            return not action.needs
        over: bool = page.controller.table.play.over
        panel = page.panel
        met = {"table": True, "contempt": panel.has_contempt, "screening": panel.screens_in_play, "finished": over}
        return met[action.needs]

    def refresh(self) -> None:
        for action in self._actions:
            entry = self.entries[action.key]
            entry.setEnabled(self._allowed(action))
            if action.setting:
                entry.setChecked(getattr(self._window.settings, action.setting))

    def _list_screens(self) -> None:
        self._screens.clear()
        handlers = self._window.handlers
        for screen in other_screens(handlers.page) if handlers else ():
            assert handlers is not None
            label = menu_text(f"{screen.model() or screen.name()} ({screen.size().width()} × {screen.size().height()})")
            self._screens.addAction(label, partial(handlers.displays.open, screen))
        if self._screens.isEmpty():
            self._screens.addAction("No other display is connected").setEnabled(False)
