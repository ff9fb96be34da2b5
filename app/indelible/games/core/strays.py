"""Putting a stray aside swaps it for a blank that belongs to no place, so every view leaves it out."""

from typing import Any

from indelible.games.core.deeds import with_deed
from indelible.games.core.marks import unveiled
from indelible.games.core.protocol import Draft, FreeCommand, events_in, with_world
from indelible.games.core.table import AnyTable, Deed
from indelible.games.core.veils import copy_test
from indelible.refusal import Refusal, require
from indelible.world.marks import Index, Mark, World


class PutAside(FreeCommand, frozen=True):
    """Calls a Mark a stray. Any bare change that only says that it is gone goes with it."""

    mark: Index

    def decide(self, draft: Draft[Any]) -> None:
        reason = why_not_a_stray(draft.table, self.mark)
        require(not reason, reason)
        draft.do(self)

    def apply(self, table: AnyTable) -> AnyTable:
        return with_deed(_put_aside(table, self.mark), _WasPutAside(self.mark))


class BringBack(FreeCommand, frozen=True):
    mark: Index

    def decide(self, draft: Draft[Any]) -> None:
        _require_no_veil(draft.table, self.mark)
        draft.do(self)

    def apply(self, table: AnyTable) -> AnyTable:
        return with_deed(_brought_back(table, self.mark), _WasBroughtBack(self.mark))


class _StrayDeed(Deed, frozen=True):
    mark: int

    def stands(self, table: AnyTable) -> bool:
        return self.mark <= len(table.world.marks)


class _WasPutAside(_StrayDeed, frozen=True):
    kind, called = "aside", "putting the stray aside"

    def check(self, table: AnyTable) -> None:
        _require_no_veil(table, self.mark)

    def reverse(self, table: AnyTable) -> AnyTable:
        return _brought_back(table, self.mark)


class _WasBroughtBack(_StrayDeed, frozen=True):
    kind, called = "back", "bringing the stray back"

    def reverse(self, table: AnyTable) -> AnyTable:
        return _put_aside(table, self.mark)


def why_not_a_stray(table: AnyTable, mark: int) -> str:
    """Empty if the Mark of this number can be put aside."""
    try:
        numbers = {each.id for each in _loose_marks(table, mark)}
    except Refusal as refusal:
        return str(refusal)
    told = any(line.mark in numbers for story in table.past for line in story.lines)
    return "An earlier game’s story tells of it, so it is no stray." * told


def strays_of(table: AnyTable) -> tuple[Mark, ...]:
    """The strays that can be brought back, as they were drawn. A copy of a veiled drawing is not among them."""
    is_copy = copy_test(table.world.withheld)
    strays = (mark for mark in table.world.strays if not mark.changes and not any(map(is_copy, mark.lines)))
    return tuple(sorted(strays, key=lambda mark: mark.id))


def _require_no_veil(table: AnyTable, number: int) -> None:
    lines = (line for mark in table.world.strays if mark.id == number for line in mark.lines)
    require(not any(map(copy_test(table.world.withheld), lines)), "That stray is a copy of a veiled drawing.")


def _loose_marks(table: AnyTable, number: int) -> list[Mark]:
    """A Mark and the changes that would go with it. Refuses if the game has any use for one of them."""
    mark, *later = marks = _with_dependants(table.world.marks[number:], unveiled(table, number))
    require(not mark.name, "It has a name, so it is no stray.")
    require(not mark.changes and not mark.copies, "It changes an earlier Mark, so it is no stray.")
    require(not mark.note, "Something is written about it, so it is no stray.")
    bare = all(each.change == "gone" and not (each.drawn or each.name or each.note) for each in later)
    require(bare, "A later Mark changes it, so it is no stray.")
    for each in marks:
        answers = each.era == table.era and table.play.needs_name(each.role)
        require(not (answers or table.play.relies_on(each.id)), "A turn was played with it, so it is no stray.")
    return marks


def _with_dependants(later: tuple[Mark, ...], first: Mark) -> list[Mark]:
    found = {first.id: first}
    for mark in later:
        if mark.changes in found or any(source in found for source in mark.copies):
            found[mark.id] = mark
    return list(found.values())


def _put_aside(table: AnyTable, number: int) -> AnyTable:
    strays = _loose_marks(table, number)
    blanks = [Mark(m.id, "", (), m.layer, m.player, m.turn, m.era, afterword=m.afterword, stray=True) for m in strays]
    return with_world(table, marks=_swapped(table.world, blanks), strays=(*table.world.strays, *strays))


def _brought_back(table: AnyTable, number: int) -> AnyTable:
    world = table.world
    first = next((mark for mark in world.strays if mark.id == number and not mark.changes), None)
    if first is None:
        raise Refusal("That is not one of this game’s strays.")
    back = _with_dependants(world.strays, first)
    numbers = {mark.id for mark in back}
    return with_world(table, marks=_swapped(world, back), strays=tuple(m for m in world.strays if m.id not in numbers))


def _swapped(world: World, marks: list[Mark]) -> tuple[Mark, ...]:
    swapped = list(world.marks)
    for mark in marks:
        swapped[mark.id - 1] = mark
    return tuple(swapped)


EVENTS = events_in(globals())
