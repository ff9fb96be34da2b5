"""The Export dialog. Play goes on behind it, and nothing in it but choosing a file holds the window up."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from indelible.export.dispatch import WIKI, check_export, check_options, export_file, preview
from indelible.export.encoding.file_names import safe_name
from indelible.export.encoding.folder import MANIFEST
from indelible.export.options import Options
from indelible.games.core.table import AnyTable
from indelible.games.core.veils import veiled_things
from indelible.games.viewpoint import Viewpoint
from indelible.refusal import Refusal
from indelible.ui.background import BackgroundTask
from indelible.ui.exporting.format_list import FormatList
from indelible.ui.exporting.options_form import OptionsForm
from indelible.ui.exporting.preview_pane import PreviewPane, ProgressBar
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.controls import ENTER, Button, Text
from indelible.ui.widgets.layouts import column, holding, resize_to_fit, row, scrolling
from indelible.ui.widgets.screen_reader import Message
from indelible.world.stroke import Box
from indelible.world.words import count_of

SIZE = QSize(1_220, 660)
PREVIEW_WIDTH = 1_200
REMARKS_HEIGHT = 96


def ask_where(parent: QWidget, suggested: Path, folder: bool = False) -> Path | None:
    """The file or the wiki's folder to write. The dialog itself asks before anything is replaced."""
    if not folder:
        kind = f"{suggested.suffix[1:].upper()} (*{suggested.suffix})"
        return file_dialogs.file_to_save(parent, "Export", suggested, kind, confirm=False)
    chosen = file_dialogs.folder(parent, "Where shall the wiki’s folder go?", suggested.parent)
    return chosen and (chosen if (chosen / MANIFEST).exists() else chosen / suggested.name)


class ExportDialog(QDialog):
    # What was written; a wiki's folder ends in a slash.
    exported = Signal(str)

    def __init__(
        self, parent: QWidget | None, table: AnyTable, source: Path, view: Viewpoint, area: Box, names: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._table, self._source = table, source
        self._folder = file_dialogs.documents()
        # Where the export under way, or the one waiting for a yes, is going.
        self._out = ""

        self.kinds, self.preview_pane, self.choices = FormatList(), PreviewPane(), OptionsForm(table, view, area, names)
        self.message, self.bar = Message(), ProgressBar()
        self._close = Button("Close", self.reject)
        self._cancel = Button("Cancel", self._stop)
        self._replace = Button("Replace it", self._write, "gold")
        self._export = Button("Export…", self._ask, "gold")
        for button in (self._close, self._cancel, self._replace, self._export):
            button.setFixedSize(130, 46)
        self._side = scrolling(self.choices)
        self._side.setFixedWidth(316)
        # The files that a wiki export left as they were.
        self.remarks = Text(colour="warning")
        self._remarks_area = scrolling(holding(column(self.remarks, None)))
        self._remarks_area.setFixedHeight(REMARKS_HEIGHT)
        status = column(None, self.message, self.bar, None, spacing=4)
        foot = row(status, 12, self._close, self._cancel, self._replace, self._export)
        foot.setStretch(0, 1)
        body = column(Text("Take the world home", 30, serif=True, wrap=False), spacing=8, margin=14)
        body.addLayout(
            row(self.kinds, column(self.preview_pane, self.choices.timeline, spacing=4), self._side, spacing=16), 1
        )
        body.addWidget(self._remarks_area)
        body.addLayout(foot)
        self.setLayout(body)
        resize_to_fit(self, SIZE)

        self._previewing, self._writing = BackgroundTask(self), BackgroundTask(self)
        self._previewing.finished.connect(self._show_preview)
        self._previewing.refused.connect(self.preview_pane.show_words)
        self._writing.advanced.connect(self.bar.set_done)
        self._writing.finished.connect(self._written)
        self._writing.refused.connect(self._refused)
        self.kinds.changed.connect(self._choose_kind)
        self.choices.changed.connect(self._redraw)
        self.preview_pane.show_words("Drawing…")
        self._choose_kind()

    @property
    def options(self) -> Options:
        return self.choices.options

    @property
    def busy(self) -> bool:
        return self._writing.busy

    def set_table(self, table: AnyTable) -> None:
        """A new veil clears the preview at once, and starts an export that is under way afresh."""
        old, self._table = self._table, table
        if _dry(old) == _dry(table):
            return
        self.choices.set_table(table)
        if veiled_things(table) - veiled_things(old):
            self.preview_pane.show_words("Drawing…")
            if self.busy:
                self._write()
        self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        # A minimised window carries on.
        if not event.spontaneous():
            self._previewing.cancel()
            self._stop()
        super().hideEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            # Never Replace: a second Enter after the file's name must not cost anyone a file.
            if not self._out and not event.isAutoRepeat():
                self._ask()
        elif event.key() == Qt.Key.Key_Escape and self._out:
            self._stop()
        else:
            super().keyPressEvent(event)

    def _choose_kind(self) -> None:
        self.choices.set_kind(self.kinds.chosen)
        self._rest()
        self._redraw()

    def _redraw(self) -> None:
        if self.isVisible():
            self._previewing.start(partial(preview, self._table, self.kinds.chosen.suffix, self.options, PREVIEW_WIDTH))

    def _show_preview(self, picture: QImage) -> None:
        self.preview_pane.show_picture(picture, self.options.transparent)

    def _ask(self) -> None:
        suffix = self.kinds.chosen.suffix
        wiki, name = suffix == WIKI, safe_name(self._table.title, "Map")
        try:
            check_options(self.options)
            path = ask_where(self, self._folder / (name if wiki else name + suffix), wiki)
            if path is None:
                return
            self._folder = path.parent
            out = str(path) if path.suffix.lower() == suffix else f"{path}{suffix}"
            # Better refused now than after agreeing to replace it.
            check_export(self._source, out, self.options)
        except Refusal as refusal:
            self._refused(str(refusal))
            return
        self._out = out
        if Path(out, MANIFEST).exists() if wiki else Path(out).exists():
            self._show(f"{Path(out).name} is already there. Replace it?", "accent", self._cancel, self._replace)
        else:
            self._write()

    def _write(self) -> None:
        self._writing.start(partial(export_file, self._table, self._source, self._out, self.options))
        self.bar.set_done(0)
        self._show(f"Making {Path(self._out).name}…", "text", self._cancel, self.bar)

    def _written(self, remarks: list[str]) -> None:
        out = self._out
        self._rest(f"Saved {out}")
        if remarks:
            self.message.setText(
                f"Saved {out}, apart from {count_of(len(remarks), 'file')} named above. "
                "Check for anything veiled before you share the wiki."
            )
            self.remarks.setText("\n".join(remarks))
            self._remarks_area.show()
        self.exported.emit(out)

    def _refused(self, why: str) -> None:
        self._rest(why, "warning")

    def _stop(self) -> None:
        was_writing = self.busy
        self._writing.stop()
        # It may have been too near its end to stop, and then it has said so.
        if self._out or not was_writing:
            self._rest("Cancelled. Nothing was written." if self._out else "")

    def _rest(self, words: str = "", colour: str = "text") -> None:
        self._out = ""
        self._show(words, colour, self._export, self._close)

    def _show(self, words: str, colour: str, *shown: QWidget) -> None:
        """The first of `shown` takes the keyboard, if what had it is going."""
        had = self.focusWidget()
        self.message.colour = colour
        self.message.setText(words)
        for part in (self.bar, self._remarks_area, self._close, self._cancel, self._replace, self._export):
            part.setVisible(part in shown)
        for choice in (self.kinds, self.choices, self.choices.timeline):
            choice.setEnabled(not self._out)
        if had is None or not (had.isVisibleTo(self) and had.isEnabled()):
            shown[0].setFocus()


def _dry(table: AnyTable) -> AnyTable:
    """Without the wet ink, which no export shows."""
    return replace(table, world=replace(table.world, wet=None, strokes_drawn=0, points_drawn=0))
