"""What clicking a place or a bare spot leads to."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRect, QRectF, Signal

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.dressing.dressing import Dressing, label_of
from indelible.drawing.dressing.dried import redressed, shapes_in, stamp_for_outline
from indelible.games.chronicle import project_sites, stories_to_hand_on, what_changed
from indelible.games.commands import NameMark
from indelible.games.core.ink import ClearInk, UndoInk
from indelible.games.core.mending import MendMark, ShiftMark, can_shift
from indelible.games.core.protocol import STILL_WET
from indelible.games.core.strays import PutAside, why_not_a_stray
from indelible.games.core.table import AnyTable
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.controller import GameController
from indelible.ui.games.panel import PlaceUse
from indelible.ui.play.mark_draft import Intent
from indelible.ui.play.name_box import NameBox
from indelible.ui.play.offers import NEEDS_INK, is_one_dot
from indelible.ui.play.place_menu import PlaceMenu
from indelible.ui.sheets.look import LookSheet
from indelible.ui.widgets.controls import Button, IconButton, magnified
from indelible.ui.widgets.key_names import key_name
from indelible.world.marks import Change, Point
from indelible.world.places import Place, places_of
from indelible.world.scene import Link


def name_rects(canvas: Canvas, mark: int) -> list[QRectF]:
    """Where the name of a Mark's place shows. On a crowded map it may have no room."""
    lettering, places = canvas.layer.lettering, canvas.state.scene.places
    labels = (label for label in (lettering.labels if lettering else ()) if label.mark in places)
    return [canvas.view.rect_of(label.box) for label in labels if places.of(label.mark) is places.of(mark)]


class PlaceActions(QObject):
    # The menu has closed, or a place is no longer being carried.
    closed = Signal()
    # A sheet has asked for a change, and should get out of its way.
    began = Signal()

    def __init__(self, controller: GameController, canvas: Canvas, box: NameBox) -> None:
        super().__init__(canvas)
        self._controller, self._canvas, self._box = controller, canvas, box
        self.menu = PlaceMenu(canvas)
        # How much larger the menu is, for a screen across the room.
        self.zoom = 1.0
        self.step_use: Callable[[], PlaceUse | None] = lambda: None
        canvas.editor.deselected.connect(self._hide_menu)
        canvas.view_changed.connect(self._close_menu)
        canvas.picker.spot_picked.connect(self._open_spot)
        canvas.editor.place_moved.connect(self._move)
        canvas.editor.die_dragged.connect(self.closed)
        self._intent = Intent()
        # As against merely dragging it, which only puts a new drawing right.
        self._said_it_moves = False
        box.next.changed.connect(self._show_intent)
        box.dot_meant.connect(self.change)
        controller.moved.connect(self._close_stale_menu)
        controller.change_asked.connect(self._asked)
        controller.die_asked.connect(self._carry_die)
        self._show_intent()

    def open(self, mark: int) -> None:
        """What cannot be changed, such as fog or the past, has only its story to show."""
        canvas, shown = self._canvas, self._canvas.state.mark(mark)
        if canvas.editor.closed or not shown or shown.fog:
            self._controller.mark_opened.emit(mark)
            return
        canvas.editor.select(mark)
        self._said_it_moves = False
        with magnified(self.zoom):
            self._show_menu(mark)

    def _show_menu(self, mark: int) -> None:
        canvas = self._canvas
        assert canvas.editor.selection
        more = [Button("Its story", partial(self._tell, mark), "quiet", icon="book-open-variant", size=14)]
        if (shown := canvas.state.mark(mark)) and shown.drawn:
            tip = "Put right its name, pen, stamp, ink or size"
            more.append(
                Button("Correct it", partial(self._mend, mark), "quiet", icon="wrench-outline", tip=tip, size=14)
            )
        if canvas.editor.selection.strokes:
            more.append(IconButton("stamper", "Stamp it again", partial(self._repeat, mark)))
        if canvas.picker.picked_at:
            more.append(
                IconButton("map-marker-plus-outline", "Name this spot", partial(self._name, canvas.picker.picked_at))
            )
        grip = canvas.editor.selection.rect(canvas.view).toAlignedRect()
        use = self.step_use()
        first = [Button(use[0], partial(self._use, mark, use[1]), "gold", size=15)] if use else []
        if not why_not_a_stray(self._controller.table, self._place(mark).id):
            first.append(Button("It is a stray: put it aside", partial(self._put_aside, mark), icon="broom", size=15))
        if stamp := self._stamp_for(mark):
            words = f"Use our {label_of(stamp, canvas.tools.kind, loop=False)} instead"
            first.append(Button(words, partial(self._use_stamp, mark, stamp), icon="stamper", size=15))
        whole = self._outline(mark) | grip
        place = self._place(mark)
        self.menu.show_place(
            place, self._controller.harms.condition_of(place), whole, grip, partial(self.change, mark), first, more
        )
        canvas.editor.covered = True

    def _use(self, mark: int, then: Callable[[int], object]) -> None:
        self._controller.picked_at = self._canvas.picker.picked_at
        self._canvas.editor.deselect()
        self._canvas.picker.pulse(mark)
        then(mark)

    def _stamp_for(self, mark: int) -> Dressing | None:
        world = self._controller.table.world
        return stamp_for_outline(world.mark(mark), self._place(mark).name_at(mark), world.kind)

    def _use_stamp(self, number: int, stamp: Dressing) -> None:
        self._canvas.editor.deselect()
        world = self._controller.table.world
        mark = world.mark(number)
        self._controller.send(MendMark(number, redressed(mark, shapes_in(mark, world.kind), stamp, world.kind)))

    def _outline(self, mark: int) -> QRect:
        """Around as much of a place and its name as is in view."""
        canvas = self._canvas
        rect = canvas.view.rect_of(canvas.state.extent(mark))
        for name in name_rects(canvas, mark):
            rect |= name
        return rect.toAlignedRect() & canvas.rect()

    def pick(self) -> None:
        """For the keyboard, whose arrows hop between places while one is being picked."""
        self._controller.pick(self.open)

    def cancel(self) -> bool:
        """Escape. False if there was nothing for it to end."""
        if self._canvas.editor.selection or self.menu.isVisible():
            self._canvas.editor.deselect()
            self.closed.emit()
            return True
        return self._box.cancel()

    def change(self, mark: int, change: Change) -> None:
        controller, canvas, place = self._controller, self._canvas, self._place(mark)
        canvas.editor.deselect()
        self._drop_dot()
        if controller.table.world.wet or change == "renamed":
            self._box.begin(Intent(place.latest.id, change))
        elif change in NEEDS_INK:
            self._box.begin(Intent(place.latest.id, change))
            if not canvas.tools.draws or canvas.tools.line_pen in DISASTERS:
                canvas.tools.choose("pen")
            title = place.name or "it"
            controller.hinted.emit(
                f"Draw what is added to {title}." if change == "grows" else f"Draw what {title} becomes, or type it."
            )
        elif change == "moves":
            self._box.cancel()
            if not canvas.state.mark(mark):
                controller.hinted.emit("Its layer is hidden. Show it first.")
                return
            canvas.editor.select(mark, carried=True)
            self._said_it_moves = True
            canvas.setFocus()
        else:
            self._make(Intent(place.latest.id, change))

    def _asked(self, mark: int, change: Change | None) -> None:
        self.began.emit()
        self._controller.look(turn=None)
        if not self._canvas.state.mark(mark):
            self._controller.mark_sought.emit(mark)
        self._canvas.picker.picked_at = None
        if change and not self._canvas.editor.closed:
            self.change(mark, change)
        else:
            self._canvas.settle()
            self.open(mark)

    def _carry_die(self, project: int) -> None:
        canvas = self._canvas
        self.began.emit()
        self._controller.look(turn=None)
        canvas.settle()
        die = next((die for die in canvas.state.scene.dice if die.project == project), None)
        lettering = canvas.layer.lettering
        if not (die and lettering and project in lettering.dice):
            self._controller.hinted.emit("Its layer is hidden. Show it first.")
            return
        canvas.editor.carry_die(die, lettering.dice[project])
        canvas.setFocus()

    def _place(self, mark: int) -> Place:
        return places_of(self._controller.table.world.marks).of(mark)

    def _drop_dot(self) -> None:
        wet = self._controller.table.world.wet
        if wet.done and is_one_dot(wet.strokes):
            self._controller.send(ClearInk() if wet.done.under else UndoInk())

    def _move(self, mark: int, across: float, down: float) -> None:
        self._drop_dot()
        if self._controller.table.world.wet:
            self._controller.hinted.emit(STILL_WET)
        elif not self._said_it_moves and can_shift(self._controller.table, mark):
            self._controller.send(ShiftMark(mark, (across, down)))
        else:
            self._make(Intent(self._place(mark).latest.id, "moves", shift=(across, down)))
        self.closed.emit()

    def _make(self, intent: Intent) -> None:
        """At once, unless a card wants a name for a place that has none."""
        assert intent.changes
        controller = self._controller
        if controller.prompt.needs_name and not self._place(intent.changes).name:
            self._box.begin(intent)
            return
        command = NameMark("", intent.changes, None, controller.next_layer, intent.change, shift=intent.shift)
        if controller.send(command):
            mark = controller.table.world.marks[-1]
            self._canvas.picker.pulse(mark.id)
            told = what_changed(self._place(mark.id), mark, project_sites(stories_to_hand_on(controller.table)))
            controller.hinted.emit(f"{told}. {key_name('Ctrl+Z')} undoes it.")

    def _tell(self, mark: int) -> None:
        self._canvas.editor.deselect()
        self._controller.mark_opened.emit(mark)

    def _put_aside(self, mark: int) -> None:
        self._canvas.editor.deselect()
        if self._controller.send(PutAside(self._place(mark).id)):
            self._controller.hinted.emit(f"Put aside. It can be brought back from Find a name ({key_name('Ctrl+F')}).")

    def _mend(self, mark: int) -> None:
        self._canvas.editor.deselect()
        self._controller.sheet_wanted.emit(partial(LookSheet, number=mark), None)
        self._controller.mark_uncovered.emit(mark)

    def _repeat(self, mark: int) -> None:
        tools, present = self._canvas.tools, self._canvas.state.present(mark)
        strokes = tuple(stroke for each in present for stroke in each.strokes)
        if len(strokes) == 1 and strokes[0].stamp:
            tools.choose_stamp(strokes[0].stamp)
        else:
            tools.choose_drawing(present)

    def _open_spot(self) -> None:
        canvas, spot = self._canvas, self._canvas.picker.picked_at
        if spot and not (canvas.picker.picking or canvas.editor.closed):
            at = canvas.view.to_widget(*spot)
            with magnified(self.zoom):
                button = Button("Name this spot", partial(self._name, spot), icon="map-marker-plus-outline")
                self.menu.show_spot(button, QRectF(at, at).toRect())
            canvas.editor.covered = True

    def _name(self, spot: Point) -> None:
        self._canvas.editor.deselect()
        self._drop_dot()
        if self._controller.table.world.wet:
            self._controller.hinted.emit(STILL_WET)
        else:
            self._box.begin(Intent(spot=spot))

    def _show_intent(self) -> None:
        """Lights the place or the spot that the name box is about."""
        canvas, before, self._intent = self._canvas, self._intent, self._box.next.intent
        if self._intent != before:
            canvas.state.spot, canvas.state.wet_link = (
                self._intent.spot,
                Link(self._intent.changes, self._intent.change),
            )
            canvas.picker.highlight(self._intent.changes)
            canvas.state.changed.emit()

    def _close_menu(self) -> None:
        if self.menu.isVisible():
            self._canvas.editor.deselect()

    def _close_stale_menu(self, before: AnyTable) -> None:
        """Its first button belongs to the step."""
        if self._controller.table.play is not before.play:
            self._close_menu()

    def _hide_menu(self) -> None:
        if not self.menu.isHidden():
            self.menu.hide()
            self.closed.emit()
