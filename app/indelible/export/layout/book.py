"""The chronicle and the gazetteer, in the one shape that the atlas, the web page and the notes are all made from."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.export.layout.footprint import Footprint
from indelible.export.layout.grid import Grid
from indelible.export.layout.moods import MOODS
from indelible.export.layout.wording import byline, printable
from indelible.export.progress import Work
from indelible.games.catalogue import GAMES
from indelible.games.chronicle import VEILED, mark_name, provenance, stories
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import BEGINNING, AnyTable
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Ink

# In map units.
NEAR = 420.0
MOST_NEAR = 6


class Statement(NamedTuple):
    label: str
    text: str
    # The place whose name `text` is, and the one that it is about.
    link: int | None = None
    about: int | None = None

    @property
    def lead(self) -> str:
        """The label, ready for the text to follow."""
        return f"{self.label}:" if self.text and not self.label.endswith(("?", "!", ".", "…", ":")) else self.label


class Passage(NamedTuple):
    """One turn, or what came before the first or after the last."""

    heading: str
    # Who played, and what card.
    byline: str
    ink: Ink
    text: str
    lines: tuple[Statement, ...]
    places: tuple[int, ...]


class Chapter(NamedTuple):
    title: str
    # Such as "Week 1 to week 13".
    span: str
    ink: Ink
    passages: list[Passage]
    # The map as it ended.
    scene: Scene
    # Whether it belongs to the present game, or ends an earlier one.
    landmark: bool


@dataclass
class GazetteerEntry:
    """A Mark that is not veiled."""

    mark: Mark
    name: str
    note: str
    provenance: str
    footprint: Footprint
    heart: complex
    reference: str
    chapter: int = 0
    # The turn that it was drawn in, then what other turns said of it.
    story: list[Passage] = field(default_factory=list)
    changes: int | None = None
    changed_by: list[int] = field(default_factory=list)
    near: list[int] = field(default_factory=list)

    @property
    def drawn(self) -> Statement:
        return Statement("Drawn", self.name, self.mark.id, self.mark.id)

    @property
    def noted(self) -> Statement:
        return Statement(f"Of {self.name}", self.note)

    @property
    def filed_as(self) -> str:
        """Its name without regard to case, accents or "The"."""
        return unicodedata.normalize("NFKD", self.name.casefold()).removeprefix("the ")


class Book(NamedTuple):
    title: str
    byline: str
    credits: list[str]
    chapters: list[Chapter]
    # By the number of their Marks.
    places: dict[int, GazetteerEntry]
    scene: Scene

    @property
    def gazetteer(self) -> list[GazetteerEntry]:
        """The places that have names, in alphabetical order."""
        return sorted((place for place in self.places.values() if place.mark.name), key=lambda place: place.filed_as)


def book_of(table: AnyTable) -> Work[Book]:
    told, scene = stories(table), scene_of(table)
    grid, places = Grid.over(scene.sheet), {}
    for mark in table.world.marks:
        if not mark.fog:
            footprint = Footprint.of(mark)
            heart = footprint.heart(scene.sheet)
            heart = complex(*footprint.box.centre) if heart is None else heart
            name, note, drawn = map(printable, (mark_name(mark), mark.note, provenance(table, mark)))
            places[mark.id] = GazetteerEntry(mark, name, note, drawn, footprint, heart, grid.reference(heart))
        yield 0.7 * mark.id / len(table.world.marks)
    chapters = []
    for era, story in enumerate(told):
        for chapter in _chapters(table, era, story, places):
            chapters.append(chapter)
            yield 0.8
    _relate(places, chapters)
    for _ in _find_neighbours(list(places.values())):
        yield 0.9
    credits = list(dict.fromkeys(GAMES[story.game].credit for story in told if story.game in GAMES))
    return Book(printable(table.title), printable(byline(table)), credits, chapters, places, scene)


def _chapters(table: AnyTable, era: int, story: Story, places: dict[int, GazetteerEntry]) -> Iterator[Chapter]:
    def passage(heading: str, lines: tuple[Line, ...], marks: tuple[int, ...] = ()) -> Passage:
        shown = tuple(number for number in marks if number in places)
        return Passage(heading, "", "earth", "", _said(lines, shown, places), shown)

    def turn(entry: Entry) -> Passage:
        return passage(printable(entry.when), entry.lines, entry.marks)._replace(
            byline=printable(f"{entry.player} · {entry.card}"),
            ink=MOODS.get(entry.mood, "earth"),
            text=printable(entry.text),
        )

    runs = [(BEGINNING, []), *((name, list(run)) for name, run in groupby(story.entries, lambda e: e.chapter))]
    for number, (name, entries) in enumerate(runs, 1):
        passages = list(map(turn, entries)) or [passage("Setting out", story.opening, story.opening_marks)]
        if number == len(runs) and story.closing:
            passages.append(passage("Afterwards", story.closing))
        ends = dict.fromkeys(entry.when for entry in entries[:1] + entries[-1:])
        yield Chapter(
            printable(name if era == table.era else f"{story.title}: {name}"),
            printable(" to ".join(ends).capitalize()) or "Before the first card",
            MOODS.get(name, "earth"),
            passages,
            _scene_after(table, era, entries[-1].number if entries else 0),
            era == table.era or number == len(runs),
        )


def _scene_after(table: AnyTable, era: int, turn: int) -> Scene:
    if era == table.era:
        return scene_of(table, Viewpoint(turn=turn))
    scene = scene_of(table, Viewpoint(turn=0))
    marks = tuple(mark for mark in scene.marks if (mark.era, table.turn_of(mark) or 0) <= (era, turn))
    return replace(scene, marks=marks, dice=())


def _said(lines: tuple[Line, ...], drawn: tuple[int, ...], places: dict[int, GazetteerEntry]) -> tuple[Statement, ...]:
    said = []
    for line in lines:
        about = line.mark if line.mark in places else None
        text = VEILED if line.veiled else printable(line.text)
        said.append(Statement(printable(line.label), text, None if line.note or line.veiled else about, about))
    for number in drawn:
        place = places[number]
        if place.mark.name and not any(line.link == number and line.text == place.name for line in said):
            said.append(place.drawn)
        if place.note:
            said.append(place.noted)
    return tuple(said)


def _relate(places: dict[int, GazetteerEntry], chapters: list[Chapter]) -> None:
    for number, place in places.items():
        if place.mark.changes in places:
            place.changes = place.mark.changes
            places[place.mark.changes].changed_by.append(number)
    for count, chapter in enumerate(chapters):
        for passage in chapter.passages:
            mentions: defaultdict[int | None, list[Statement]] = defaultdict(list)
            for line in passage.lines:
                mentions[line.about].append(line)
            for number in passage.places:
                place = places[number]
                place.chapter = count
                # Its own name and note head its page, and the rest of set-up is not its story.
                own = place.drawn, place.noted
                if passage.byline:
                    place.story.insert(0, passage._replace(lines=tuple(s for s in passage.lines if s not in own)))
            for about, lines in mentions.items():
                if about is not None and about not in passage.places:
                    places[about].story.append(passage._replace(text="", lines=tuple(lines)))


def _find_neighbours(places: list[GazetteerEntry]) -> Iterator[None]:
    """Two places are as near as the heart of either is to any of the other."""
    if not places:
        return
    samples = [np.append(place.footprint.samples(), place.heart) for place in places]
    starts = np.cumsum([0, *map(len, samples[:-1])])
    everywhere, hearts = np.concatenate(samples), np.array([place.heart for place in places])
    for place, own in zip(places, samples, strict=True):
        to_them = np.minimum.reduceat(np.abs(everywhere - place.heart), starts)
        apart = np.minimum(to_them, np.abs(hearts - own[:, None]).min(axis=0))
        known = {place.mark.id, place.changes, *place.changed_by}
        close = (places[n].mark for n in np.argsort(apart, kind="stable")[:40].tolist() if apart[n] <= NEAR)
        place.near = [mark.id for mark in close if mark.name and mark.id not in known][:MOST_NEAR]
        yield
