"""Ink that has no name yet, and so can still be undone, moved or cleared."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from indelible.refusal import Refusal
from indelible.world.stack import Stack, from_the_top
from indelible.world.stroke import MAX_REACH, STILL, Matrix, Stroke, then


class Edit(Struct, frozen=True):
    """One thing that Undo takes away."""

    strokes: tuple[Stroke, ...] = ()
    move: Matrix = STILL
    # Everything before it is gone.
    clears: bool = False
    # How many strokes are wet after it, so that asking needs no walk down the pile.
    count: int = 0
    # The sizes of the leading runs of wet strokes that will each dry as a Mark of their own.
    groups: tuple[int, ...] = ()
    # It restates the ink in the form that is about to dry, and was not drawn.
    dressing: bool = False
    # The moment of the game at which it was made, which orders it among the other things that can be undone.
    at: int = 0


class Wet(Struct, frozen=True):
    done: Stack[Edit] | None = None
    undone: Stack[Edit] | None = None

    def __len__(self) -> int:
        return self.done.top.count if self.done else 0

    @property
    def groups(self) -> tuple[int, ...]:
        return self.done.top.groups if self.done else ()

    @property
    def at(self) -> int:
        return self.done.top.at if self.done else 0

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        found: list[Stroke] = []
        move = STILL
        for edit in from_the_top(self.done):
            found.extend(stroke.moved(move) for stroke in reversed(edit.strokes))
            if edit.clears:
                break
            if edit.move != STILL:
                move = _clamped(then(edit.move, move))
        return tuple(reversed(found))

    @property
    def ever_drawn(self) -> Iterator[Stroke]:
        """Every stroke that is wet or that Undo or Redo could bring back, where it was first drawn."""
        return (stroke for pile in (self.done, self.undone) for edit in from_the_top(pile) for stroke in edit.strokes)

    def added(self, strokes: tuple[Stroke, ...], instead: bool = False, groups: tuple[int, ...] = ()) -> "Wet":
        """`instead` clears what was there in the same edit, as rerolling a start does."""
        kept, earlier = (0, ()) if instead else (len(self), self.groups)
        if groups and (loose := kept - sum(earlier)):
            earlier += (loose,)
        return Wet(Stack(Edit(strokes, STILL, instead, kept + len(strokes), earlier + groups, at=self.at), self.done))

    def dressed(self, strokes: tuple[Stroke, ...], groups: tuple[int, ...]) -> "Wet":
        return Wet(
            Stack(Edit(strokes, STILL, True, len(strokes), groups, dressing=True, at=self.at), self.done), self.undone
        )

    def undressed(self) -> "Wet":
        return Wet(self.done.under, self.undone) if self.done and self.done.top.dressing else self

    def drawings(self) -> list[tuple[Stroke, ...]]:
        """The strokes of each Mark that it would dry as: each group, and then any that are in none."""
        strokes = self.strokes
        edges = [0, *accumulate(self.groups), len(strokes)]
        return [strokes[start:end] for start, end in pairwise(edges) if start < end]

    def moved(self, matrix: Matrix) -> "Wet":
        return Wet(Stack(Edit(move=matrix, count=len(self), groups=self.groups), self.done))

    def first_group(self) -> tuple[tuple[Stroke, ...], "Wet"]:
        """The strokes of the first group, and the ink that stays wet without them."""
        strokes = self.strokes
        size = self.groups[0] if self.groups else len(strokes)
        return strokes[:size], Wet().added(strokes[size:], groups=self.groups[1:]) if strokes[size:] else Wet()

    def cleared(self) -> "Wet":
        return Wet(Stack(Edit(clears=True), self.done)) if self else self

    def made_at(self, moment: int) -> "Wet":
        """With its last edit dated."""
        if self.done is None or self.at == moment:
            return self
        return Wet(Stack(replace(self.done.top, at=moment), self.done.under), self.undone)

    def undo(self) -> "Wet":
        if self.done is None:
            raise Refusal("There is no wet ink to undo.")
        return Wet(self.done.under, Stack(self.done.top, self.undone))

    def redo(self) -> "Wet":
        if self.undone is None:
            raise Refusal("There is nothing to redo.")
        return Wet(Stack(self.undone.top, self.done), self.undone.under)


def _clamped(matrix: Matrix) -> Matrix:
    """Keeps a long run of enlargements finite."""
    limit = MAX_REACH * MAX_REACH
    a, b, c, d, e, f = (min(max(value, -limit), limit) for value in matrix)
    return a, b, c, d, e, f
