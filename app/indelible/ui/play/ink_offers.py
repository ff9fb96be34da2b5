"""The buttons that lie over the name box when they apply, such as a change to the place under the ink."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QWidget

from indelible.ui.play.mark_draft import Intent
from indelible.ui.play.offers import Offer
from indelible.ui.widgets.change_labels import CHANGES, change_label, open_changes, place_title
from indelible.ui.widgets.controls import TARGET, Button, IconButton, Text
from indelible.ui.widgets.layouts import Floating, Slot, flowing, row
from indelible.world.marks import Change
from indelible.world.words import excerpt

# They keep this far from the ink, to leave room for the next stroke.
CLEAR_OF_INK = 40
GAP, PADDING = 6, 2


class Extra(NamedTuple):
    label: str
    icon: str
    tip: str
    on_press: Callable[[], object]


class InkOffers(Floating):
    # The Mark of the place that the ink lies on, and how it changes. None asks for the list of changes.
    change_chosen = Signal(int, object)
    change_dropped = Signal()

    def __init__(self, parent: QWidget) -> None:
        self._slot = Slot()
        super().__init__(parent, row(self._slot, margin=PADDING))
        self.buttons: list[Button] = []
        self._parts: list[QWidget] = []

    def show_offers(self, offer: Offer | None, intent: Intent, has_ink: bool, extras: list[Extra]) -> None:
        about = offer and (offer.place.id, offer.place.name, offer.condition, intent, has_ink)
        shows = about, [extra.label for extra in extras]
        self._slot.keep_showing(shows, partial(self._build, offer, intent, has_ink, extras))

    def place(self, box: QRect, canvas: QRect, ink: QRect | None) -> None:
        """On top of the name box, or else at whichever corner of the map is clear of the ink."""
        self.setVisible(bool(self._parts))
        wanted = (
            sum(max(part.sizeHint().width(), part.minimumWidth(), TARGET) + GAP for part in self._parts) + 2 * PADDING
        )
        self.fit(min(wanted, canvas.width()))
        under = box.top() > canvas.center().y()
        near = box.top() - self.height() if under else box.bottom() + 1
        far = canvas.top() if under else canvas.bottom() + 1 - self.height()
        right = canvas.right() + 1 - self.width()
        spots = [self.rect().translated(x, y) for y in (near, far) for x in (min(box.left(), right), right)]
        room = ink.adjusted(-CLEAR_OF_INK, -CLEAR_OF_INK, CLEAR_OF_INK, CLEAR_OF_INK) if ink else QRect()
        self.move(min(spots, key=lambda spot: (spot.intersects(ink or room), spot.intersects(room))).topLeft())
        self.raise_()

    def _build(self, offer: Offer | None, intent: Intent, has_ink: bool, extras: list[Extra]) -> QWidget:
        self._parts = []
        if offer and intent.changes:
            self._parts += self._changes(offer, intent, has_ink)
        elif offer:
            words = f"Does it change {excerpt(offer.place.name, 28) or 'the drawing under it'}?"
            ask = partial(self.change_chosen.emit, offer.place.latest.id, None)
            self._parts.append(Button(words, ask, "quiet", icon="link-variant", size=14))
        for extra in extras:
            self._parts.append(
                button := Button(extra.label, extra.on_press, "quiet", icon=extra.icon, tip=extra.tip, size=14)
            )
            button.repeats = True
        self.buttons = [part for part in self._parts if isinstance(part, Button)]
        return flowing(self._parts)

    def _changes(self, offer: Offer, intent: Intent, has_ink: bool) -> list[QWidget]:
        place = offer.place
        title = Text(f"{excerpt(place_title(place), 22)}…", 20, "accent", serif=True, wrap=False, centred=True)
        title.setFixedSize(title.sizeHint().width() + 2 * GAP, TARGET)
        parts: list[QWidget] = [title]
        for change in open_changes(offer.condition):
            label = change_label(change, place, offer.condition).replace("…", " this" if has_ink else "…")
            chip = Button(label, partial(self._choose, place.latest.id, change), tip=CHANGES[change].tip, size=15)
            chip.setCheckable(True)
            chip.setChecked(change == intent.change)
            parts.append(chip)
        return [*parts, IconButton("close", "It changes nothing", self.change_dropped.emit)]

    def _choose(self, mark: int, change: Change) -> None:
        self.change_chosen.emit(mark, change)
