"""Decides what is drawn next. The great features are planned at the start, and small ones fitted in as cards call."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from random import Random

import numpy as np
from msgspec.structs import replace

from indelible.drawing.starts.landforms import patch
from indelible.drawing.starts.sketch import Sketch
from indelible.sample import coasts, land, realm
from indelible.sample.doodles import doodled
from indelible.sample.drawing import MapPlan, PlannedMark, around, name_boxes
from indelible.sample.site_grid import CELL, reach
from indelible.sample.words import SampleChange, Site, Words, repertoire, word_lists
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Ink

# Where a site's lesser stamps stand, in sizes of its first.
_BESIDE = (0.84 + 0.2j, -0.82 + 0.16j)
_LESSER = 0.64
# Where the signs of a change sit, in widths and heights of what it changes.
_PERCHES = ((0.36, -0.34), (-0.34, 0.26))
_AFLOAT = ("sea", "inshore")


def _squeezed(site: Site) -> Site:
    where = site.where if site.where in (*_AFLOAT, "shore") else "wild"
    return replace(site, stamps=site.stamps[:1], where=where, size=min(site.size, 1), names=(min(site.names, key=len),))


class Planner:
    def __init__(self, seed: int, marks: int, great: bool) -> None:
        """`marks` is about how many the game will ask for. A `great` map tells of ages, not of one community."""
        self.chance, self.great, self.marks = Random(seed), great, marks
        self.words = Words(self.chance)
        sketch = Sketch(FIRST_SHEET, seed)
        self.plan = plan = MapPlan(
            sketch, coasts.lands(sketch.chance, float(np.interp(marks, (20, 55), (0.38, 0.29)))), self.words
        )
        self.size = float(np.interp(marks, (20, 55), (130, 100)))

        self.beginning = [*land.shores(plan), *land.ridges(plan), *land.rivers(plan)]
        self.towns = realm.outward(list(islice(realm.towns(plan, great), 5 if marks > 26 else 4)))
        roads = list(realm.roads(plan, self.towns))
        # A long game needs the room for its Marks.
        self.beginning += land.lake(plan) if marks < 50 else ()
        frontiers = list(realm.frontiers(plan))
        woods = list(land.woods(plan, (250, 190, 150) if marks < 32 else (230, 165) if marks < 46 else (200, 150)))
        others = [*land.marsh(plan), *(field for town in self.towns[:1] for field in realm.fields(plan, town))]
        self.beginning += woods[:2]
        by_turns = zip_longest(self.towns, woods[2:] + others + frontiers, [None, *roads])
        self.planned = [drawing for row in by_turns for drawing in row if drawing]
        self.drawn = list(self.beginning)
        self._sited: list[Site] = []
        self._asked = 0

    def nearest_town(self, spot: complex) -> str:
        towns = [town for town in self.towns if town in self.drawn] or self.towns
        return min(towns, key=lambda town: abs(town.centre - spot)).name if towns else "Home"

    def say(self, topic: str) -> str:
        return self.words.of(topic, town=self.nearest_town(self.drawn[-1].centre))

    def new(self, *cues: str, built: bool = False) -> PlannedMark | None:
        """Something that suits these Verbs and Tones, if there is room. If `built`, something a project can make."""
        self._asked += 1
        drawing = next(self._ideas(set(cues), built), None)
        return drawing and self._keep(drawing)

    def changed(self, tone: str, place: PlannedMark | None = None) -> PlannedMark | None:
        """What becomes of this place, or of any, if there is room to name it."""
        for old in [place] if place else self.chance.sample(self.drawn, len(self.drawn)):
            changes = [c for c in repertoire().changes if c.tone == tone and old.kind in c.of.split()]
            changes = [change for change in changes if len(self.words.fresh(change.names)) == len(change.names)]
            # Two names apiece crowd each other, so changes keep apart.
            apart = all(abs(other.centre - old.centre) > 600 for other in self.drawn if other.changes)
            if changes and apart and (drawing := self._change(old, self.chance.choice(changes))):
                return self._keep(drawing)
        return None

    def work(self, busy: list[PlannedMark]) -> tuple[PlannedMark, str] | None:
        """A place on the map, and a project that could be done there."""
        works = word_lists()["works"]
        gone = [*busy, *(drawing.changes for drawing in self.drawn)]
        places = [old for old in self.drawn if self.words.fresh(works.get(old.kind, ())) and old not in gone]
        if not places:
            return None
        place = self.chance.choice(places)
        return place, self.words.pick(works[place.kind])

    def _keep(self, drawing: PlannedMark) -> PlannedMark:
        self.drawn.append(drawing)
        return drawing

    def _ideas(self, cues: set[str], built: bool) -> Iterator[PlannedMark]:
        """From the best to the last resort."""
        ready = [d for d in self.planned if all(need in self.drawn for need in d.needs) and (d.project or not built)]
        ready = [drawing for drawing in ready if drawing not in self.drawn]
        # The great features come early, so that a game cut short still has a full map.
        waiting = sum(drawing not in self.drawn for drawing in self.planned)
        pressed = self._asked == 1 or self.chance.random() < waiting / max(min(self.marks, 24) - self._asked, 1)
        fitting = [drawing for drawing in ready if cues & set(drawing.suits.split())]
        yield from fitting[:1] or ready[:pressed]

        # The sea gets its share, and no more.
        afloat = sum(site.where in _AFLOAT for site in self._sited)
        to_sea = 2 if afloat < min(self._asked / 6, 5) else -2

        def worth(site: Site) -> float:
            suited = sum(1.5 if cue.istitle() else 0.7 for cue in cues & set(site.suits.split()))
            # A community finds what is there, and keeps what it could build for its projects.
            suited -= 0.5 * (bool(site.project) and not self.great)
            return suited + to_sea * (site.where in _AFLOAT) * site.size**2 + self.chance.random()

        sites = [site for site in repertoire().sites if site not in self._sited and (self.great or not site.great)]
        sites = sorted((site for site in sites if site.project or not built), key=worth, reverse=True)
        # When the map is filling up, a single small stamp may still fit.
        for site, squeezed in (*((site, False) for site in sites[:8]), *((site, True) for site in sites)):
            if drawing := self._site(_squeezed(site) if squeezed else site):
                self._sited.append(site)
                yield drawing
        yield from ready

    def _site(self, site: Site) -> PlannedMark | None:
        plan, ground, size = self.plan, self.plan.ground, self.size * site.size
        offsets = np.array([0, *_BESIDE[: len(site.stamps) - 1]]) * size
        offsets = (offsets - offsets.real.mean() * 0.6) if self.chance.random() < 0.5 else -offsets.conj()
        sizes = size * np.array([1, _LESSER, _LESSER][: len(offsets)])
        left, right = (offsets.real - sizes / 2).min(), (offsets.real + sizes / 2).max()
        name = self.chance.choice(site.names)
        worth = np.minimum(ground.away_from("place"), 420) + 1.1 * np.minimum(ground.edge, 240)
        worth += plan.chance.uniform(0, 50, worth.shape) - 3 * (site.where == "shore") * ground.inland
        box = around(right - left, size * 0.9)
        plot = plan.settle(box, name.format(person="Isolde", town="Nether Ash"), ground.habitat(site.where), worth)
        if plot is None:
            return None
        for stamp, offset, stamp_size in zip(site.stamps, offsets - (left + right) / 2, sizes, strict=True):
            plan.sketch.stamp(stamp, plot.spot + offset, stamp_size, "sea" if stamp == "ripples" else "ink")
        name = self.words.pick([name], town=self.nearest_town(plot.spot))
        return plan.lift(name, plot.name_at, kind=site.kind, project=site.project)

    def last_resort(self, built: bool = False) -> PlannedMark:
        """When the map is full, one small stamp goes wherever the land is least crowded."""
        ground = self.plan.ground
        sites = [site for site in repertoire().sites if site.where not in (*_AFLOAT, "shore") and not site.great]
        sites = [site for site in sites if site.project or not built]
        site = self.chance.choice([site for site in sites if site not in self._sited] or sites)
        self._sited.append(site)
        worth = reach(ground.taken, 6) + reach(ground.inked, 6)
        spot = ground.best(ground.land & (ground.inland > 60) & (ground.edge > 110), worth)
        assert spot is not None
        ground.claim(ground.within(around(220, 130), spot), "place")
        self.plan.sketch.stamp(site.stamps[0], spot, 74)
        name = self.words.pick(site.names, town=self.nearest_town(spot))
        return self._keep(self.plan.lift(name, spot + 70j, kind=site.kind, project=site.project))

    def _change(self, old: PlannedMark, change: SampleChange) -> PlannedMark | None:
        plan, ground, box = self.plan, self.plan.ground, old.box
        wording = self.chance.choice(change.names)
        free = ~ground.taken
        sides = name_boxes(box.grown(8), wording.format(name=old.name))
        sides = [side for side in sides if free[ground.within(side)].sum() * CELL**2 > 0.88 * side.width * side.height]
        if not sides:
            return None
        ground.named |= ground.within(sides[0].grown(10))
        span = min(box.width, box.height, 160)
        if change.wash:
            plan.sketch.wash(patch(plan.chance, old.centre, span * 0.72, stretch=1.2), change.wash)
        if change.sign == "cross":
            for slant in "slash", "backslash":
                plan.sketch.strokes += doodled(plan.chance, slant, np.array([old.centre]), np.array([span]), "rust", 8)
        else:
            ink: Ink = "rust" if change.sign == "flame" else "ink"
            for across, down in _PERCHES[: 1 + (change.sign in ("flame", "twinkle"))]:
                perch = complex(across * min(box.width, 300), down * min(box.height, 200))
                plan.sketch.stamp(change.sign, old.centre + perch, 66, ink)
        name = self.words.pick([wording], name=old.name)
        return plan.lift(name, complex(*sides[0].centre), changes=old)
