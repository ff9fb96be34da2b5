"""Widgets send commands to the session through this, and hear of changes from it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from indelible.games.catalogue import prompt_of
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import Command, Step
from indelible.games.core.refitting import needs_refit
from indelible.games.core.table import AnyTable
from indelible.games.core.veils import veiled_things
from indelible.games.viewpoint import Viewpoint
from indelible.refusal import Refusal
from indelible.session.refitting import refit_of
from indelible.session.session import Session
from indelible.ui.background import BackgroundTask
from indelible.ui.settings import Settings
from indelible.worker import Priority
from indelible.world.harm import NO_HARMS, Harms

CATCH_UP_MILLISECONDS = 500
DRAFTS = "draft/"


class GameController(QObject):
    changed = Signal()
    # After a command, with the table as it was before.
    moved = Signal(object)
    hinted = Signal(str)
    # Something has just been veiled, here or in another window. It comes before `changed`.
    veiled = Signal()
    # A moment after a veil on a closer map, its other Marks have been refitted. It comes after `changed`.
    refitted = Signal()
    # Sent before any command, so that words still in a field are written first.
    flushing = Signal()
    closing = Signal()
    picking_changed = Signal()
    # Asks the window for one of the menus' actions, by its key.
    asked = Signal(str)
    mark_opened = Signal(int)
    mark_sought = Signal(int)
    # Asks that the open sheet does not hide the Mark of this number.
    mark_uncovered = Signal(int)
    # Lights the places of these Marks, and no others.
    places_lit = Signal(object)
    # Begins a Change to the place of a Mark, or with None offers all six.
    change_asked = Signal(int, object)
    # Picks up the die of the project of this number, to put it somewhere else.
    die_asked = Signal(int)
    # Asks for a sheet: what makes it from this controller, and the control to put a popover by.
    sheet_wanted = Signal(object, object)

    def __init__(self, session: Session, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session, self.settings = session, settings
        self.view = Viewpoint()
        self.prompt = prompt_of(session.table)
        # Where the next Mark goes, if not on the layer of its Age or season.
        self.next_layer: int | None = None
        # What to do with the next Mark that is clicked.
        self.picking: Callable[[int], object] | None = None
        # Where on the map the last Mark was picked, if by a click.
        self.picked_at: tuple[float, float] | None = None
        # What ruins and floods have done, as the latest picture of the present map found it.
        self.harms = NO_HARMS
        self._flushing = False
        self._watch = QTimer(self, interval=CATCH_UP_MILLISECONDS)
        self._watch.timeout.connect(self.catch_up)
        if session.read_only:
            self._watch.start()
        # Ahead of the map, so that no picture shows Marks that are about to change.
        self._refitting = BackgroundTask(self, Priority.PREVIEW)
        self._refitting.finished.connect(self._refit)
        self._start_refit()

    @property
    def table(self) -> AnyTable:
        return self.session.table

    def take_harms(self, harms: Harms) -> None:
        if self.view.turn is None and harms != self.harms:
            self.harms = harms
            self.changed.emit()

    def flush_fields(self) -> None:
        if not self._flushing:
            self._flushing = True
            try:
                self.flushing.emit()
            finally:
                self._flushing = False

    def send(self, command: Command) -> bool:
        """A refusal becomes a hint."""
        self.flush_fields()
        before = self.table
        try:
            self.session.do(command)
        except Refusal as refusal:
            self.hinted.emit(str(refusal))
            return False
        self.prompt = prompt_of(self.table)
        if isinstance(command, Step) and self.picking:
            self.pick(None)
        if self.table.play is not before.play:
            self.view = replace(self.view, turn=None)
        for mark in self.table.world.marks[len(before.world.marks) :]:
            if not self.view.shows(mark.layer):
                self.view = replace(self.view, hidden=self.view.hidden - {mark.layer}, solo=None)
        self._announce(before)
        return True

    def catch_up(self) -> None:
        """A read-only window follows the one that plays, so that it never goes on showing what has been veiled."""
        before = self.table
        if self.session.refresh():
            self.prompt = prompt_of(self.table)
            if self.table.play.turns != before.play.turns:
                self.view = replace(self.view, turn=None)
            self._announce(before)

    def _start_refit(self) -> None:
        self._refitting.cancel()
        if not self.session.read_only and needs_refit(world := self.table.world):
            self._refitting.start(partial(refit_of, world))

    def _refit(self, command: Command) -> None:
        with suppress(Refusal):
            self.session.do(command)
            self.changed.emit()
            self.refitted.emit()

    def _announce(self, before: AnyTable) -> None:
        self._start_refit()
        if veiled_things(self.table) - veiled_things(before):
            self.veiled.emit()
        self.changed.emit()
        self.moved.emit(before)

    def draft_key(self, field: str) -> str:
        """The key of the note that keeps what is half typed in a field this turn."""
        return f"{DRAFTS}{self.table.turn}/{field}"

    def keep_draft(self, key: str, text: str) -> None:
        """Saves half-typed words against a crash. No view shows a draft, so no signal is emitted."""
        if text.strip() != self.table.note(key):
            with suppress(Refusal):
                self.session.do(WriteNote(key, text))

    def close(self) -> None:
        """Widgets outlive this by a moment, and losing the focus must not make them write."""
        self.flush_fields()
        self.closing.emit()
        # No field offers an earlier turn's draft again, so it counts as deleted.
        for key in self.table.notes:
            if key.startswith(DRAFTS) and not key.startswith(self.draft_key("")):
                self.keep_draft(key, "")
        self.blockSignals(True)
        self._refitting.wait()
        self.session.close(background=True)

    def look(self, **changes: object) -> None:
        """Changes the viewpoint, and never the game."""
        view = replace(self.view, **changes)
        if view != self.view:
            self.view = view
            self.changed.emit()

    def pick(self, then: Callable[[int], object] | None) -> None:
        self.picking = then
        self.picking_changed.emit()
