"""Works out how a closer map's Marks lie without those that are veiled, since the rules know no geometry."""

from functools import partial

from msgspec.structs import replace

from indelible import worker
from indelible.games.core.locator import unveiled_locator
from indelible.games.core.refitting import Fit, Redrawn, RefitMarks, as_redrawn, left_out, needs_refit, refitted_locator
from indelible.games.core.table import AnyTable
from indelible.world.marks import Locator, Mark, World
from indelible.world.scene import Scene
from indelible.world.stroke import Box


def refitted(table: AnyTable) -> AnyTable:
    """A table as it is once any refit that it is waiting for has been done."""
    return worker.call(partial(refit_of, table.world)).apply(table) if needs_refit(table.world) else table


def refit_of(world: World) -> RefitMarks:
    """For the worker, and a map that `needs_refit`."""
    locator = unveiled_locator(world)
    assert locator
    fit = _fit_of(locator)
    now = {m.id: Redrawn(m.id, m.strokes, m.spot, m.beyond) for m in world.marks if m.fitted_without is not None}
    changed = tuple(new for new in fit.marks if now.get(new.mark, new) != new)
    return RefitMarks(left_out(world), replace(fit, marks=changed))


def _fit_of(locator: Locator) -> Fit:
    """Goes closer again, with all the Marks that came along. Of a wider map's, it gives only those that change."""
    # Imported here because geometry takes over 50 ms to load, and few maps ever need this.
    from indelible.drawing.closer.redraw import redrawn

    wider = _fit_of(locator.wider) if locator.wider and locator.wider.marks else None
    if wider:
        old = dict(enumerate(locator.marks, 1))
        changed = (new for new in wider.marks if new.mark in old and as_redrawn(old[new.mark], new) != old[new.mark])
        wider = replace(wider, marks=tuple(changed))
    locator = refitted_locator(locator, wider)
    numbers = {n: mark.number for n, mark in enumerate(locator.marks, 1) if mark.number}
    closer = redrawn(_scene_of(locator), Box(*locator.area), locator.closer_kind, locator.chosen, along=numbers)
    marks = (Redrawn(numbers[m.id], m.strokes, m.spot, m.beyond) for m in closer.marks if m.id in numbers)
    return Fit(tuple(marks), closer.open_sea, wider)


def _scene_of(locator: Locator) -> Scene:
    marks = [
        Mark(n, "", m.strokes + m.drawings, m.layer, changes=m.changes, change=m.change, spot=m.spot, beyond=m.beyond)
        for n, m in enumerate(locator.marks, 1)
    ]
    marks.sort(key=lambda mark: mark.layer)
    return Scene(
        Box(*locator.sheet), marks=tuple(marks), kind=locator.kind, locator=locator.wider, open_sea=locator.open_sea
    )
