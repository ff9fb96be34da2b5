"""The box that appears with wet ink: its name, and the row of its dressings."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent

from indelible.drawing.catalogue import stamp_size
from indelible.drawing.dressing.dressing import label_of
from indelible.drawing.dressing.dried import stamp_for_outline
from indelible.drawing.dressing.names import told_by
from indelible.games.core.ink import AddInk
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.input.arranging import arranged
from indelible.ui.canvas.input.inking import zoom_width_factor
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.controller import GameController
from indelible.ui.play.ink_offers import Extra, InkOffers
from indelible.ui.play.mark_draft import Intent, MarkDraft
from indelible.ui.play.name_field import NameField
from indelible.ui.play.next_mark import NextMark
from indelible.ui.play.offers import Offer, crosses_out, is_one_dot, place_called, place_under
from indelible.ui.play.wet_dressings import WetDressings
from indelible.ui.widgets.controls import TARGET, Button, IconButton
from indelible.ui.widgets.layouts import Floating, row
from indelible.ui.widgets.popup import offer
from indelible.world.marks import Change
from indelible.world.stroke import MIN_WIDTH, SYMBOLS, bounds

WIDTH, LEAST_WIDTH = 1100, 760
# The name's share of the box, and the least that it gets.
FIELD_SHARE, LEAST_FIELD = 0.24, 130
# The same for the field that says what it is.
WHAT_SHARE, LEAST_WHAT = 0.11, 76
# A doodle that is this many times a stamp's size can be shrunk to it.
OVERSIZE = 1.6
PADDING = 2
STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class NameBox(Floating):
    """It hangs under the map, over the strip's top. Only what the strip has no room for lies over the map."""

    closed = Signal()
    placed = Signal()
    # A change was chosen with no drawing but a dot: one of the place's Marks, and the change.
    dot_meant = Signal(int, str)

    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas, self._edge = controller, canvas, "gold"
        self._zoom = 1.0
        # Where on the page the players' seats end.
        self.seats_end: Callable[[], int] = lambda: 0
        # How far down the page it may reach, and leave the trays in sight.
        self.lowest: Callable[[], int] = lambda: canvas.window().height()
        self.next = NextMark(controller, self)
        self.dressings = WetDressings(canvas, self.next, self)
        self.field = NameField()
        self.field.entered.connect(self.dry)
        self.field.undone.connect(self.undo)
        self.field.redone.connect(self.redo)
        self.field.textEdited.connect(self.next.typed)
        self._ink_it = Button("Ink it", self.dry, "gold", size=17)
        self._ink_it.setFixedSize(68, TARGET + 2)
        self._more = IconButton("dots-horizontal", "More to do with this drawing", self._offer_more)
        self.offers = InkOffers(canvas)
        self.offers.change_chosen.connect(self._choose)
        self.offers.change_dropped.connect(self._drop_change)
        looks = self.dressings.row, self.dressings.what
        line = row(self.field, 4, self._ink_it, 6, *looks, self._more, spacing=0, margin=PADDING)
        line.setStretch(line.indexOf(self.dressings.row), 1)
        self.setLayout(line)
        self.dressings.row.chosen.connect(self._keep_typing)
        self.dressings.what.entered.connect(self._described)
        self.dressings.what.textEdited.connect(self.refresh)
        canvas.editor.stroke_began.connect(self.open)
        canvas.editor.drag_ended.connect(self._close_if_empty)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self.dressings.row.set_zoom(zoom)

    def open(self) -> None:
        if self.isHidden():
            if (page := self._canvas.parentWidget()) and page is not self.parentWidget():
                self.setParent(page)
                self.offers.setParent(page)
            self._show_details()
            self.show()
            self.place()
        self.field.setFocus()

    def refresh(self) -> None:
        if self.field.text() != self.next.name:
            self.field.setText(self.next.name)
        if self.next.begun and self._controller.view.turn is None:
            if self.isHidden():
                self.open()
            else:
                self._show_details()
                self.place()
        elif not self.isHidden() and not self._canvas.state.line:
            self.hide()
            self.offers.hide()
            self._show_details()
            self.closed.emit()

    def _close_if_empty(self) -> None:
        """It opens as a line begins, and that line may come to nothing."""
        if not self.next.begun:
            self.refresh()

    def place(self) -> None:
        """If there is no room under the map and it would hide some of the ink, it goes to the head."""
        canvas, page = self._canvas, self.parentWidget()
        if page is None or self.isHidden():
            return
        corner = canvas.mapTo(page, QPoint())
        width = min(round(WIDTH * self._zoom), canvas.width())
        beside_seats = corner.x() + canvas.width() - self.seats_end()
        if beside_seats >= LEAST_WIDTH:
            width = min(width, beside_seats)
        self.field.setFixedWidth(max(round(FIELD_SHARE * width), LEAST_FIELD))
        self.dressings.what.setFixedWidth(max(round(WHAT_SHARE * width), LEAST_WHAT))
        self.fit(width)
        # At the right, which leaves the players' seats in reach.
        left = corner.x() + canvas.width() - width
        under_map = corner.y() + canvas.height() + self.height()
        foot = self.rect().translated(left, min(under_map, self.lowest()) - self.height())
        head = foot.translated(0, corner.y() - foot.top())
        wet = canvas.state.wet
        ink = canvas.view.rect_of(bounds(wet)).toAlignedRect().translated(corner).adjusted(0, 0, 1, 1) if wet else None
        self.move((head if ink and ink.intersects(foot) and not ink.intersects(head) else foot).topLeft())
        self.offers.place(self.geometry(), QRect(corner, canvas.size()), ink)
        self.placed.emit()

    def begin(self, intent: Intent) -> None:
        self.next.intend(intent)
        self.field.setFocus()

    def dry(self) -> None:
        self._canvas.editor.finish_stroke()
        controller = self._controller
        drawn = bool(controller.table.world.wet)
        if not (self.next.dry(self.field.whole_text()) and controller.settings.hints):
            return
        world = controller.table.world
        if drawn and world.marks and (stamp := stamp_for_outline(world.marks[-1], world.marks[-1].name, world.kind)):
            ours = label_of(stamp, world.kind, loop=False)
            controller.hinted.emit(f"Your drawing stays. Click it for our {ours}, or next time just click and name.")
        elif controller.prompt.step in ("beginning", "detail"):
            controller.hinted.emit("Inked. Draw more, or press Done.")

    def dry_before_going_on(self) -> None:
        """Going on inks a drawing that has a name or a dressing, as Enter would have."""
        table = self._controller.table
        dressed = self.next.drafted.strokes != table.world.wet.strokes
        if dressed or (table.world.wet and self.field.whole_text().strip()):
            self.dry()

    def clear(self) -> None:
        self.next.clear()

    def undo(self) -> None:
        self._canvas.editor.finish_stroke()
        self.next.undo()

    def redo(self) -> None:
        self._canvas.editor.finish_stroke()
        self.next.redo()

    def cancel(self) -> bool:
        """Gives up a change or a name that has no ink, or a dot that nothing was said of. False if there is none."""
        if is_one_dot(self._controller.table.world.wet.strokes) and self.next.drafted.said == MarkDraft():
            self.clear()
            return True
        if cancels := self.next.begun and not self._controller.table.world.wet:
            self.next.forget()
        return cancels

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS and (self.field.hasFocus() or self.dressings.what.hasFocus()):
            self.dressings.row.step(STEPS[Qt.Key(event.key())])
        else:
            event.setAccepted(event.key() == Qt.Key.Key_Escape and self.cancel())

    def _described(self) -> None:
        if not self.dressings.knows_what_it_is:
            self._controller.hinted.emit("There is no picture of that. Try another word, or keep your drawing.")
        elif self.next.name:
            self.dry()
        else:
            self.field.setFocus()

    def _ask_again(self) -> None:
        self.dressings.what.clear()
        self.dressings.what.setFocus()
        self.refresh()

    def _keep_typing(self) -> None:
        self.field.setFocus()

    def _offer(self) -> Offer | None:
        place = self.next.drafted.place
        if not (place or self._controller.table.play.setting_up or self.next.intent.spot):
            place = place_called(self._canvas.state.scene.places, self.next.name) or place_under(self._canvas)
        return Offer(place, self._controller.harms.condition_of(place)) if place else None

    def _extras(self) -> list[Extra]:
        extras = list[Extra]()
        if self._controller.table.world.wet and (stamp := self.dressings.stamp_for_doodle):
            words = f"Your drawing stays. Use our {label_of(stamp, self._canvas.tools.kind, loop=False)} instead?"
            extras.append(Extra(words, "stamper", "Or press Down", partial(self.dressings.row.chosen.emit, stamp)))
        if self.next.drafted.is_respelling:
            tip = "It was always spelt so. This is no event in the story"
            extras.append(Extra("Only mend the spelling", "wrench-outline", tip, self.next.respell))
        if self.dressings.latest_coast:
            extras.append(Extra("Flip", "waves", "Put the water on the other side", self.dressings.flip))
        if self._oversize() > OVERSIZE and self._is_a_picture():
            extras.append(
                Extra("Shrink it", "arrow-collapse-all", "Shrink it to the size of a stamp", self._shrink_ink)
            )
        if not self.dressings.knows_what_it_is:
            extras.append(Extra("No picture of that yet. Try another word", "magnify", "Start again", self._ask_again))
        if self.dressings.has_several_things:
            tip = "The pictures below are for the shape in the dashed box."
            extras.append(Extra("Choose for another shape", "select", tip, self._turn_to_another))
        return extras

    def _show_details(self) -> None:
        self.dressings.refresh()
        self.offers.show_offers(self._offer(), self.next.intent, bool(self._controller.table.world.wet), self._extras())
        row = self.dressings.row
        for before, after in pairwise(
            [self.field, *self.offers.buttons, self._ink_it, *row.tiles, row.more, self.dressings.what, self._more]
        ):
            self.setTabOrder(before, after)
        self.field.setPlaceholderText(self._question())

    def _question(self) -> str:
        place, intent = self.next.drafted.place, self.next.intent
        if intent.spot:
            return "Name this spot"
        if place and intent.change == "renamed":
            return "Its new name" if place.name else "Its name"
        if place and place.name:
            return "What it is, or its name" if intent.change == "becomes" else "A new name?"
        return "Type its name"

    def _turn_to_another(self) -> None:
        self.dressings.turn_to_another()
        self.refresh()
        self._keep_typing()

    def _choose(self, mark: int, change: Change | None) -> None:
        wet = self._canvas.state.wet if self._controller.table.world.wet else ()
        if change is None:
            by_keyboard = not self.field.hasFocus()
            self.begin(Intent(mark))
            if by_keyboard:
                self.offers.buttons[0].setFocus(Qt.FocusReason.TabFocusReason)
        elif change == self.next.intent.change and wet:
            self.begin(Intent())
        elif change in ("ruined", "gone") and crosses_out(wet) and not self.next.name.strip():
            # Crossing a place out was the way of saying so, and is no drawing.
            self.clear()
            self.dot_meant.emit(mark, change)
        elif not wet or (is_one_dot(wet) and not self.next.intent.change):
            self.dot_meant.emit(mark, change)
        else:
            self.begin(Intent(mark, change))

    def _drop_change(self) -> None:
        self.begin(Intent())
        if self.next.intent.change:
            # It was the name that said so.
            self.next.typed("")

    def _offer_more(self) -> None:
        controller, table = self._controller, self._controller.table
        player = controller.prompt.player if self.next.author is None else self.next.author
        author = "everyone" if player is None else table.players[player].name
        choices: dict[Callable[[], object], str] = {}
        if table.world.wet:
            choices[self._arrange] = "Move, size or turn it"
        if self._oversize() > OVERSIZE:
            choices[self._shrink_ink] = "Shrink it to the size of a stamp"
        if table.world.marks and not table.play.setting_up and not self.next.intent.spot:
            choices[self._pick_place] = "It changes another place…"
        choices[self._choose_author] = f"Drawn by {author}…"
        choices[self.clear] = "Clear it all"
        offer(self._more, choices, lambda act: act())

    def _pick_place(self) -> None:
        self._controller.pick(lambda mark: self.begin(Intent(mark)))

    def _is_a_picture(self) -> bool:
        """As against a line or a loop that is yet to become terrain."""
        forms = {each.shape.form for each in self.next.drafted.ink.shapes}
        return forms == {"doodle"} or bool(told_by(self.next.name, "click", self._canvas.tools.kind))

    def _oversize(self) -> float:
        """How many times a stamp's size the wet ink is, if it is a plain drawing."""
        canvas = self._canvas
        pens = {stroke.pen for stroke in canvas.state.wet}
        if "pen" not in pens or pens - {*SYMBOLS, "wash"} or canvas.state.wet != self.next.drafted.ink.drawn:
            return 0
        return side_of(canvas.state.wet) / (
            stamp_size(canvas.tools.kind, "settlements") * zoom_width_factor(canvas.view)
        )

    def _shrink_ink(self) -> None:
        """A trackpad draws large things well and small things badly."""
        state = self._canvas.state
        smaller = arranged(bounds(state.wet), state.scene.sheet, size=1 / self._oversize())
        # The lines keep most of their weight, so that it sits well beside a stamp.
        strokes = tuple(
            replace(stroke.moved(smaller), width=max(stroke.width * 0.8, MIN_WIDTH)) for stroke in state.wet
        )
        self._controller.send(AddInk(strokes, instead=True))
        self._canvas.editor.set_arranging(True)
        self._controller.hinted.emit("Drag it to where it belongs.")
        self.field.setFocus()

    def _arrange(self) -> None:
        self._canvas.editor.set_arranging(True)
        self._canvas.setFocus()

    def _choose_author(self) -> None:
        offer(self._more, {player.id: player.name for player in self._controller.table.present}, self.next.set_author)
