"""The shortcut sheet."""

import sys

from PySide6.QtGui import QKeySequence

from indelible.ui.controller import GameController
from indelible.ui.shell.actions import sequences, system_actions
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.sheet import Sheet
from indelible.ui.widgets.text_view import TextView, plain

HABITS = (
    ("Enter", "Press the gold control, or go to the first choice"),
    ("Tab, arrows", "Move between choices"),
    ("Esc", "Close this, or come back to now"),
    ("Space + drag", "Move the map; so do two fingers and the middle button"),
    ("⌘ + wheel" if sys.platform == "darwin" else "Ctrl + wheel", "Zoom about the pointer; so does a pinch"),
    ("Shift + Enter", "Start a new line in a note"),
)


class ShortcutSheet(Sheet):
    title = "Shortcuts"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        groups = {"Anywhere": list(HABITS)}
        for action in system_actions():
            # Qt lists many spellings of a standard key, and the first is enough.
            shown = sequences(action)[: min(len(action.keys), 2) if all(isinstance(k, str) for k in action.keys) else 1]
            if name := " or ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in shown):
                groups.setdefault(action.menu.rpartition("/")[2], []).append((name, action.label.rstrip("…")))
        self.first = reader = TextView(self.title)
        reader.show_markup(
            "".join(
                f"<h2>{plain(group)}</h2><table>"
                + "".join(
                    f"<tr><td width=150><b>{plain(keys)}</b></td><td>{plain(does)}</td></tr>" for keys, does in rows
                )
                + "</table>"
                for group, rows in groups.items()
            )
        )
        self.setLayout(column(reader))
