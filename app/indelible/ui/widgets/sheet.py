"""What every sheet has in common."""

from PySide6.QtWidgets import QLayout, QWidget

from indelible.ui.controller import GameController
from indelible.ui.widgets.fields import TextField, half_typed, retype
from indelible.ui.widgets.layouts import Slot, column, scrolling


class Sheet(QWidget):
    title = ""
    # What takes the keyboard when it opens.
    first: QWidget | None = None

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self.controller = controller

    def refresh(self) -> None:
        """The table or the viewpoint has changed."""


class BuiltSheet(Sheet):
    """A scrolling sheet that is built afresh whenever what it shows has changed."""

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._slot = Slot()
        self.setLayout(column(scrolling(self._slot)))

    def shows(self) -> object:
        raise NotImplementedError

    def build(self) -> QLayout:
        raise NotImplementedError

    def forget_typing(self) -> None:
        """It is about to be sent, so it need not outlive the rebuild."""
        self.controller.flush_fields()
        for field in self._slot.findChildren(TextField):
            field.setModified(False)

    def refresh(self) -> None:
        focused = self.focusWidget()
        name = focused.accessibleName() if focused and focused.hasFocus() else None
        typed = half_typed(self._slot)
        if not self._slot.keep_showing(self.shows(), self.build):
            return
        retype(self._slot, typed)
        if name:
            # The same control in the new build, so that the keyboard keeps its place.
            twins = (w for w in self._slot.findChildren(QWidget) if w.isVisible() and w.accessibleName() == name)
            next(twins, self).setFocus()
