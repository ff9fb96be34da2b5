"""The map at the table: the canvas, wired to the game, with whatever floats over it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer

from indelible.games.catalogue import game_of
from indelible.games.core.ink import AddInk, MoveInk, MoveName
from indelible.games.core.protocol import STILL_WET
from indelible.games.viewpoint import scene_of
from indelible.render.fonts import SANS, font
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.controller import GameController
from indelible.ui.play.name_box import NameBox
from indelible.ui.play.notices import Banner, Bubble, Toast
from indelible.ui.sheets.mark import mark_story
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.theme import MOODS
from indelible.world.stroke import Matrix, Stroke

POLL_MILLISECONDS = 250


def card_words(face: CardFace | None) -> str:
    """The passages that are still in play, for the search to open on."""
    passages = face.passages if face else ()
    return " ".join(passage.text for passage in passages if passage.state in ("open", "chosen"))


class MapArea(QObject):
    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas = controller, canvas
        self._notice = controller.session.notice
        self.name_box = NameBox(controller, canvas)
        self.banner = Banner(canvas)
        self.toast, self.bubble = Toast(canvas, (self.banner, self.name_box)), Bubble(canvas)
        canvas.inked.connect(self._ink)
        canvas.wet_moved.connect(self._move_ink)
        canvas.name_dragged.connect(self._move_name)
        canvas.mark_picked.connect(self._picked)
        canvas.mark_pointed.connect(self._pointed)
        canvas.hinted.connect(controller.hinted)
        canvas.installEventFilter(self)
        controller.hinted.connect(self._hint)
        controller.picking_changed.connect(self._show_picking)
        # The writer is on another thread, and can run into trouble between commands.
        self.poll = QTimer(self, interval=POLL_MILLISECONDS)
        self.poll.timeout.connect(self._show_banner)
        self.poll.start()

    def refresh(self) -> None:
        controller, canvas = self._controller, self._canvas
        table, past = controller.table, controller.view.turn is not None
        canvas.set_closed(past or table.play.over or bool(controller.session.read_only))
        canvas.show_map(scene_of(table, controller.view), () if past else table.world.wet.strokes)
        moods = {stretch.chapter: MOODS[stretch.mood][1] for stretch in game_of(table).progress(table)}
        canvas.set_light(moods.get(table.play.chapter))
        self.name_box.refresh()
        self.bubble.hide()
        self._show_banner()

    def set_type(self, magnification: float) -> None:
        for notice, size in ((self.banner, 16), (self.toast, 18)):
            notice.words.face = font(SANS, size * magnification, bold=notice.words.face.bold())
            notice.words.updateGeometry()
            notice.place()

    def _ink(self, strokes: tuple[Stroke, ...]) -> None:
        if not self._controller.send(AddInk(strokes)):
            self.name_box.refresh()

    def _move_ink(self, matrix: Matrix) -> None:
        a, b, c, d, e, f = map(float, matrix)
        self._controller.send(MoveInk((a, b, c, d, e, f)))

    def _move_name(self, mark: int, x: float, y: float) -> None:
        self._controller.send(MoveName(mark, (x, y)))

    def _picked(self, mark: int) -> None:
        if then := self._controller.picking:
            self._controller.pick(None)
            self._canvas.pulse(mark)
            then(mark)
        else:
            self._controller.mark_opened.emit(mark)

    def _pointed(self, mark: int, at: QPoint) -> None:
        if mark and not self._controller.table.world.wet:
            table = self._controller.table
            how = [Text("To correct it, right-click it.", 13, "muted")] * self._controller.settings.hints
            self.bubble.show_at(at, [*mark_story(table, table.world.mark(mark)), *how])
        else:
            self.bubble.hide()

    def _hint(self, words: str) -> None:
        if words == STILL_WET:
            self._controller.look(turn=None)
            self.name_box.open()
        self.toast.say(words)

    def _show_picking(self) -> None:
        self._canvas.set_picking(self._controller.picking is not None)
        if self._controller.picking:
            self._canvas.setFocus()
        self._show_banner()

    def _show_banner(self) -> None:
        controller = self._controller
        session, turn = controller.session, controller.view.turn
        save_as = partial(controller.asked.emit, "save-as")
        if controller.picking:
            self.banner.say(
                "Click a Mark on the map, or hop between them with the arrows.",
                "Cancel",
                partial(controller.pick, None),
            )
        elif turn is not None:
            self.banner.say(self.as_of(turn), "Back to now", partial(controller.asked.emit, "now"))
        elif (status := session.status).kind == "trouble":
            self.banner.say(status.message, "Save As…", save_as, urgent=True)
        elif session.read_only:
            self.banner.say(session.read_only, "Play on in a copy…", save_as)
        elif self._notice:
            self.banner.say(self._notice, "Good", self._forget_notice)
        else:
            self.banner.hide()
        if self.toast.isVisible():
            self.toast.place()

    def as_of(self, turn: int) -> str:
        table = self._controller.table
        if not turn:
            return "The beginning map."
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
            self.toast.place()
        return False
