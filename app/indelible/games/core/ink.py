"""What can happen on the map. Nothing here moves, edits or removes dried ink."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from indelible.games.core.protocol import GAME_OVER, DirectCommand, Event, events_in, with_world
from indelible.games.core.story import Line
from indelible.games.core.table import AnyTable
from indelible.refusal import require
from indelible.world.marks import (
    MAX_LAYERS,
    MAX_MARKS,
    MAX_SHEET,
    MAX_STROKES,
    MAX_TOTAL_POINTS,
    Coordinate,
    Index,
    Layer,
    Mark,
    Paper,
    Picture,
    Side,
)
from indelible.world.stroke import POINT_BYTES, Box, Stroke, bounds, within_reach
from indelible.world.words import Name, Text, one_line

PAPER_STRIP = 960
Factor = Annotated[float, Meta(ge=-1e3, le=1e3)]
Shift = Annotated[float, Meta(ge=-1e8, le=1e8)]


def counted(table: AnyTable, strokes: tuple[Stroke, ...]) -> AnyTable:
    """Checks new strokes, and counts them against the map's limits."""
    require(not strokes or within_reach(strokes), "That line runs too far off the map.")
    drawn = table.world.strokes_drawn + len(strokes)
    points = table.world.points_drawn + sum(len(stroke.packed) for stroke in strokes) // POINT_BYTES
    require(drawn <= MAX_STROKES, f"A map holds at most {MAX_STROKES:,} strokes.")
    require(points <= MAX_TOTAL_POINTS, f"A map's strokes hold at most {MAX_TOTAL_POINTS:,} points.")
    return with_world(table, strokes_drawn=drawn, points_drawn=points)


def with_mark(table: AnyTable, mark: Mark) -> AnyTable:
    """Adds a Mark or replaces the one of its number, once everything it points to is known to exist."""
    marks = table.world.marks
    require(1 <= mark.id <= min(len(marks) + 1, MAX_MARKS), f"A map holds at most {MAX_MARKS:,} Marks, in order.")
    require(mark.era <= table.era, "That Mark belongs to no game on this map.")
    authors = len(table.players) if mark.era == table.era else len(table.past[mark.era].players)
    require(mark.player is None or mark.player < authors, "That Mark's author was not at the table.")
    require(mark.changes is None or 1 <= mark.changes < mark.id, "A Mark can only change an earlier one.")
    require(bool(mark.strokes) == (mark.fog is None), "Draw something first.")
    require(mark.name or mark.turn is None or mark.fog, "Give it a name first.")
    table.world.layer(mark.layer)
    return with_world(table, marks=(*marks[: mark.id - 1], mark, *marks[mark.id :]))


def _require_open(table: AnyTable) -> None:
    require(not table.play.over, GAME_OVER)


def _unveiled(table: AnyTable, number: int) -> Mark:
    mark = table.world.mark(number)
    require(mark.fog is None, "That Mark is veiled.")
    return mark


class AddInk(DirectCommand, frozen=True):
    strokes: Annotated[tuple[Stroke, ...], Meta(min_length=1)]
    # In place of what is wet, as when a start is rerolled.
    instead: bool = False

    def apply(self, table: AnyTable) -> AnyTable:
        _require_open(table)
        require(self.strokes, "Draw something first.")
        return with_world(counted(table, self.strokes), wet=table.world.wet.added(self.strokes, self.instead))


class MoveInk(DirectCommand, frozen=True):
    matrix: tuple[Factor, Factor, Factor, Factor, Shift, Shift]

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.world.wet, "Only wet ink can be moved.")
        return with_world(table, wet=table.world.wet.moved(self.matrix))


class ClearInk(DirectCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        require(table.world.wet, "Only wet ink can be cleared.")
        return with_world(table, wet=table.world.wet.cleared())


class UndoInk(DirectCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, wet=table.world.wet.undo())


class RedoInk(DirectCommand, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, wet=table.world.wet.redo())


class InkDried(Event, frozen=True):
    """The wet ink becomes the next Mark."""

    name: Name
    layer: Index
    player: Index | None = None
    changes: Index | None = None
    role: Name = ""

    def apply(self, table: AnyTable) -> AnyTable:
        _require_open(table)
        world = table.world
        mark = Mark(
            len(world.marks) + 1,
            one_line(self.name),
            world.wet.strokes,
            layer=self.layer,
            player=self.player,
            turn=table.turn or None,
            era=table.era,
            changes=self.changes,
            role=self.role,
        )
        return with_world(with_mark(table, mark), wet=type(world.wet)())


class CorrectMark(DirectCommand, frozen=True):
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

    def apply(self, table: AnyTable) -> AnyTable:
        old = _unveiled(table, self.mark)
        mark = replace(
            old,
            name=one_line(self.name),
            note=self.note.strip(),
            player=self.player,
            layer=self.layer,
            changes=self.changes,
        )

        def corrected(line: Line) -> Line:
            names_it = (line.mark, line.text, line.note) == (old.id, old.name, "")
            return replace(line, text=mark.name) if names_it else line

        # An earlier game's chronicle is kept as it was told, with the names in it.
        past = tuple(story.retold(corrected) for story in table.past) if old.era < table.era else table.past
        return with_mark(replace(table, past=past), mark)


class MoveName(DirectCommand, frozen=True):
    mark: Index
    # None hands the name back to automatic placing.
    to: tuple[Coordinate, Coordinate] | None

    def apply(self, table: AnyTable) -> AnyTable:
        return with_mark(table, replace(_unveiled(table, self.mark), name_at=self.to))


def _said_of(table: AnyTable, mark: Mark) -> dict[str, int | None]:
    """A Mark's role, up to any #, names the note that was typed along with it."""
    key = table.note_key(mark.turn or 0, mark.role.partition("#")[0], mark.era)
    return {key: mark.id} if table.notes.get(key) or (mark.role and mark.era < table.era) else {}


class VeilMark(DirectCommand, frozen=True):
    """What has been said about it so far goes too. Anything said afterwards is about something else."""

    mark: Index

    def apply(self, table: AnyTable) -> AnyTable:
        mark = _unveiled(table, self.mark)
        left, top, right, bottom = bounds(mark.strokes)
        fog = replace(mark, name="", note="", strokes=(), name_at=None, fog=(left, top, right, bottom))
        table = replace(table, veiled_notes=_said_of(table, mark) | table.veiled_notes)
        return with_world(with_mark(table, fog), withheld=(*table.world.withheld, mark))


class LiftMarkVeil(DirectCommand, frozen=True):
    mark: Index

    def apply(self, table: AnyTable) -> AnyTable:
        withheld = table.world.withheld
        found = [mark for mark in withheld if mark.id == self.mark]
        require(found, "That veil cannot be lifted in this game.")
        table = replace(table, veiled_notes={key: by for key, by in table.veiled_notes.items() if by != self.mark})
        return with_world(with_mark(table, found[0]), withheld=tuple(m for m in withheld if m.id != self.mark))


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


class AddLayer(DirectCommand, frozen=True):
    name: Name

    def apply(self, table: AnyTable) -> AnyTable:
        return with_layer(table, _layer_name(table, self.name), own=True)


class RenameLayer(DirectCommand, frozen=True):
    layer: Index
    name: Name

    def apply(self, table: AnyTable) -> AnyTable:
        layer = table.world.layer(self.layer)
        require(layer.own, "Only the table's own layers can be renamed.")
        renamed = replace(layer, name=_layer_name(table, self.name, but=layer.id))
        return with_world(table, layers=tuple(renamed if old is layer else old for old in table.world.layers))


class AddPaper(DirectCommand, frozen=True):
    side: Side

    def apply(self, table: AnyTable) -> AnyTable:
        _require_open(table)
        sheet = table.world.sheet
        by = -PAPER_STRIP if self.side in ("left", "top") else PAPER_STRIP
        sheet = Box(**{**sheet._asdict(), self.side: getattr(sheet, self.side) + by})
        require(max(sheet.width, sheet.height) <= MAX_SHEET, "The paper is as large as it can be in that direction.")
        return with_world(table, sheet=sheet)


class ChoosePaper(DirectCommand, frozen=True):
    paper: Paper

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, paper=self.paper)


class LayPicture(DirectCommand, frozen=True):
    """Lays a photo or scan under the map, or with None takes it up. Once play begins it stays."""

    picture: Picture | None

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.play.setting_up and not table.turn, "A picture can only be the beginning map.")
        require(not table.past, "This map already has its beginning.")
        return with_world(table, picture=self.picture)


EVENTS = events_in(globals())
