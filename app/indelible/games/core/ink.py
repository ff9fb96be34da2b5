"""What can happen on the map. Nothing here moves, edits or removes dried ink."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from indelible.games.core import veils
from indelible.games.core.deeds import with_deed
from indelible.games.core.marks import counted, require_reach, require_room, unveiled, with_mark, with_new_mark
from indelible.games.core.protocol import Draft, Event, FreeCommand, events_in, with_world
from indelible.games.core.story import Line
from indelible.games.core.table import AnyTable, Deed
from indelible.refusal import require
from indelible.world.marks import (
    MAX_LAYERS,
    MAX_MARKS,
    MAX_SHEET,
    MAX_STROKES,
    Change,
    Index,
    Layer,
    Mark,
    Paper,
    Picture,
    Point,
    Side,
)
from indelible.world.stack import Stack
from indelible.world.stroke import Box, Stroke, WaterSide
from indelible.world.wet import Wet
from indelible.world.words import Name, Text, one_line, visible_name

PAPER_STRIP = 960
MAX_GROUPS = 200
Factor = Annotated[float, Meta(ge=-1e3, le=1e3)]
Shift = Annotated[float, Meta(ge=-1e8, le=1e8)]
Groups = Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=MAX_GROUPS)]


def _edited(table: AnyTable, wet: Wet) -> AnyTable:
    return with_world(table, wet=wet.made_at(table.moment))


class AddInk(FreeCommand, frozen=True):
    strokes: Annotated[tuple[Stroke, ...], Meta(min_length=1)]
    # In place of what is wet, as when a start is rerolled.
    instead: bool = False
    # The sizes of the leading runs of `strokes` that will each dry as a Mark of their own, as a start's woods do.
    groups: Groups = ()

    def decide(self, draft: Draft[Any]) -> None:
        before = draft.table
        draft.do(self)
        require_room(before, draft.table, self.strokes)

    def apply(self, table: AnyTable) -> AnyTable:
        require(self.strokes, "Draw something first.")
        require(sum(self.groups) <= len(self.strokes), "Those groups hold more strokes than were drawn.")
        wet = table.world.wet.added(self.strokes, self.instead, self.groups)
        require(len(wet.groups) <= MAX_GROUPS, f"At most {MAX_GROUPS} drawings can be wet at once.")
        if table.undone_mark and not table.world.wet:
            table = replace(table, undone_mark=None)
        return _edited(counted(table, self.strokes), wet)


class MoveInk(FreeCommand, frozen=True):
    matrix: tuple[Factor, Factor, Factor, Factor, Shift, Shift]

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.world.wet, "Only wet ink can be moved.")
        return _edited(table, table.world.wet.moved(self.matrix))


class ClearInk(FreeCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        require(table.world.wet, "Only wet ink can be cleared.")
        return _edited(table, table.world.wet.cleared())


class UndoInk(FreeCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, wet=table.world.wet.undo())


class RedoInk(FreeCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return _edited(table, table.world.wet.redo())


class InkHistoryDropped(Event, frozen=True):
    """Undo and Redo forget all but the last edit, which must hold all the wet ink."""

    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        wet = table.world.wet
        if not (wet and wet.done):
            return with_world(table, wet=Wet())
        require(wet.done.top.clears, "The wet ink is more than one edit.")
        return with_world(table, wet=Wet(Stack(wet.done.top)))


def forget_veiled_ink(draft: Draft[Any]) -> None:
    """Keeps Undo and Redo from bringing back a copy of a veiled drawing."""
    world = draft.table.world
    if any(map(veils.copy_test(world.withheld), world.wet.ever_drawn)):
        if world.wet:
            draft.do(AddInk(world.wet.strokes, instead=True, groups=world.wet.groups))
        draft.do(InkHistoryDropped())


class InkDressed(Event, frozen=True):
    """The wet ink takes the form in which it is about to dry. Undoing its Mark brings it back as it was drawn."""

    strokes: Annotated[tuple[Stroke, ...], Meta(min_length=1)]
    groups: Groups = ()
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        wet = table.world.wet.undressed()
        require(wet, "Draw something first.")
        require(sum(self.groups) <= len(self.strokes), "Those groups hold more strokes than were drawn.")
        table = counted(table, self.strokes, instead_of=wet.strokes)
        return with_world(table, wet=wet.dressed(self.strokes, self.groups))


class InkDried(Event, frozen=True):
    """The wet ink, or just its first group, becomes the next Mark."""

    name: Name
    layer: Index
    player: Index | None = None
    changes: Index | None = None
    role: Name = ""
    change: Change | None = None
    note: Text = ""
    group: bool = False
    # For each of its coasts in turn, the `water` and `open_sea` that the table saw.
    water: Annotated[tuple[tuple[WaterSide, bool], ...], Meta(max_length=MAX_STROKES)] = ()
    # The lines that dressing left out.
    sketch: tuple[Stroke, ...] = ()
    is_rule, marks_added = False, 1

    def apply(self, table: AnyTable) -> AnyTable:
        wet = table.world.wet
        require(wet, "Draw something first.")
        require_reach(self.sketch)
        strokes, rest = wet.first_group() if self.group else (wet.strokes, Wet())
        mark = Mark(
            0, self.name, self._with_water(strokes), self.layer, self.player, changes=self.changes, role=self.role
        )
        return with_new_mark(table, replace(mark, change=self.change, note=self.note, sketch=self.sketch), rest)

    def _with_water(self, strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
        """A rescue may have lost one of the coasts, and then the sides cannot be matched to them."""
        if not self.water or len(self.water) != sum(stroke.pen == "coast" for stroke in strokes):
            return strokes
        sides = ({"water": side, "open_sea": open_sea} for side, open_sea in self.water)
        return tuple(replace(stroke, **next(sides)) if stroke.pen == "coast" else stroke for stroke in strokes)


class CorrectMark(FreeCommand, frozen=True):
    """States a Mark's words, author, layer and link afresh. Its ink is out of reach."""

    mark: Index
    name: Name
    note: Text
    player: Index | None
    layer: Index
    changes: Index | None

    @classmethod
    def of(cls, mark: Mark, **corrections: object) -> "CorrectMark":
        return replace(cls(mark.id, mark.name, mark.note, mark.player, mark.layer, mark.changes), **corrections)

    def decide(self, draft: Draft[Any]) -> None:
        old = unveiled(draft.table, self.mark)
        only_a_name = not old.strokes and old.change in (None, "renamed")
        asked_for = draft.play.needs_name(old.role) and not (old.change and self.changes)
        require(visible_name(self.name) or not (old.name and (only_a_name or asked_for)), "Give it a name first.")
        draft.do(self)

    def apply(self, table: AnyTable) -> AnyTable:
        old = unveiled(table, self.mark)
        mark = replace(
            old,
            name=visible_name(self.name),
            note=self.note.strip(),
            player=self.player,
            layer=self.layer,
            changes=self.changes,
            change=None if self.changes is None else old.change,
        )

        def corrected(line: Line) -> Line:
            names_it = (line.named_by or line.mark, line.text, line.note) == (old.id, old.name, "")
            return replace(line, text=mark.name) if names_it else line

        # An earlier game's chronicle is kept as it was told, with the names in it.
        past = tuple(story.retold(corrected) for story in table.past) if old.era < table.era else table.past
        return with_mark(replace(table, past=past), mark)


class MoveName(FreeCommand, frozen=True):
    mark: Index
    # None hands the name back to automatic placing.
    to: Point | None

    def apply(self, table: AnyTable) -> AnyTable:
        mark = unveiled(table, self.mark)
        return with_deed(with_mark(table, replace(mark, name_at=self.to)), _NameMoved(mark.id, mark.name_at))


class _NameMoved(Deed, frozen=True):
    mark: int
    was: Point | None
    kind, called = "name", "the move of the name"

    def stands(self, table: AnyTable) -> bool:
        return self.mark <= len(table.world.marks)

    def reverse(self, table: AnyTable) -> AnyTable:
        return with_mark(table, replace(unveiled(table, self.mark), name_at=self.was))


class VeilMark(FreeCommand, frozen=True):
    """What has been said about it so far goes too. Anything said afterwards is about something else."""

    mark: Index
    # Filled in when it is decided: each note that goes too, and the Mark that it is about.
    notes: Annotated[tuple[tuple[Name, Index], ...], Meta(max_length=MAX_MARKS)] | None = None

    def decide(self, draft: Draft[Any]) -> None:
        world = draft.table.world
        layer = world.mark(self.mark).layer
        covered = veils.covered_by(world, {self.mark})
        is_copy = veils.copy_test(map(world.mark, covered))
        if any(map(is_copy, world.wet.strokes)):
            # Only a Mark can be veiled. It answers no card, so the turn goes on.
            draft.do(InkDried("", layer) if len(world.marks) < MAX_MARKS else ClearInk())
        draft.do(VeilMark(self.mark, veils.notes_about(draft.table, self.mark)))
        # Each copy gets a veil of its own, since it is another place, and the table may want it back.
        for mark in draft.table.world.marks:
            if any(map(is_copy, draft.table.world.mark(mark.id).lines)):
                draft.do(VeilMark(mark.id, veils.notes_about(draft.table, mark.id)))
        forget_veiled_ink(draft)

    def apply(self, table: AnyTable) -> AnyTable:
        return veils.veiled(table, self.mark, self.notes or ())


class LiftMarkVeil(FreeCommand, frozen=True):
    mark: Index

    def apply(self, table: AnyTable) -> AnyTable:
        return veils.lifted(table, self.mark)


def with_layer(table: AnyTable, name: str, own: bool) -> AnyTable:
    layers = table.world.layers
    require(len(layers) < MAX_LAYERS, f"A map holds at most {MAX_LAYERS} layers.")
    return with_world(table, layers=(*layers, Layer(len(layers), name, table.era, own)))


def _layer_name(table: AnyTable, typed: str, but: int | None = None) -> str:
    name = one_line(typed)
    require(name, "Give the layer a name.")
    taken = (layer.name.casefold() for layer in table.world.layers if layer.era == table.era and layer.id != but)
    require(name.casefold() not in taken, f"There is already a layer called {name}.")
    return name


class AddLayer(FreeCommand, frozen=True):
    name: Name

    def apply(self, table: AnyTable) -> AnyTable:
        return with_layer(table, _layer_name(table, self.name), own=True)


class RenameLayer(FreeCommand, frozen=True):
    layer: Index
    name: Name

    def apply(self, table: AnyTable) -> AnyTable:
        layer = table.world.layer(self.layer)
        require(layer.own, "Only the table's own layers can be renamed.")
        renamed = replace(layer, name=_layer_name(table, self.name, but=layer.id))
        return with_world(table, layers=tuple(renamed if old is layer else old for old in table.world.layers))


class AddPaper(FreeCommand, frozen=True):
    side: Side

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.play.over, "The game is over, so the paper keeps its size.")
        sheet = table.world.sheet
        by = -PAPER_STRIP if self.side in ("left", "top") else PAPER_STRIP
        sheet = Box(**{**sheet._asdict(), self.side: getattr(sheet, self.side) + by})
        require(max(sheet.width, sheet.height) <= MAX_SHEET, "The paper is as large as it can be in that direction.")
        return with_deed(with_world(table, sheet=sheet), _PaperAdded(table.world.sheet))


class _PaperAdded(Deed, frozen=True):
    """Whatever was put on the new paper came later, and so is undone first."""

    was: Box
    kind, called = "paper", "the added paper"

    def reverse(self, table: AnyTable) -> AnyTable:
        return with_world(table, sheet=self.was)


class ChoosePaper(FreeCommand, frozen=True):
    paper: Paper

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, paper=self.paper)


class LayPicture(FreeCommand, frozen=True):
    """Lays a photo or scan under the map, or with None takes it up. Once play begins it stays."""

    picture: Picture | None

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.play.setting_up and not table.turn, "A picture can only be the beginning map.")
        require(not table.past, "This map already has its beginning.")
        return with_deed(with_world(table, picture=self.picture), _PictureLaid(table.world.picture))


class _PictureLaid(Deed, frozen=True):
    was: Picture | None
    kind, called = "picture", "the change of picture"

    def reverse(self, table: AnyTable) -> AnyTable:
        return with_world(table, picture=self.was)


EVENTS = events_in(globals())
