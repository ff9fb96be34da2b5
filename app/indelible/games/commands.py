"""Commands that every game has, but that each game's rules have a say in."""

from typing import Any

from indelible.games.catalogue import game_of, prompt_of
from indelible.games.core.ink import CorrectMark, InkDressed, InkDried, forget_veiled_ink
from indelible.games.core.marks import MarkPlaced, MarkUndone, require_reach, require_room, unveiled
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import STILL_WET, Command, Draft
from indelible.games.core.table import AnyTable, Slip
from indelible.games.core.turns import AfterwordBegan, TakeBack, afterword_layer, chapter_layer, dry
from indelible.refusal import Refusal, require
from indelible.world.marks import INKLESS, Change, Point
from indelible.world.places import places_of
from indelible.world.stack import from_the_top
from indelible.world.stroke import Stroke
from indelible.world.tracing import lines_in, trace
from indelible.world.words import MAX_NAME, visible_name

_INSTEAD = "Right-click it to mend it, or to say what became of it."


class NameMark(Command, frozen=True):
    """Makes a Mark of the wet ink, or one that needs none. Its author and layer default to the step's."""

    name: str
    # Any Mark of the place that it changes, and how.
    changes: int | None = None
    player: int | None = None
    layer: int | None = None
    change: Change | None = None
    note: str = ""
    # How far a place moves, when it is copied and not drawn again.
    shift: Point | None = None
    # Bare paper to name.
    spot: Point | None = None
    # What dries in place of the wet strokes: the same lines in other pens, or stamps that stand in for them.
    dressed: tuple[Stroke, ...] = ()
    # In place of the wet ink's: the sizes of the leading runs that each dry as an unnamed Mark.
    groups: tuple[int, ...] = ()

    def decide(self, draft: Draft[Any]) -> None:
        table, prompt = draft.table, prompt_of(draft.table)
        wet = table.world.wet
        require(wet or self.spot or self.shift or self.change in INKLESS, "Draw something first.")
        require(not (wet and (self.spot or self.shift)), STILL_WET)
        name = self._new_name(table, prompt.needs_name)
        layer, player, role, note = self._layer(draft), prompt.player, prompt.role, self.note
        if wet and (slip := table.undone_mark):
            # Play may have moved on since it was first drawn, but it is still the same player's Mark.
            player, role, note = slip.player, role if prompt.needs_mark else slip.role, note or slip.note
            layer = slip.layer if self.layer is None and not table.play.over else layer
        player = player if self.player is None else self.player
        sketch = self._dress(draft) if self.dressed or self.groups else ()
        if wet := draft.table.world.wet:
            dry(draft, InkDried(name, layer, player, self.changes, role, self.change, note), sketch)
        else:
            draft.do(MarkPlaced(name, layer, player, self.changes, role, self.change, note, self.spot, self.shift))
            require_room(table, draft.table, draft.table.world.marks[-1].strokes)
        named = 0 if wet.groups and sum(wet.groups) == len(wet) else -1
        game_of(table).after_mark(draft, draft.table.world.marks[len(table.world.marks) :][named])

    def _dress(self, draft: Draft[Any]) -> tuple[Stroke, ...]:
        """Restates the wet ink, and returns the lines that are left out."""
        before, wet = draft.table, draft.table.world.wet
        require_reach(self.dressed)
        require(min(self.groups, default=1) > 0, "A group holds at least one stroke.")
        traced = trace(self.dressed or wet.strokes, lines_in(wet.strokes))
        draft.do(InkDressed(traced.strokes, self.groups or wet.groups))
        require_room(before, draft.table, traced.strokes)
        return traced.left_out

    def _new_name(self, table: AnyTable, needs_name: bool) -> str:
        """Empty if the place keeps the name that it has."""
        name, kept = visible_name(self.name), ""
        if self.change:
            require(self.changes, "Say which place it changes.")
            place = places_of(table.world.marks).of(table.world.mark(self.changes or 0).id)
            require(place.latest.fog is None, "That Mark is veiled.")
            kept = place.name
            require(self.change != "renamed" or name not in ("", kept), "Give it a new name first.")
        require(name or kept or not (needs_name or self.spot), "Give it a name first.")
        # Only a renaming means something by a change of case.
        return "" if self.change != "renamed" and name.casefold() == kept.casefold() else name

    def _layer(self, draft: Draft[Any]) -> int:
        if not draft.play.over:
            return chapter_layer(draft.table, prompt_of(draft.table).chapter) if self.layer is None else self.layer
        if (layer := afterword_layer(draft.table)) is not None:
            return layer
        draft.do(AfterwordBegan())
        return draft.table.world.layers[-1].id


class NamePlace(Command, frozen=True):
    """Mends a place's name, or gives a drawing its first. Unlike a renaming, this reaches back to earlier turns."""

    mark: int
    name: str

    def decide(self, draft: Draft[Any]) -> None:
        table = draft.table
        place = places_of(table.world.marks).of(unveiled(table, self.mark).id)
        if place.name:
            for mark in place.marks:
                if mark.name == place.name:
                    CorrectMark.of(mark, name=self.name).decide(draft)
        elif table.play.over and not place.latest.afterword:
            # The map as it ended stays as it was.
            NameMark(self.name, self.mark, change="renamed").decide(draft)
        else:
            require(visible_name(self.name), "Give it a name first.")
            draft.do(CorrectMark.of(next(mark for mark in place.marks if mark.fog is None), name=self.name))


class UndoMark(Command, frozen=True):
    """Makes the last Mark wet again, and takes back any step that it completed."""

    def decide(self, draft: Draft[Any]) -> None:
        slip, number = _last_slip(draft.table), len(draft.table.world.marks)
        for _ in range(_steps_completed(draft.table, slip)):
            draft.do(TakeBack())
        draft.do(MarkUndone(number))
        while draft.table.slips and draft.table.slips.top.partial:
            draft.do(MarkUndone(len(draft.table.world.marks)))
        forget_veiled_ink(draft)


def _last_slip(table: AnyTable) -> Slip:
    require(table.world.marks, "There is nothing to undo.")
    require(not table.world.wet, STILL_WET)
    mark = table.world.marks[-1]
    if table.slips is None:
        if mark.era < table.era:
            raise Refusal(f"The last Mark is from an earlier game, so it is history. {_INSTEAD}")
        if mark.afterword:
            raise Refusal(f"In an afterword, only the latest Mark can be undone. {_INSTEAD}")
        since = "The game has ended" if table.play.over else "A card has been drawn"
        raise Refusal(f"{since} since the last Mark, so it is history. {_INSTEAD}")
    require(mark.fog is None, "The last Mark is veiled. Lift its veil to undo it.")
    in_its_turn = mark.afterword or (mark.turn or 0) == table.turn
    require(in_its_turn, f"The last Mark’s turn has been taken back, but ink stays. {_INSTEAD}")
    return table.slips.top


def _steps_completed(table: AnyTable, slip: Slip) -> int:
    """How many steps must be taken back. Play that did not hang on the Mark is left as it is."""
    mark = table.world.marks[-1]
    plays = [table.play, *(earlier.play for earlier in from_the_top(table.steps))]
    if not table.turn:
        # In set-up, the step straight after a drawing says that it is done.
        return int(plays[0].position != slip.position and any(play.position == slip.position for play in plays[1:2]))
    asked_for = table.play.needs_name(mark.role)
    free = (n for n, play in enumerate(plays) if not play.relies_on(mark.id) and (play.mid_turn or not asked_for))
    return next(free, 0)


class NameChapter(Command, frozen=True):
    """Gives an Age a name, which is kept as a note."""

    chapter: str
    name: str

    def decide(self, draft: Draft[Any]) -> None:
        table = draft.table
        chapters = (stretch.chapter for stretch in game_of(table).progress(table))
        require(self.chapter in chapters, f"This game has no {self.chapter}.")
        require(len(self.name) <= MAX_NAME, f"That is too long: a name holds {MAX_NAME} characters.")
        draft.do(WriteNote(table.chapter_key(self.chapter), visible_name(self.name)))


class ReplaceCard(Command, frozen=True):
    """Sets the present card aside for good. Nobody is asked why."""

    def decide(self, draft: Draft[Any]) -> None:
        game_of(draft.table).replace_card(draft)
