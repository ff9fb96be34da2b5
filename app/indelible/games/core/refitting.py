"""Going closer fits Marks to one another. After a veil they are fitted again, so that none keeps its shape."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from indelible.games.core.locator import drawings_in, terrain_in
from indelible.games.core.marks import counted, require_reach, with_mark
from indelible.games.core.protocol import FreeCommand, events_in, with_world
from indelible.games.core.table import AnyTable
from indelible.refusal import Refusal, require
from indelible.world.marks import Beyond, Index, Locator, Numbers, Point, WiderMark, World
from indelible.world.stroke import Stroke

_NOT_FITTED = "Only a Mark that going closer drew can be refitted."


class Redrawn(Struct, frozen=True, omit_defaults=True):
    """What going closer gives one Mark."""

    mark: Index
    strokes: tuple[Stroke, ...] = ()
    spot: Point | None = None
    beyond: Beyond | None = None


class Fit(Struct, frozen=True, omit_defaults=True):
    """The Marks of one map that come out differently, and the same for the wider map if that was a closer one too."""

    marks: tuple[Redrawn, ...] = ()
    open_sea: bool = False
    wider: "Fit | None" = None

    @property
    def strokes(self) -> Iterator[Stroke]:
        yield from (stroke for mark in self.marks for stroke in mark.strokes)
        yield from self.wider.strokes if self.wider else ()


class RefitMarks(FreeCommand, frozen=True):
    without: Numbers
    fit: Fit

    def apply(self, table: AnyTable) -> AnyTable:
        if (locator := table.world.locator) is None:
            raise Refusal(_NOT_FITTED)
        _require_fitted(self.fit, locator)
        for new in self.fit.marks:
            old = table.world.mark(new.mark)
            require(old.fitted_without is not None, _NOT_FITTED)
            table = counted(table, new.strokes, instead_of=old.strokes)
            table = with_mark(table, replace(old, strokes=new.strokes, spot=new.spot, beyond=new.beyond))
        marks = (m if m.fitted_without is None else replace(m, fitted_without=self.without) for m in table.world.marks)
        return with_world(
            table, marks=tuple(marks), open_sea=self.fit.open_sea, locator=refitted_locator(locator, self.fit.wider)
        )


def _require_fitted(fit: Fit, locator: Locator) -> None:
    require({new.mark for new in fit.marks} <= {mark.number for mark in locator.marks}, _NOT_FITTED)


def refitted_locator(locator: Locator, fit: Fit | None) -> Locator:
    """A locator whose own Marks have been refitted."""
    if fit is None:
        return locator
    if locator.wider is None:
        raise Refusal(_NOT_FITTED)
    _require_fitted(fit, locator.wider)
    redrawn = {new.mark: new for new in fit.marks}
    marks = (as_redrawn(mark, redrawn[n]) if n in redrawn else mark for n, mark in enumerate(locator.marks, 1))
    return replace(locator, marks=tuple(marks), open_sea=fit.open_sea, wider=refitted_locator(locator.wider, fit.wider))


def as_redrawn(mark: WiderMark, new: Redrawn) -> WiderMark:
    require_reach(new.strokes)
    mark = replace(mark, strokes=terrain_in(new.strokes))
    return replace(mark, drawings=drawings_in(new.strokes), spot=new.spot, beyond=new.beyond) if mark.number else mark


def left_out(world: World) -> tuple[int, ...]:
    """The Marks from the wider map that are veiled or put aside."""
    hidden = {mark.id for mark in world.marks if mark.fog or mark.stray}
    wider = world.locator.marks if world.locator and hidden else ()
    return tuple(sorted({number for mark in wider for number in mark.shown_by if number in hidden}))


def needs_refit(world: World) -> bool:
    if not (world.locator and world.locator.marks):
        return False
    without = left_out(world)
    return any(mark.fitted_without not in (None, without) for mark in world.marks)


EVENTS = events_in(globals())
