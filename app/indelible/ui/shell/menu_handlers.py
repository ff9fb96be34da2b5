"""What the menus do at a table, where that takes more than one command."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QImage

from indelible.games.core.table import AnyTable
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.refusal import Refusal
from indelible.session import recent
from indelible.session.storage.locations import safe_stem, with_suffix
from indelible.ui.background import BackgroundTask
from indelible.ui.exporting.clipboard import map_image
from indelible.ui.exporting.dialog import ExportDialog
from indelible.ui.play.page import PlayPage
from indelible.ui.projector.displays import Displays
from indelible.ui.shell.photos import Photos
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.layouts import discard


class MenuHandlers(QObject):
    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self.page, self.controller = page, page.controller
        self.displays = Displays(page)
        self.photos = Photos(page.controller)
        self.export_dialog: ExportDialog | None = None
        self._copying = BackgroundTask(self)
        self._copying.finished.connect(self._copied)
        self._copying.refused.connect(page.controller.hinted)
        page.controller.moved.connect(self._update_export)
        page.controller.moved.connect(self._copy_afresh)
        page.controller.refitted.connect(self._follow_refit)
        page.pause.changed.connect(self._hide_export)

    def put_away(self) -> None:
        self.displays.close()
        self.photos.close()
        self._copying.cancel()
        self._close_export()

    def take_back(self) -> None:
        table = self.controller.table
        drawn = any(mark.turn == table.turn and mark.era == table.era for mark in table.world.marks)
        if self.controller.send(TakeBack()) and table.steps:
            ink = " Ink stays: right-click a Mark to change it or mend it." * drawn
            self.controller.hinted.emit(f"Took back {table.steps.top.step}.{ink}")

    def finish_early(self) -> None:
        if self.controller.send(FinishEarly()):
            self.controller.hinted.emit("The game is finished. Undo reopens it.")

    def keyboard_pen(self) -> None:
        # The cross shows as the focus arrives, and Qt sends no event to a widget that has it already.
        self.page.canvas.clearFocus()
        self.page.canvas.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.controller.hinted.emit("Draw on the map. Or move the cross with the arrow keys, and press Enter.")

    def film(self) -> None:
        self.page.canvas.camera.fit()
        self.page.timeline.toggle_film()

    def save_as(self) -> None:
        session = self.controller.session
        self.controller.flush_fields()
        session.prepare_save_as()
        suggested = with_suffix(file_dialogs.documents() / safe_stem(self.controller.table.title))
        chosen = file_dialogs.file_to_save(self.page, "Save the game as", suggested, file_dialogs.SESSIONS)
        if chosen is None:
            return
        try:
            # The dialog only asked about the name as typed, and not about that name with our suffix added.
            saved = session.save_as(chosen, overwrite=chosen == with_suffix(chosen), background=True)
        except Refusal as refusal:
            self.controller.hinted.emit(str(refusal))
            return
        recent.remember(saved)
        self.controller.changed.emit()
        self.controller.hinted.emit(f"The game now lives in {saved}.")

    def where_saved(self) -> None:
        self.controller.session.drop_veiled_name()
        self.controller.hinted.emit(f"Every move is saved as it happens, in {self.controller.session.path}.")

    def choose_picture(self) -> None:
        if path := file_dialogs.file_to_open(self.page, "A photo or scan for the beginning map", file_dialogs.PICTURES):
            self.photos.lay(path)

    def export(self) -> None:
        controller = self.controller
        controller.flush_fields()
        controller.catch_up()
        self._close_export()
        area = self.page.canvas.view.area
        dialog = ExportDialog(
            self.page, controller.table, controller.session.path, controller.view, area, controller.settings.names
        )
        self.export_dialog = dialog
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.show()

    def copy_map(self) -> None:
        self.controller.catch_up()
        self.controller.hinted.emit("Copying the map…")
        self._copying.start(
            partial(map_image, self.controller.table, self.controller.view, self.controller.settings.names)
        )

    def _copy_afresh(self, before: AnyTable) -> None:
        """A copy under way must not hold a Mark that has been veiled since it began."""
        if self._copying.busy and self.controller.table.world.withheld != before.world.withheld:
            self.copy_map()

    def _follow_refit(self) -> None:
        self._update_export()
        if self._copying.busy:
            self.copy_map()

    def _copied(self, image: QImage) -> None:
        table = self.controller.table
        self.controller.catch_up()
        if self.controller.table.world.withheld != table.world.withheld:
            # Another window has veiled something.
            self.copy_map()
            return
        QGuiApplication.clipboard().setImage(image)
        self.controller.hinted.emit("The map is on the clipboard.")

    def _update_export(self) -> None:
        if self.export_dialog and self.export_dialog.isVisible():
            self.export_dialog.set_table(self.controller.table)

    def _hide_export(self) -> None:
        """Its preview would show through a pause, and a copy under way could hold what is about to be veiled."""
        if self.page.covered:
            self._copying.cancel()
            self._close_export()

    def _close_export(self) -> None:
        if dialog := self.export_dialog:
            self.export_dialog = None
            dialog.close()
            discard(dialog)
