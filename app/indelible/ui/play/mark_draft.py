"""What the table has said of the Mark that it is making, and what that would put on the map."""

from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from indelible.drawing.catalogue import TOWNS
from indelible.drawing.dressing.dressing import (
    AS_DRAWN,
    KEYS,
    USUAL_DOT,
    Dressing,
    dressing_of,
    is_lake,
    stamp_dressing,
)
from indelible.drawing.dressing.dried import dressed_by_name, is_named_by_a_click, shapes_in
from indelible.drawing.dressing.names import already_describes, told_by
from indelible.drawing.dressing.shapes import Shape
from indelible.drawing.dressing.wet import Choice, DressedInk, dress
from indelible.drawing.ranks import outranks, promoted, rank_above, settlement_in
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core.ink import AddInk, ClearInk
from indelible.games.core.mending import MendMark
from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.play.offers import NEEDS_INK, SMALL_PLACE, grows_by, is_one_dot, place_called
from indelible.world.harm import Harms
from indelible.world.marks import Change, Mark, Point, World
from indelible.world.places import Place, places_of
from indelible.world.stroke import Stroke, bounds, pack

# In map units.
BESIDE = 35
# How alike two spellings of one name are, from 0 to 1.
RESPELT = 0.75
# The stamps that grow by houses, and not by more of themselves.
SETTLEMENTS = TOWNS | {"castle", "palace", "docks"}


class Intent(Struct, frozen=True, omit_defaults=True):
    """What it is, beyond a drawing: a change to a place, or a name for a bare spot."""

    changes: int | None = None
    change: Change | None = None
    spot: Point | None = None
    shift: Point | None = None


class MarkDraft(Struct, frozen=True):
    name: str = ""
    intent: Intent = Intent()
    choices: tuple[Choice, ...] = ()


def _with_growth(draft: MarkDraft, world: World) -> MarkDraft:
    """A loop that is given an area's own name is more of that area."""
    place = place_called(places_of(world.marks), draft.name) if world.wet and draft.intent == Intent() else None
    if place and not world.wet.groups and grows_by(place, world.wet.strokes):
        return MarkDraft("", Intent(place.latest.id, "grows"), draft.choices)
    return draft


class DraftedMark:
    """A draft at one table. `asked` is what the card says to mark, if this is to be that Mark."""

    def __init__(self, draft: MarkDraft, table: AnyTable, harms: Harms, asked: str = "") -> None:
        self.said, self.table, self.harms, self.asked = draft, table, harms, asked
        self.draft = draft = _with_growth(draft, table.world)
        self.subject = "" if draft.intent.change else asked
        self._world, self._change = table.world, draft.intent.change

    @cached_property
    def place(self) -> Place | None:
        """The place that it changes, unless that has been veiled or undone."""
        places, number = places_of(self._world.marks), self.draft.intent.changes
        return places.of(number) if number and number in places and not places.of(number).latest.fog else None

    @cached_property
    def rolled(self) -> tuple[Stroke, ...]:
        """The wet strokes of a rolled start, which come before the hand's."""
        wet = self._world.wet
        return wet.strokes[: sum(wet.groups)] if wet.groups else ()

    @cached_property
    def ink(self) -> DressedInk:
        """The hand's wet strokes, dressed by the name and the choices."""
        world, draft = self._world, self.draft
        usual = self.look_of_place if self._is_rebuilt or self._change == "grows" else AS_DRAWN
        drawn = self._implied or world.wet.strokes[len(self.rolled) :]
        beginning, name, kind = self.table.play.setting_up, draft.name, world.kind
        if self._next_rank:
            usual, told = stamp_dressing(self._next_rank), told_by(name, "click", kind)
            # A name such as Kingston keeps no town from growing.
            name = "" if told and outranks(self._next_rank, told.stamp) else name
        elif self._implied and self._change == "becomes" and already_describes(name, self.look_of_place.stamp, kind):
            name = ""
        return dress(drawn, kind, name, draft.choices, several_things=beginning, usual=usual, subject=self.subject)

    @cached_property
    def strokes(self) -> tuple[Stroke, ...]:
        """All the wet ink, as it would dry."""
        if self._clicked_terrain:
            return ()
        if self._rebuilt_as_it_was:
            return self._place_strokes
        if self._promoted:
            return (self._promoted,)
        return () if self._implies_nothing_new else (*self.rolled, *self.ink.strokes)

    @cached_property
    def look_of_place(self) -> Dressing:
        """The pen or stamp of the place that it changes, so that a realm grows by a border and a wood by more wood."""
        looks = [dressing_of(each) for each in self._place_strokes if each.pen not in ("pen", "dotted", "wash")]
        if looks and looks[-1].stamp and self._change == "grows":
            return KEYS["cottages"] if looks[-1].stamp in SETTLEMENTS else replace(looks[-1], several="More of it")
        if looks and looks[-1].stamp and looks.count(looks[-1]) > 1:
            return replace(looks[-1], several="As it was")
        return looks[-1] if looks else AS_DRAWN

    @cached_property
    def mended(self) -> Mark | None:
        """A plain drawing that is getting its first name, as that name dresses it."""
        if not (self._is_first_name and self.place and len(self.place.marks) == 1):
            return None
        mark = self.place.latest
        strokes = dressed_by_name(mark, self.draft.name, self._world.kind)
        return replace(mark, strokes=strokes) if strokes != mark.strokes else None

    @property
    def is_respelling(self) -> bool:
        """Whether a place's new name is so like its old one that the old one was likely a typo."""
        old, new = self.place.name if self.place and self._change == "renamed" else "", self.draft.name
        return bool(old) and old != new and SequenceMatcher(None, old, new).ratio() >= RESPELT

    def choices_with(self, shape: Shape, dressing: Dressing) -> tuple[Choice, ...]:
        """A choice is for all that the name is for and that looks alike, such as three tents."""
        alike = next(shapes for thing in self.ink.things if shape in (shapes := [each.shape for each in thing]))
        kept = (each for each in self.draft.choices if Shape(each.form, each.members) not in alike)
        return (*kept, *(Choice(each.form, each.members, dressing) for each in alike))

    def commands(self, author: int | None, layer: int | None) -> list[Command]:
        """What Enter sends, in order."""
        name, intent, wet = self.draft.name, self.draft.intent, self._world.wet
        if self._clicked_terrain:
            return [ClearInk(), NamePlace(self._clicked_terrain.latest.id, name)]
        if self._is_first_name and self.place:
            mend = [MendMark(self.mended.id, self.mended.strokes)] if self.mended else []
            return [NamePlace(self.place.latest.id, name), *mend]
        note = ""
        if self._only_describes:
            name, note = "", name
        command = NameMark(name, intent.changes, author, layer, intent.change, note, intent.shift, intent.spot)
        if self._rebuilt_as_it_was or self._promoted:
            return [AddInk(self.strokes), command]
        if self._implied and self.strokes:
            return [AddInk(self._implied), replace(command, dressed=self.strokes)]
        if not wet:
            # With nothing drawn, all that a place can become is its new name.
            return [replace(command, change="renamed") if self._change == "becomes" and name.strip() else command]
        marks = self.ink.as_marks(several_things=self.table.play.setting_up)
        if self.strokes == wet.strokes and len(marks) == 1:
            return [command]
        dressed, groups = tuple(chain(self.rolled, *marks)), (*wet.groups, *map(len, marks[:-1]))
        return [replace(command, dressed=dressed, groups=groups)]

    @property
    def _is_first_name(self) -> bool:
        return bool(self.place and not self.place.name and self._change == "renamed" and not self._world.wet)

    @cached_property
    def _clicked_terrain(self) -> Place | None:
        """Unnamed hills that are clicked and called Kissing Hills get that name, and no new hill."""
        world, draft = self._world, self.draft
        if not (draft.name and is_one_dot(world.wet.strokes)) or draft.choices or draft.intent != Intent():
            return None
        at = complex(*bounds(world.wet.strokes).centre)
        for place in places_of(world.marks):
            if not place.name and any(is_named_by_a_click(mark, at, draft.name, world.kind) for mark in place.present):
                return place
        return None

    @cached_property
    def _place_strokes(self) -> tuple[Stroke, ...]:
        return tuple(stroke for mark in self.place.present for stroke in mark.strokes) if self.place else ()

    @cached_property
    def _implied(self) -> tuple[Stroke, ...]:
        """What stands in for a drawing, so that a place can change by its name alone.

        A small place gets a click where it is, or beside it if it grows. A larger one that becomes something else
        gets its own outline again.
        """
        if not (self.place and self._place_strokes and self._change in NEEDS_INK) or self._world.wet:
            return ()
        box, kind = bounds(self._place_strokes), self._world.kind
        shapes = [shape for mark in self.place.present for shape in shapes_in(mark, kind)]
        outlines = [shape.drawn[0] for shape in shapes if shape.form in ("line", "loop") and shape.dressing != AS_DRAWN]
        if outlines or side_of(self._place_strokes) > SMALL_PLACE:
            return tuple(outlines) if self._change == "becomes" else ()
        at = box.centre if self._change == "becomes" else (box.right + BESIDE, box.centre[1] + BESIDE)
        return (Stroke(pack([at]), width=USUAL_DOT),)

    @cached_property
    def _settlement(self) -> Stroke | None:
        """The stamp of a standing settlement that grows with nothing drawn."""
        grows = self._change == "grows" and self._implied and not self._is_rebuilt
        return settlement_in(self._place_strokes) if grows else None

    @property
    def _next_rank(self) -> str | None:
        return rank_above(self._settlement.stamp) if self._settlement else None

    @cached_property
    def _promoted(self) -> Stroke | None:
        """Its stamp at a higher rank, unless the name or a choice puts something else beside it."""
        if self._settlement and outranks(rank := self.ink.strokes[0].stamp, self._settlement.stamp):
            return promoted(self._settlement, rank, self._world.kind)
        return None

    @property
    def _only_describes(self) -> bool:
        """Words with no capital, such as "a city", are no new name for a place. Nor is the name of what ruins it."""
        old = self.place.name if self.place and self._change != "renamed" else ""
        names_the_harm = self._change in ("ruined", "gone") and bool(self._world.wet)
        return bool(old) and (names_the_harm or (self.draft.name.islower() and not old.islower()))

    @property
    def _rebuilt_as_it_was(self) -> bool:
        """Whether a ruin is to stand again with nothing drawn, and no other look for it."""
        ruined = self._change == "becomes" and self.place and self.harms.condition_of(self.place) != "standing"
        own = self._place_strokes and not any(stroke.exact for stroke in self._place_strokes)
        return bool(ruined and own and not self._world.wet and self.ink.strokes == self._implied)

    @property
    def _is_rebuilt(self) -> bool:
        return bool(self._implied and self.place and self.harms.condition_of(self.place) != "standing")

    @property
    def _implies_nothing_new(self) -> bool:
        """Whether the name leaves a place that has no new drawing as it is."""

        def looks(strokes: tuple[Stroke, ...]) -> set[tuple[Dressing, bool]]:
            return {(dressing_of(stroke), is_lake(stroke)) for stroke in strokes}

        same = (
            self._change == "becomes" and not self._is_rebuilt and looks(self.ink.strokes) == looks(self._place_strokes)
        )
        return bool(self._implied) and (same or self.ink.strokes == self._implied)
