"""The map at the table: the canvas, wired to the game, with whatever floats over it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtWidgets import QWidget

from indelible.drawing.dressing.dressing import USUAL_DOT
from indelible.games.catalogue import game_of
from indelible.games.core.ink import AddInk, AddPaper, MoveInk, MoveName
from indelible.games.core.marks import with_mark
from indelible.games.core.protocol import STILL_WET
from indelible.games.core.table import AnyTable
from indelible.games.quiet_year.events import MoveDie
from indelible.games.viewpoint import scene_of
from indelible.render.fonts import SANS, font
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.controller import GameController
from indelible.ui.games.quiet_year.project_sheet import ProjectSheet
from indelible.ui.play.name_box import NameBox
from indelible.ui.play.notices import Banner, Bubble, Toast
from indelible.ui.play.offers import SMALL_PLACE, is_one_dot
from indelible.ui.play.place_actions import PlaceActions, name_rects
from indelible.ui.play.tool_hints import ToolHints
from indelible.ui.sheets.life import DETAILS, life_parts
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.controls import Text, magnified
from indelible.ui.widgets.layouts import Part
from indelible.ui.widgets.theme import mood_look
from indelible.world.marks import Mark, Side
from indelible.world.stroke import STILL, SYMBOLS, Matrix, Stroke, bounds, pack
from indelible.world.words import count_of

POLL_MILLISECONDS = 250
PLACES_LESSON = "places"
OFF_THE_PAPER = "That is off the edge of the paper."
# In points: a click this near a drawing is a click on it.
ON_A_DRAWING = 4


def card_words(face: CardFace | None) -> str:
    """The passages that are still in play, for the search to open on."""
    passages = face.passages if face else ()
    return " ".join(each.text for each in passages if each.state in ("open", "chosen") and not each.stands_in)


def _opens_by_a_click(canvas: Canvas, mark: Mark) -> bool:
    """With the pen in hand. A click on terrain, in a large outline or on a ghost is the start of something new."""
    is_drawing = mark.strokes and all(stroke.pen in SYMBOLS for stroke in mark.strokes)
    return bool(
        is_drawing and side_of(mark.strokes) < SMALL_PLACE and canvas.state.scene.places.state(mark.id) != "ghost"
    )


def _around(pointer: QPoint, names: list[QRectF]) -> QRect:
    """The pointer, and the place's name if that is near, since the bubble says to click it."""
    rect = QRect(pointer, pointer).adjusted(-24, -24, 24, 24)
    for name in (each.toRect().adjusted(-8, 0, 8, 0) for each in names):
        if (rect | name).width() < 220:
            return QRect(min(rect.left(), name.left()), rect.top(), (rect | name).width(), rect.height())
    return rect


class MapArea(QObject):
    def __init__(self, controller: GameController, canvas: Canvas, line: QWidget) -> None:
        """Hints go by the leading `line`, and never over the map."""
        super().__init__(canvas)
        self._controller, self._canvas = controller, canvas
        self._zoom = 1.0
        self._notice = controller.session.notice
        # The side on which more paper is being offered.
        self._paper_side: Side | None = None
        self.name_box = NameBox(controller, canvas)
        self.places = PlaceActions(controller, canvas, self.name_box)
        # The banner is for the state of the file, and the bar for what the map is waiting for.
        self.banner, self.bar = Banner(canvas), Banner(line, top=0)
        self.toast, self.bubble = Toast(line), Bubble(canvas)
        self.bar.dismissed.connect(self._forget_paper)
        ToolHints(controller, canvas.tools)
        canvas.editor.stroke_began.connect(self.toast.hide)
        canvas.editor.stroke_began.connect(self._forget_paper)
        canvas.editor.missed_paper.connect(self._offer_paper)
        canvas.editor.inked.connect(self._ink)
        self.name_box.next.changed.connect(self._show_map)
        canvas.editor.wet_moved.connect(self._move_ink)
        canvas.name_dragged.connect(self._move_name)
        canvas.editor.die_dragged.connect(self._move_die)
        canvas.die_picked.connect(self._open_project)
        canvas.editor.mode_changed.connect(self._show_banner)
        canvas.picker.mark_picked.connect(self._picked)
        canvas.picker.spot_picked.connect(self._picked_bare_ground)
        canvas.picker.mark_hovered.connect(self._pointed)
        canvas.editor.hinted.connect(controller.hinted)
        canvas.layer.harms_found.connect(controller.take_harms, Qt.ConnectionType.QueuedConnection)
        canvas.installEventFilter(self)
        controller.hinted.connect(self._hint)
        controller.places_lit.connect(canvas.state.spotlight)
        controller.moved.connect(self._drop_old_hint)
        controller.moved.connect(self._forget_paper)
        controller.moved.connect(self._teach_places)
        controller.moved.connect(self._tell_of_copies)
        controller.picking_changed.connect(self._show_picking)
        # The writer is on another thread, and can run into trouble between commands.
        self.poll = QTimer(self, interval=POLL_MILLISECONDS)
        self.poll.timeout.connect(self._show_banner)
        self.poll.start()

    def refresh(self) -> None:
        controller, canvas = self._controller, self._canvas
        table, past = controller.table, controller.view.turn is not None
        canvas.editor.set_closed(past or bool(controller.session.read_only))
        self._show_map()
        marks = table.world.marks
        if any(held.id > len(marks) or marks[held.id - 1].strokes != held.strokes for held in canvas.tools.drawing):
            # It has been veiled or undone.
            canvas.tools.drop_drawing()
        moods = {stretch.chapter: mood_look(stretch.mood).light for stretch in game_of(table).progress(table)}
        canvas.editor.set_light(moods.get(table.play.chapter))
        self.bubble.hide()
        self._show_banner()

    def _show_map(self) -> None:
        """With the wet ink, or a drawing that is getting its first name, as it would be after Enter."""
        view, next_mark = self._controller.view, self.name_box.next
        table = (
            with_mark(self._controller.table, mended)
            if (mended := next_mark.drafted.mended)
            else self._controller.table
        )
        self._canvas.editor.show_map(scene_of(table, view), next_mark.drafted.strokes if view.turn is None else ())
        self.name_box.refresh()

    def set_type(self, magnification: float) -> None:
        self.places.zoom = self._zoom = min(magnification, self._canvas.height() / 380) if magnification > 1 else 1
        self.name_box.field.set_size(24 * min(magnification, 1.2))
        for notice, size in ((self.banner, 16 * magnification), (self.bar, 17 * min(magnification, 1.3))):
            notice.words.face = font(SANS, size)
            notice.words.updateGeometry()
            notice.place()

    def _ink(self, strokes: tuple[Stroke, ...]) -> None:
        if self.name_box.next.is_left_for(strokes):
            self.name_box.dry()
        if is_one_dot(strokes) and not self.name_box.next.begun and (mark := self._drawing_at(strokes[0])):
            self.name_box.refresh()
            self._canvas.picker.picked_at = bounds(strokes).centre
            # The editor is still ending its drag, which would close the menu again.
            QTimer.singleShot(0, self, partial(self.places.open, mark))
        elif not self._controller.send(AddInk(strokes)):
            self.name_box.refresh()

    def _drawing_at(self, dot: Stroke) -> int | None:
        canvas = self._canvas
        mark = canvas.picker.mark_at(*bounds((dot,)).centre, ON_A_DRAWING / canvas.view.scale)
        return mark.id if mark and _opens_by_a_click(canvas, mark) else None

    def _offer_paper(self, side: Side) -> None:
        if self._controller.table.play.over:
            self._controller.hinted.emit(OFF_THE_PAPER)
        else:
            self._paper_side = side
            self._show_banner()

    def _add_paper(self, side: Side) -> None:
        if self._controller.send(AddPaper(side)):
            self._canvas.camera.fit()
        self._forget_paper()

    def _forget_paper(self) -> None:
        if self._paper_side:
            self._paper_side = None
            self._show_banner()

    def _move_ink(self, matrix: Matrix) -> None:
        a, b, c, d, e, f = map(float, matrix)
        if (a, b, c, d) != STILL[:4]:
            self.name_box.next.keep_stamps()
        self._controller.send(MoveInk((a, b, c, d, e, f)))

    def _move_name(self, mark: int, x: float, y: float) -> None:
        self._controller.send(MoveName(mark, (x, y)))

    def _move_die(self, project: int, x: float, y: float) -> None:
        self._controller.send(MoveDie(project, (x, y)))

    def _open_project(self, project: int) -> None:
        self._controller.sheet_wanted.emit(partial(ProjectSheet, number=project), self._canvas)

    def _picked(self, mark: int) -> None:
        if then := self._controller.picking:
            self._controller.picked_at = self._canvas.picker.picked_at
            self._controller.pick(None)
            self._canvas.picker.pulse(mark)
            then(mark)
        else:
            self.places.open(mark)

    def _picked_bare_ground(self) -> None:
        """Where a step wants a site, bare ground will do as well as a click of the pen there."""
        controller, spot = self._controller, self._canvas.picker.picked_at
        if controller.picking and spot and self.places.step_use() and not controller.table.world.wet:
            controller.pick(None)
            controller.send(AddInk((Stroke(pack([spot]), width=USUAL_DOT),)))
        elif controller.picking:
            controller.hinted.emit("Nothing is drawn there.")

    def _pointed(self, number: int, at: QPoint) -> None:
        controller, canvas = self._controller, self._canvas
        if not number or controller.table.world.wet or canvas.editor.covered:
            self.bubble.hide()
            return
        mark = controller.table.world.mark(number)
        names = name_rects(canvas, number)
        by_name = names and not canvas.editor.mid_drawing
        by_click = canvas.tools.tool == "hand" or (canvas.tools.tool == "pen" and _opens_by_a_click(canvas, mark))
        click = "Click it" if by_click else "Click its name" if by_name else "Right-click it"
        offers = not (canvas.editor.closed or canvas.picker.picking or mark.fog)
        beside = _around(at, names)
        with magnified(self._zoom):
            for detail in DETAILS:
                how: list[Part] = [4, Text(f"{click} to say what becomes of it.", 14, "accent")] if offers else []
                if self.bubble.show_at(beside, [*life_parts(controller.table, controller.harms, mark, *detail), *how]):
                    break

    def _drop_old_hint(self, before: AnyTable) -> None:
        table = self._controller.table
        inked = table.world.marks is not before.world.marks or table.world.wet is not before.world.wet
        if inked or table.play is not before.play:
            self.toast.hide()

    def _teach_places(self, before: AnyTable) -> None:
        table, settings = self._controller.table, self._controller.settings
        new = table.world.marks[len(before.world.marks) :]
        if settings.hints and PLACES_LESSON not in settings.taught and new and new[-1].name and new[-1].turn:
            settings.taught.add(PLACES_LESSON)
            self.toast.say("Whenever something becomes of a place, click its name.")

    def _tell_of_copies(self, before: AnyTable) -> None:
        if (copies := len(self._controller.table.world.veils - before.world.veils) - 1) > 0:
            also = f"That drawing was stamped in {count_of(copies, 'other place')}, now veiled too."
            self._controller.hinted.emit(f"{also} Each veil can be lifted by itself.")

    def _hint(self, words: str) -> None:
        if words == STILL_WET:
            self._controller.look(turn=None)
            self.name_box.open()
        self.toast.say(words)
        self.toast.raise_()

    def _show_picking(self) -> None:
        self._canvas.editor.set_picking(self._controller.picking is not None)
        if self._controller.picking:
            self._canvas.setFocus()
        self._show_banner()

    def _show_banner(self) -> None:
        controller = self._controller
        session, turn = controller.session, controller.view.turn
        save_as = partial(controller.asked.emit, "save-as")
        if controller.picking:
            words = "Click a place on the map, or hop between them with the arrows."
            self.bar.say(words, "Cancel", partial(controller.pick, None))
        elif self._canvas.editor.carried:
            self.bar.say("Click where it goes, or use the arrows and Enter.", "Cancel", self.places.cancel)
        elif turn is not None:
            self.bar.say(self.as_of(turn), "Back to now", partial(controller.asked.emit, "now"))
        elif side := self._paper_side:
            where = f"on the {side}" if side in ("left", "right") else f"at the {side}"
            self.bar.say(OFF_THE_PAPER, f"Add paper {where}", partial(self._add_paper, side), dismissable=True)
        else:
            self.bar.hide()
        if (status := session.status).kind == "trouble":
            self.banner.say(status.message, "Save As…", save_as, urgent=True)
        elif session.read_only:
            self.banner.say(session.read_only, "Play on in a copy…", save_as)
        elif self._notice:
            self.banner.say(self._notice, "Good", self._forget_notice)
        else:
            self.banner.hide()

    def as_of(self, turn: int) -> str:
        table = self._controller.table
        if not turn:
            return "The beginning map."
        if table.play.over and turn == table.turn:
            return "The map as the game ended."
        then = table.play.turns[turn - 1]
        names = [m.name for m in table.world.marks if m.era == table.era and table.turn_of(m) == turn and m.name]
        when = f"{then.chapter}, {game_of(table).turn_word} {turn} · {table.players[then.player].name}"
        return f"{when}: {', '.join(names[:4])}" if names else when

    def _forget_notice(self) -> None:
        self._notice = ""
        self._show_banner()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.name_box.place()
        return False
