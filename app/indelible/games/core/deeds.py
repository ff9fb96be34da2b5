"""Keeps, for Undo, what a table does by hand that is no ink, Mark or step. A deed holds no typed words."""

from msgspec.structs import replace

from indelible.games.core.protocol import Event, events_in
from indelible.games.core.table import AnyTable, Deed
from indelible.refusal import require
from indelible.world.words import Name

MAX_DEEDS = 200


def with_deed(table: AnyTable, deed: Deed) -> AnyTable:
    """Past the limit, the oldest deed becomes history, and so does all that came before it."""
    deeds = (*table.deeds, replace(deed, at=table.moment + 1))
    if len(deeds) > MAX_DEEDS:
        return replace(table, deeds=deeds[1:], settled=max(table.settled, deeds[0].at))
    return replace(table, deeds=deeds)


def without_void_deeds(table: AnyTable) -> AnyTable:
    """Forgets those whose Mark or project is no more, since its number will be used again."""
    return replace(table, deeds=tuple(deed for deed in table.deeds if deed.stands(table))) if table.deeds else table


class DeedUndone(Event, frozen=True):
    """Reverses the latest deed. Its `kind` is stored so that a rescue cannot reverse another sort in its place."""

    kind: Name
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.deeds and table.deeds[-1].kind == self.kind, "That can no longer be undone.")
        return table.deeds[-1].reverse(replace(table, deeds=table.deeds[:-1]))


EVENTS = events_in(globals())
