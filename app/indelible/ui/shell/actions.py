"""The one table of actions. The menus, the shortcuts, the shortcut sheet and the buttons all come from it."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from indelible.games.core.table import MOST_PLAYERS
from indelible.games.core.turns import PassTurn
from indelible.ui.canvas.tools import TOOLS, Tool
from indelible.ui.play.players import change_contempt
from indelible.ui.settings import LEAST_TEXT, MOST_TEXT
from indelible.ui.sheets.catalogue import SHEETS
from indelible.ui.shell.menu_handlers import MenuHandlers
from indelible.ui.shell.photos import files_in
from indelible.ui.shell.protocol import Shell
from indelible.ui.widgets.key_names import contempt_keys, pause_keys, projector_keys, with_function_key
from indelible.ui.widgets.theme import apply_theme

Keys = tuple[str | QKeySequence.StandardKey, ...]
Standard = QKeySequence.StandardKey
# Actions with this menu have a shortcut or a button, but no entry.
UNLISTED = ""


class MenuAction(NamedTuple):
    key: str
    menu: str
    label: str
    run: Callable[[Shell], object]
    keys: Keys = ()
    needs: Literal["", "table", "contempt", "screening", "finished"] = ""
    # The setting that it switches on and off.
    setting: str = ""
    # Starts a group in its menu.
    gap: bool = False


def _at_table(
    key: str, menu: str, label: str, run: Callable[[MenuHandlers], object], *keys: str | QKeySequence.StandardKey
) -> MenuAction:
    return MenuAction(key, menu, label, lambda window: window.handlers and run(window.handlers), keys, "table")


def _sheet(key: str, menu: str, label: str, *keys: str | QKeySequence.StandardKey) -> MenuAction:
    return _at_table(key, menu, label, lambda handlers: handlers.page.sheet_host.toggle(SHEETS[key]), *keys)


def _apart(action: MenuAction) -> MenuAction:
    return action._replace(gap=True)


def _apply_settings(window: Shell) -> None:
    window.settings.save()
    apply_theme(window.settings.light)
    if window.play_page:
        window.play_page.apply_settings()
        window.play_page.controller.changed.emit()


def _switch(key: str, menu: str, label: str, setting: str, *keys: str) -> MenuAction:
    def flip(window: Shell) -> None:
        setattr(window.settings, setting, not getattr(window.settings, setting))
        if setting == "hints":
            window.settings.taught.clear()
        _apply_settings(window)

    return MenuAction(key, menu, label, flip, keys, setting=setting)


def _resize_type(by: int, window: Shell) -> None:
    size = window.settings.text_size = min(max(window.settings.text_size + by, LEAST_TEXT), MOST_TEXT)
    _apply_settings(window)
    if window.play_page:
        window.play_page.controller.hinted.emit(f"Projector and large type: {size}%")


def _sequel(window: Shell) -> None:
    if window.play_page:
        window.play_page.controller.flush_fields()
        window.set_up(window.play_page.controller.table.game, window.play_page.controller.table)


def _use(tool: Tool, handlers: MenuHandlers) -> None:
    handlers.page.rail.use(tool)


def _contempt(seat: int, taken: bool) -> MenuAction:
    label = f"Player {seat + 1} takes a token" if taken else f"Player {seat + 1} returns one"
    action = _at_table(
        label,
        "Table/Contempt",
        label,
        lambda handlers: change_contempt(handlers.controller, seat, taken),
        *contempt_keys(seat, taken),
    )
    return action._replace(needs="contempt", gap=not taken and not seat)


ACTIONS = (
    MenuAction("start", "Game", "New game or recent games", lambda window: window.show_start(), (Standard.New,)),
    MenuAction("open", "Game", "Open…", lambda window: window.choose_session(), (Standard.Open,)),
    MenuAction("example", "Game", "Open the example", lambda window: window.show_example()),
    MenuAction("sequel", "Game", "New game on this map…", _sequel, needs="finished"),
    MenuAction("closer", "Game", "Go closer…", lambda window: window.go_closer(), needs="table"),
    MenuAction("decks", "Game", "Decks…", lambda window: window.show_decks()),
    _apart(_at_table("save", "Game", "Where is it saved?", MenuHandlers.where_saved, Standard.Save)),
    _at_table("save-as", "Game", "Save As…", MenuHandlers.save_as, "Ctrl+Shift+S"),
    _at_table("export", "Game", "Export…", MenuHandlers.export, "Ctrl+E"),
    _at_table("copy-map", "Game", "Copy map", MenuHandlers.copy_map, "Ctrl+Shift+C"),
    MenuAction("quit", "Game", "Quit", lambda window: window.close(), ("Ctrl+Q",), gap=True),
    _at_table(
        "undo",
        "Map",
        "Undo",
        lambda handlers: handlers.page.map_area.name_box.undo(),
        Standard.Undo,
    ),
    _at_table("redo", "Map", "Redo", lambda handlers: handlers.page.map_area.name_box.redo(), Standard.Redo),
    _at_table(
        "clear",
        "Map",
        "Clear wet ink",
        lambda handlers: handlers.page.map_area.name_box.clear(),
        "Ctrl+Shift+Backspace",
    ),
    *(
        _at_table(tool, "Map", tool.title(), partial(_use, tool), f"Ctrl+{place}")._replace(gap=place == 1)
        for place, tool in enumerate(TOOLS, 1)
    ),
    _at_table("keyboard-pen", "Map", "Draw with the keyboard", MenuHandlers.keyboard_pen, "Ctrl+D"),
    _at_table("change", "Map", "Change a place…", lambda handlers: handlers.page.map_area.places.pick(), "Ctrl+K"),
    _apart(_sheet("names", "Map", "Find a name", Standard.Find)),
    _sheet("layers", "Map", "Layers and paper", "Ctrl+L"),
    _at_table("photo", UNLISTED, "Use a photo", MenuHandlers.choose_picture),
    _at_table("turn-photo", UNLISTED, "Turn the photo", lambda handlers: handlers.photos.turn()),
    _at_table("no-photo", UNLISTED, "Remove the photo", lambda handlers: handlers.photos.remove()),
    MenuAction(
        "paste", "Map", "Paste a picture as the beginning map", lambda window: window.paste_picture(), (Standard.Paste,)
    ),
    _at_table("pause", "Table", "Pause", lambda handlers: handlers.page.toggle_pause(), *pause_keys()),
    _sheet("agreement", "Table", "Our agreement", *with_function_key("F3", "Ctrl+G")),
    _at_table(
        "open-agreement",
        UNLISTED,
        "Our agreement",
        lambda handlers: handlers.page.sheet_host.open(SHEETS["agreement"]),
    ),
    _sheet("screening", "Table", "Screen the cards to come")._replace(needs="screening"),
    _sheet("chronicle", "Table", "Chronicle", *with_function_key("F2", "Ctrl+J")),
    _sheet("loose-end", "Table", "Ask for a loose end"),
    _apart(_at_table("take-back", "Table", "Take back the last step", MenuHandlers.take_back, "Ctrl+B")),
    _at_table("pass", "Table", "Pass the turn", lambda handlers: handlers.controller.send(PassTurn())),
    _sheet("players", "Table", "Players and title"),
    *(_contempt(seat, taken) for taken in (True, False) for seat in range(MOST_PLAYERS)),
    _apart(_at_table("finish", "Table", "Finish the game early", MenuHandlers.finish_early)),
    _at_table("fit", "View", "The whole map", lambda handlers: handlers.page.canvas.camera.fit(), "Ctrl+0"),
    _at_table(
        "zoom-in",
        "View",
        "Zoom in",
        lambda handlers: handlers.page.canvas.camera.zoom_by(1.3),
        Standard.ZoomIn,
        "Ctrl+=",
    ),
    _at_table(
        "zoom-out", "View", "Zoom out", lambda handlers: handlers.page.canvas.camera.zoom_by(1 / 1.3), Standard.ZoomOut
    ),
    _switch("show-names", "View", "Names on the map", "names"),
    _apart(
        _at_table(
            "earlier", "View", "A turn earlier", lambda handlers: handlers.page.timeline.step(-1), "Ctrl+[", "Alt+Left"
        )
    ),
    _at_table("later", "View", "A turn later", lambda handlers: handlers.page.timeline.step(1), "Ctrl+]", "Alt+Right"),
    _at_table("film", "View", "Play the history as a film", MenuHandlers.film),
    _at_table("now", UNLISTED, "Back to now", lambda handlers: handlers.page.timeline.go_to(None)),
    _apart(_switch("light", "View", "Light theme", "light")),
    _switch("still", "View", "Reduce motion", "reduced_motion"),
    _at_table(
        "projector", "Projector", "Projector on or off", lambda handlers: handlers.displays.toggle(), *projector_keys()
    ),
    _at_table("large-type", "Projector", "Large type on this screen", lambda handlers: handlers.displays.large_type()),
    _at_table(
        "projector-window",
        "Projector",
        "In a window",
        lambda handlers: handlers.displays.toggle_window(),
        *with_function_key("Shift+F5", "Ctrl+Shift+T"),
    ),
    _apart(_switch("follow", "Projector", "Follow the laptop’s view", "projector_follows")),
    MenuAction("larger", "Projector", "Larger text", partial(_resize_type, 10), ("Ctrl+Shift+Up",)),
    MenuAction("smaller", "Projector", "Smaller text", partial(_resize_type, -10), ("Ctrl+Shift+Down",)),
    _sheet("rules", "Help", "The rules", *with_function_key("F1", "Ctrl+R")),
    MenuAction("shortcuts", "Help", "Keyboard shortcuts", lambda window: window.show_shortcuts(), ("Ctrl+/",), "table"),
    _switch("hints", "Help", "Hints for first-timers", "hints"),
    MenuAction("about", "Help", "About Indelible", lambda window: window.show_about(), gap=True),
)


def _edit(keys: QKeySequence.StandardKey, window: Shell) -> None:
    """Does to the words that have the keyboard what these keys would. Anything else is pasted as a picture."""
    field, copied = QApplication.focusWidget(), QGuiApplication.clipboard().mimeData()
    is_for_words = keys != Standard.Paste or (copied is not None and copied.hasText() and not files_in(copied))
    if is_for_words and isinstance(field, QLineEdit | QPlainTextEdit | QTextEdit):
        chord = QKeySequence(keys)[0]  # type: ignore[index]
        field.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, chord.key(), chord.keyboardModifiers()))
    elif keys == Standard.Paste:
        window.paste_picture()
    elif window.play_page:
        window.play_page.controller.hinted.emit("Click in some words first. To copy the map, use Game › Copy map.")


def _to_front_window(do: Callable[[QWidget], object], _window: Shell) -> None:
    if front := QApplication.activeWindow():
        do(front)


# Qt passes these to a Mac's file dialogs only if they have exactly these labels.
EDIT_MENU = tuple(
    MenuAction(label.lower(), "Edit", label, partial(_edit, keys), (keys,))
    for label, keys in (
        ("Cut", Standard.Cut),
        ("Copy", Standard.Copy),
        ("Paste", Standard.Paste),
        ("Select All", Standard.SelectAll),
    )
)
WINDOW_MENU = (
    MenuAction("minimise", "Window", "Minimise", partial(_to_front_window, QWidget.showMinimized), ("Ctrl+M",)),
    MenuAction("close", "Window", "Close", partial(_to_front_window, QWidget.close), ("Ctrl+W",)),
)


def system_actions() -> tuple[MenuAction, ...]:
    """The actions on this system. A Mac also has Edit, which takes over Paste, and Window."""
    if sys.platform != "darwin":
        return ACTIONS
    game, help_ = ([action for action in ACTIONS if action.menu == menu] for menu in ("Game", "Help"))
    others = (action for action in ACTIONS if action.menu not in ("Game", "Help") and action.key != "paste")
    return (*game, *EDIT_MENU, *others, *WINDOW_MENU, *help_)


def sequences(action: MenuAction) -> list[QKeySequence]:
    found = (QKeySequence.keyBindings(key) if isinstance(key, Standard) else [QKeySequence(key)] for key in action.keys)
    return list(dict.fromkeys(sequence for each in found for sequence in each))
