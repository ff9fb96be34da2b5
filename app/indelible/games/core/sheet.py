"""How the whole map is drawn: its kind, its style, its scatter and its seasons."""

from indelible.games.core.protocol import FreeCommand, events_in, with_world
from indelible.games.core.table import AnyTable
from indelible.refusal import require
from indelible.world.marks import Kind, Style


class ChooseKind(FreeCommand, frozen=True):
    kind: Kind

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.past, "This map keeps the kind that it had in its first game.")
        return with_world(table, kind=self.kind)


class ChooseStyle(FreeCommand, frozen=True):
    style: Style

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, style=self.style)


class ShowScatter(FreeCommand, frozen=True):
    """Switches the tufts or stars on empty ground."""

    shown: bool

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, scatter=self.shown)


class ShowSeasons(FreeCommand, frozen=True):
    """Switches the seasons off for a place that has no such winter, or on again."""

    shown: bool

    def apply(self, table: AnyTable) -> AnyTable:
        return with_world(table, seasons=self.shown)


EVENTS = events_in(globals())
