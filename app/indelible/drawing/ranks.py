"""The ranks of settlement. One that goes up a rank gets the next stamp, which takes the place of its old one."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from indelible.drawing.catalogue import RANKS
from indelible.drawing.stamps import usual_size
from indelible.world.marks import Kind
from indelible.world.places import Place
from indelible.world.stroke import Stroke, pack

# In halves of the older stamp's width: two stamps whose middles are closer than this stand on one spot.
_SAME_SPOT = 0.5
# A place with more settlements than this is a scatter of them, and has no rank.
_MOST = 40


def outranks(stamp: str, other: str) -> bool:
    return stamp in RANKS and other in RANKS and RANKS.index(stamp) > RANKS.index(other)


def rank_above(stamp: str) -> str | None:
    return next((rank for rank in RANKS if outranks(rank, stamp)), None)


def promoted(stroke: Stroke, rank: str, kind: Kind) -> Stroke:
    """A settlement's stamp at another rank. It keeps its spot, ink and turn, and its size against the usual."""
    centre, edge = stroke.points[:, :2]
    growth = usual_size(rank, kind) / usual_size(stroke.stamp, kind)
    return replace(stroke, stamp=rank, packed=pack([centre, centre + (edge - centre) * growth]))


def settlement_in(strokes: Sequence[Stroke]) -> Stroke | None:
    """The stamp that gives a place its rank, if it has just one."""
    left = [stroke for stroke in without_outgrown(strokes) if stroke.stamp in RANKS and not stroke.replaced]
    return left[0] if len(left) == 1 else None


def without_outgrown(strokes: Sequence[Stroke]) -> Sequence[Stroke]:
    """One place's strokes, less the stamps that a higher rank stands on."""
    ranked = [stroke for stroke in strokes if stroke.stamp in RANKS]
    outgrown = {ranked[row] for row in _outgrown_rows(ranked)}
    return [stroke for stroke in strokes if stroke not in outgrown] if outgrown else strokes


def outgrown_in(places: Iterable[Place]) -> dict[int, frozenset[Stroke]]:
    """By Mark, the stamps that a higher rank of the same place stands on. They are not painted."""
    found: dict[int, frozenset[Stroke]] = {}
    for place in places:
        ranked = [(mark.id, stroke) for mark in place.marks for stroke in mark.strokes if stroke.stamp in RANKS]
        for row in _outgrown_rows([stroke for _, stroke in ranked]):
            number, stroke = ranked[row]
            found[number] = found.get(number, frozenset()) | {stroke}
    return found


def _outgrown_rows(ranked: Sequence[Stroke]) -> set[int]:
    pairs = combinations(enumerate(ranked), 2) if len(ranked) <= _MOST else ()
    return {row for (row, old), (_, new) in pairs if outranks(new.stamp, old.stamp) and _on_one_spot(old, new)}


def _on_one_spot(old: Stroke, new: Stroke) -> bool:
    centre, edge, other = (complex(*at) for at in (*old.points[:, :2].tolist(), new.points[0, :2].tolist()))
    return abs(other - centre) < _SAME_SPOT * abs(edge - centre)
