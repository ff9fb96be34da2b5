"""How the whole map is drawn: its kind, its edition and its scatter."""

from msgspec.structs import replace

from indelible.games.core.protocol import FreeCommand, events_in, with_world
from indelible.games.core.table import AnyTable
from indelible.refusal import require
from indelible.world.marks import EDITION, Kind


class ChooseKind(FreeCommand, frozen=True):
    kind: Kind

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.past, "This map keeps the kind that it had in its first game.")
        require(table.world.edition == EDITION, "This map was drawn with the old pens. Redraw it first.")
        return with_world(table, kind=self.kind)


class RedrawMap(FreeCommand, frozen=True):
    """Draws a map that version 1 saved with today's pens. Its strokes stay as they are."""

    def apply(self, table: AnyTable) -> AnyTable:
        world = table.world
        require(world.edition != EDITION, "This map is already drawn with the new pens.")
        marks, withheld = (tuple(replace(m, edition=EDITION) for m in each) for each in (world.marks, world.withheld))
        return with_world(table, edition=EDITION, marks=marks, withheld=withheld)


class ShowScatter(FreeCommand, frozen=True):
    """Switches the tufts or stars on empty ground."""

    shown: bool

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, scatter=self.shown)


EVENTS = events_in(globals())
