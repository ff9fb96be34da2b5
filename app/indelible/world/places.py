"""Places: a Mark, and the later Marks that say what became of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from indelible.world.marks import Change, Mark

State = Literal["standing", "ruined", "ghost"]


class HiddenMark(NamedTuple):
    """A Mark that a scene leaves out. It changes nothing there, but still joins its place's Marks, and can name it."""

    id: int
    changes: int | None
    change: Change | None
    name: str


class Place(NamedTuple):
    # Its life, in order. The first Mark's number is the place's.
    marks: tuple[Mark, ...]
    # How each of those Marks looks now.
    states: tuple[State, ...]
    # What the place as a whole is now: a ghost once it is gone.
    state: State
    # What a hidden Mark called it, for when none of its own Marks has a name.
    hidden_name: str = ""

    @property
    def id(self) -> int:
        return self.marks[0].id

    @property
    def latest(self) -> Mark:
        """Its last Mark that is not veiled, if it has one."""
        return next((mark for mark in reversed(self.marks) if mark.fog is None), self.marks[-1])

    @property
    def name(self) -> str:
        """A change with no name of its own keeps the place's."""
        return next((mark.name for mark in reversed(self.marks) if mark.name), self.hidden_name)

    def named_by(self, mark: int) -> Mark | None:
        """The Mark that gave the place the name that it had when the Mark of this number was made."""
        return next((own for own in reversed(self.marks) if own.id <= mark and own.name), None)

    def name_at(self, mark: int) -> str:
        """Its name when the Mark of this number was made."""
        return named.name if (named := self.named_by(mark)) else self.hidden_name

    def as_of(self, mark: int) -> "Place":
        """The place as it was when the Mark of this number was made."""
        return _place([own for own in self.marks if own.id <= mark] or self.marks[:1], self.hidden_name)

    @property
    def former_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mark.name for mark in self.marks if mark.name not in ("", self.name)))

    @property
    def present(self) -> tuple[Mark, ...]:
        """The Marks that show where it is now, or, if only ghosts are left, where it last was."""
        drawn = [pair for pair in zip(self.marks, self.states, strict=True) if pair[0].strokes or pair[0].spot]
        if left := tuple(mark for mark, state in drawn if state != "ghost"):
            return left
        last = max((n for n, (mark, _) in enumerate(drawn) if mark.change in ("becomes", "moves")), default=0)
        return tuple(mark for mark, _ in drawn[last:])

    def changed_by(self, mark: Mark) -> "Place":
        return _place((*self.marks, mark), self.hidden_name)


def _place(marks: Sequence[Mark], hidden_name: str) -> Place:
    """A veiled change has no effect."""
    state: State = "standing"
    # The Marks before these positions are ghosts, and ruins.
    ghosts = ruins = 0
    for position, mark in enumerate(marks):
        match mark.change if position and not mark.fog else None:
            case "grows":
                state = "standing"
            case "becomes":
                ghosts, state = position, "standing"
            case "moves" if state == "ruined":
                ghosts, ruins = position, position + 1
            case "moves":
                ghosts, state = position, "standing"
            case "ruined":
                ruins, state = position, "ghost" if state == "ghost" else "ruined"
            case "gone":
                ghosts, state = position, "ghost"
    states: list[State] = ["ghost" if n < ghosts else "ruined" if n < ruins else "standing" for n in range(len(marks))]
    return Place(tuple(marks), tuple(states), state, hidden_name)


class Places:
    """The places that some Marks make. A link that has no `change` joins nothing, and a stray is in none."""

    def __init__(self, marks: Iterable[Mark], hidden: Iterable[HiddenMark] = ()) -> None:
        # Both by the number of the place's first Mark, hidden or not.
        members: dict[int, list[Mark]] = {}
        hidden_names: dict[int, str] = {}
        self._ids: dict[int, int] = {}
        every: list[Mark | HiddenMark] = [*marks, *hidden]
        self._strays: dict[int, Mark] = {}
        for mark in sorted(every, key=lambda mark: mark.id):
            if isinstance(mark, Mark) and mark.stray:
                self._strays[mark.id] = mark
                continue
            joins = mark.changes if mark.change else None
            first = self._ids[mark.id] = self._ids.get(joins or 0, mark.id)
            if not isinstance(mark, HiddenMark):
                members.setdefault(first, []).append(mark)
            elif mark.name and first not in members:
                hidden_names[first] = mark.name
        self._places = {first: _place(own, hidden_names.get(first, "")) for first, own in members.items()}
        self._states = {mark.id: state for place in self for mark, state in zip(place.marks, place.states, strict=True)}

    def __iter__(self) -> Iterator[Place]:
        return iter(self._places.values())

    def __contains__(self, mark: int) -> bool:
        return mark in self._states

    def of(self, mark: int) -> Place:
        """The place that the Mark of this number belongs to. For a stray, it is an empty one that is not listed."""
        if blank := self._strays.get(mark):
            return _place([blank], "")
        return self._places[self._ids[mark]]

    def state(self, mark: int) -> State:
        return self._states.get(mark, "standing")


_latest: tuple[tuple[Mark, ...], Places] = ((), Places(()))


def places_of(marks: tuple[Mark, ...]) -> Places:
    """The places of a whole map. Every view asks for them, so the last answer is kept."""
    global _latest
    known, places = _latest
    if known is not marks:
        places = Places(marks)
        _latest = marks, places
    return places
