"""One entry for each place: what it is, where it lies, and its life in order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely

from indelible.book.chapters import Chapter, Passage, Statement, passage_key
from indelible.book.wording import printable
from indelible.drawing.catalogue import pen_info
from indelible.drawing.footprint import Footprint
from indelible.drawing.geometry.lines import pairs
from indelible.drawing.grid import Grid
from indelible.drawing.ground.ground import Ground, ground_of
from indelible.drawing.stamps import find_stamp
from indelible.games.chronicle import provenance
from indelible.games.core.table import AnyTable
from indelible.games.lives import Moment, lives_of
from indelible.worker import checkpoint
from indelible.world.harm import Condition
from indelible.world.marks import Mark
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke, bounds

UNNAMED, DRAWING = "An unnamed drawing", "Drawing"
# In map units.
NEAR = 420.0
MOST_NEAR = 6
LANDS = ("Island", "Continent")
# On a world, a land with this share of the sheet is a continent.
_CONTINENT = 0.12


class LifeEvent(NamedTuple):
    """A Mark of a place, a project there, or a ruin or a flood that touched it."""

    # "Spring, week 3", "Set-up".
    when: str
    who: str
    # A sentence without its full stop: "Saltmarket became Highkeep".
    what: str
    # What the table typed about it.
    words: tuple[Statement, ...]
    # The Mark that was made, which may be the ruin or the flood. A project has none.
    mark: Mark | None
    # Where the chronicle tells it: a passage, and its chapter's position in the book.
    passage: Passage
    chapter: int
    # The words of the card that asked for it, if one did.
    asked: str = ""


@dataclass
class GazetteerEntry:
    """A place that is not wholly veiled."""

    # The number of its first Mark.
    id: int
    name: str
    named: bool
    former_names: tuple[str, ...]
    # The stamp or the pen that it is mostly drawn with: "Castle", "Forest", "Island", "Drawing".
    kind: str
    state: Condition
    # Who first drew it, and with when: "East · Spring, week 3".
    author: str
    provenance: str
    # The Marks that show where it is now, or where it last was.
    marks: tuple[Mark, ...]
    footprint: Footprint
    heart: complex
    # Its square of the grid.
    reference: str
    life: list[LifeEvent] = field(default_factory=list)
    # The passages outside its life whose typed words name it.
    mentioned_in: list[Passage] = field(default_factory=list)
    near: list[int] = field(default_factory=list)

    @property
    def chapter(self) -> int:
        """The position in the book of the chapter in which it was first drawn."""
        return self.life[0].chapter

    @property
    def description(self) -> str:
        """Such as "Castle, ruined". A plain drawing that stands has none."""
        words = ", ".join([self.kind] * (self.kind != DRAWING) + [self.state] * (self.state != "standing"))
        return words[:1].upper() + words[1:]


def gazetteer_of(table: AnyTable, scene: Scene) -> dict[int, GazetteerEntry]:
    """Without their lives, which point into chapters that are made from these."""
    ground, entries = ground_of(scene), {}
    for place in scene.places:
        if place.present:
            entries[place.id] = _entry(table, ground, place)
        checkpoint()
    _find_neighbours(list(entries.values()))
    return entries


def _entry(table: AnyTable, ground: Ground, place: Place) -> GazetteerEntry:
    sheet, footprint = ground.scene.sheet, Footprint.of(*place.present)
    heart = _heart(footprint, sheet)
    first = next(mark for mark in place.marks if not mark.fog)
    state = ground.harms.condition_of(place)
    return GazetteerEntry(
        place.id,
        printable(place.name) or UNNAMED,
        bool(place.name),
        tuple(map(printable, place.former_names)),
        _kind(ground, place.present),
        state,
        printable(table.author(first) or "The table"),
        printable(provenance(table, first)),
        place.present,
        footprint,
        heart,
        Grid.over(sheet).reference(heart),
    )


def _heart(footprint: Footprint, sheet: Box) -> complex:
    heart = footprint.heart(sheet)
    return complex(*footprint.box.centre) if heart is None else heart


def square_at(scene: Scene, entry: GazetteerEntry, mark: int) -> str:
    """The square that a place was in when the Mark of this number was made, for one that has moved since."""
    place = scene.places.of(entry.id)
    if any(own.change == "moves" and own.id > mark for own in place.marks) and (then := place.as_of(mark).present):
        return Grid.over(scene.sheet).reference(_heart(Footprint.of(*then), scene.sheet))
    return entry.reference


def _kind(ground: Ground, marks: tuple[Mark, ...]) -> str:
    """By the first drawing that still shows: a town that grows a wall is still a town."""
    mark = marks[0]
    if not mark.strokes:
        return "Spot"
    extents: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], Stroke] = {}
    for stroke in mark.strokes[:200]:
        box = bounds((stroke,))
        # Colour and plain lines are mostly trimmings.
        extents[stroke.pen, stroke.stamp] += round(
            (box.width + box.height) / (4 if stroke.pen in ("pen", "wash") else 1)
        )
        examples[stroke.pen, stroke.stamp] = stroke
    stroke = examples[extents.most_common(1)[0][0]]
    match stroke.pen:
        case "stamp":
            return stamp.name if (stamp := find_stamp(stroke.stamp)) else DRAWING
        case "pen" | "wash" | "dotted":
            return DRAWING
        case "border" if any(each.id in ground.realms.claims for each in marks):
            return "Realm"
        case "coast" if (sides := ground.sides_of(mark.id)) and sides[0].is_empty != sides[1].is_empty:
            sheet = ground.scene.sheet
            is_vast = ground.scene.kind == "world" and sides[0].area > _CONTINENT * sheet.width * sheet.height
            return "Water" if sides[0].is_empty else LANDS[is_vast]
    return pen_info(stroke.pen, ground.scene.kind).name


def add_lives(table: AnyTable, scene: Scene, places: dict[int, GazetteerEntry], chapters: list[Chapter]) -> None:
    told = {passage.key: (passage, n) for n, chapter in enumerate(chapters) for passage in chapter.passages}
    order = {key: n for n, key in enumerate(told)}
    lives = lives_of(table, ground_of(scene).harms)

    def key_of(moment: Moment) -> str:
        return passage_key(table, moment.era, moment.turn, bool(moment.mark and moment.mark.afterword))

    def event(moment: Moment) -> LifeEvent:
        words = tuple(Statement(printable(line.label), printable(line.text), "said") for line in moment.words)
        when, who, what = map(printable, (moment.when[:1].upper() + moment.when[1:], moment.who, moment.what))
        passage, chapter = told[key_of(moment)]
        asked = _asked_for(table, moment.mark, passage) if moment.mark and not moment.harm else ""
        return LifeEvent(
            when,
            who if passage.player or not passage.is_turn else "",
            what,
            words,
            moment.mark,
            passage,
            chapter,
            asked,
        )

    for number, entry in places.items():
        shown = [each for each in lives[number] if key_of(each) in told and not (each.mark and each.mark.fog)]
        entry.life = [event(moment) for moment in sorted(shown, key=lambda moment: order[key_of(moment)])]


def _asked_for(table: AnyTable, mark: Mark, passage: Passage) -> str:
    """The words of the card that a Mark answers. An End of Age has a prompt for each of three."""
    if mark.role not in ("event", "weather") and not mark.role.startswith("answer"):
        return ""
    _, *prompts = passage.text.split("\n")
    answers = [number for number in passage.marks if table.world.mark(number).role == mark.role]
    if not prompts or not mark.role.startswith("answer"):
        return passage.text
    # A closer map may have only some of the three, and then nothing says which prompt was whose.
    return dict(zip(answers, prompts, strict=True)).get(mark.id, "") if len(answers) == len(prompts) else ""


def _find_neighbours(places: list[GazetteerEntry]) -> None:
    """Two places are as near as the heart of either is to any of the other."""
    spreads = {each.id: shapely.MultiPoint(pairs(np.append(each.footprint.samples(), each.heart))) for each in places}
    hearts = {each.id: shapely.Point(each.heart.real, each.heart.imag) for each in places}
    named = [place.id for place in places if place.named]
    by_spread, by_heart = (shapely.STRtree([shapes[number] for number in named]) for shapes in (spreads, hearts))
    for place in places:
        heart, spread = hearts[place.id], spreads[place.id]
        # The search widens only until it has enough, so that a crowded map costs no more for each place.
        for reach in (NEAR / 4, NEAR / 2, NEAR):
            found = np.union1d(by_spread.query(heart, "dwithin", reach), by_heart.query(spread, "dwithin", reach))
            if len(found) > MOST_NEAR:
                break
        apart = np.minimum(
            shapely.distance(by_spread.geometries[found], heart), shapely.distance(by_heart.geometries[found], spread)
        )
        nearest = (named[number] for number in found[np.argsort(apart, kind="stable")].tolist())
        place.near = [number for number in nearest if number != place.id][:MOST_NEAR]
        checkpoint()
