"""The chronicle as a book tells it: chapters of passages, without the bookkeeping or any trace of a veil."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from indelible.book.moods import MOODS
from indelible.book.wording import printable
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AFTERWORD, BEGINNING, AnyTable
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Ink
from indelible.world.words import count_of, listed

DRAWN = "Drawn"
MOST_IN_A_HEADLINE = 3


def lead_of(label: str, text: str) -> str:
    """A label, ready for its text to follow."""
    return f"{label}:" if label and text and not label.endswith(("?", "!", ".", "…", ":")) else label


class Statement(NamedTuple):
    # Empty for a change, whose text is a sentence, and for a Mark's own note.
    label: str
    text: str
    # "said" is what a player typed; a "fact" comes from the rules, such as a project or a scarcity.
    kind: Literal["drawn", "change", "said", "fact"] = "fact"
    # The place that the whole of `text` points to, and the one that the line is about.
    link: int | None = None
    about: int | None = None
    is_discussion: bool = False
    ends_a_project: bool = False

    @property
    def lead(self) -> str:
        return lead_of(self.label, self.text)

    @property
    def sentence(self) -> str:
        return f"{self.lead} {self.text}".strip()


class Passage(NamedTuple):
    """One turn, or what came before the first or after the last."""

    # Its address: "turn-3", "set-up", "ending" or "afterword". An earlier game's begin "game-1-".
    key: str
    # "Week 3", "Setting out".
    heading: str
    # What was drawn and changed first, then what was said, then the rest in the order that it happened.
    lines: tuple[Statement, ...]
    # The Marks made in it, and the places that they belong to.
    marks: tuple[int, ...]
    places: tuple[int, ...]
    # The map as it ended.
    scene: Callable[[], Scene]
    # The rest are for turns only. Nobody is named if one person played.
    is_turn: bool = False
    player: str = ""
    card: str = ""
    # What the card said.
    text: str = ""
    ink: Ink = "earth"
    # The card's questions that were not chosen.
    unasked: tuple[str, ...] = ()

    @property
    def said(self) -> list[Statement]:
        return [line for line in self.lines if line.kind == "said"]

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.player, self.card)))

    @property
    def headlined(self) -> tuple[Statement, ...]:
        """The lines that a turn's headline stands for: its first change, or else the first names drawn."""
        changes, drawn = ([line for line in self.lines if line.kind == kind] for kind in ("change", "drawn"))
        return tuple(changes[:1] or drawn[:MOST_IN_A_HEADLINE]) if self.is_turn else ()

    @property
    def headline(self) -> str:
        return listed([line.text for line in self.headlined])


class Chapter(NamedTuple):
    # "Age I", and with the name that the table gave it, "Age I: The Age of Salt".
    name: str
    title: str
    # Such as "Week 1 to week 13".
    span: str
    ink: Ink
    passages: list[Passage]
    # The map as it ended.
    scene: Scene
    # Whether it belongs to the present game, or ends an earlier one.
    landmark: bool

    @property
    def closing(self) -> str:
        """A caption for its map."""
        turns = [passage for passage in self.passages if passage.is_turn]
        return f"The map after {turns[-1].heading.lower()}" if turns else f"The map {self.span.lower()}"


class Listed(Protocol):
    """What a passage needs to know of a place."""

    name: str
    named: bool


def passage_key(table: AnyTable, era: int, turn: int | None, afterword: bool = False) -> str:
    return _game_prefix(table, era) + ("afterword" if afterword else f"turn-{turn}" if turn else "set-up")


def _game_prefix(table: AnyTable, era: int) -> str:
    return f"game-{era + 1}-" * (era < table.era)


def scene_after(table: AnyTable, view: Viewpoint, era: int, turn: int | None) -> Scene:
    """The map as a turn of any game on it ended. None is after that game's afterword."""
    if era == table.era:
        return scene_of(table, replace(view, turn=turn))

    def drawn_by_then(mark: Mark) -> bool:
        if mark.era != era or turn is None:
            return mark.era <= era
        return not mark.afterword and (table.turn_of(mark) or 0) + mark.between <= turn

    scene = scene_of(table, replace(view, turn=0))
    return replace(scene, marks=tuple(filter(drawn_by_then, scene.marks)), dice=())


def chapters_of(
    table: AnyTable, told: tuple[Story, ...], view: Viewpoint, scene: Scene, places: Mapping[int, Listed]
) -> Iterator[Chapter]:
    """`scene` is the last map of the book, seen from `view`."""
    for era, story in enumerate(told):
        yield from _Teller(table, era, story, view, scene, places).chapters()


class _Teller:
    """Tells one game."""

    def __init__(
        self, table: AnyTable, era: int, story: Story, view: Viewpoint, scene: Scene, places: Mapping[int, Listed]
    ) -> None:
        self._table, self._era, self._story, self._view = table, era, story, view
        self._scene, self._places = scene, places

    def chapters(self) -> Iterator[Chapter]:
        story = self._story
        opening = self._passage("Setting out", 0, story.opening, story.opening_marks)
        parts = [(BEGINNING, "Before the first card", [opening])]
        for name, run in groupby(story.entries, lambda entry: entry.chapter):
            entries = list(run)
            ends = dict.fromkeys((entries[0].when, entries[-1].when))
            parts.append((name, " to ".join(ends).capitalize(), list(map(self._turn, entries))))
        if ending := self._ending():
            parts[-1][2].append(ending)
        if (story.afterword or story.afterword_marks) and (self._era < self._table.era or self._view.turn is None):
            afterword = self._passage("Since then", None, story.afterword, story.afterword_marks)
            parts.append((AFTERWORD, "After the last card", [afterword]))
        present = self._era == self._table.era
        if self._table.world.locator and not present:
            # Only a few turns of a wider world's history touched this part of it, so they share a chapter.
            passages, title = [passage for *_, told in parts for passage in told], printable(story.title)
            yield Chapter(title, title, "What happened here before", "earth", passages, passages[-1].scene(), True)
            return
        for number, (name, span, passages) in enumerate(parts, 1):
            names = (printable(n if present else f"{story.title}: {n}") for n in (name, story.chapter_title(name)))
            ink, scene = MOODS.get(name, "earth"), passages[-1].scene()
            yield Chapter(
                next(names), next(names), printable(span), ink, passages, scene, present or number == len(parts)
            )

    def _turn(self, entry: Entry) -> Passage:
        return self._passage(printable(entry.when), entry.number, entry.lines, entry.marks, is_turn=True)._replace(
            is_turn=True,
            unasked=tuple(map(printable, entry.unasked)),
            player=printable(entry.player) if len(self._story.players) > 1 else "",
            card=printable(entry.card),
            text=printable(entry.text),
            ink=MOODS.get(entry.mood, "earth"),
        )

    def _ending(self) -> Passage | None:
        """The closing lists, and what was said at the end."""
        story = self._story
        contempt = [f"{player} ({count_of(tokens, 'token')})" for player, tokens in story.contempt if tokens]
        lists = {"Abundant": story.abundances, "Scarce": story.scarcities, "Contempt held by": contempt}
        lines = [Line(label, listed(list(things))) for label, things in lists.items() if things]
        if story.contempt and not contempt:
            lines.append(Line("Contempt", "none"))
        lines += [replace(line, label="Under way") for line in story.unfinished if not story.over]
        if not (story.closing or (lines and story.entries)):
            return None
        heading = "How things stood at the end" if story.over else "How things stand"
        passage = self._passage(heading, len(story.entries), (*lines, *story.closing), ())
        return passage._replace(key=f"{_game_prefix(self._table, self._era)}ending")

    def _passage(
        self, heading: str, turn: int | None, lines: tuple[Line, ...], made: tuple[int, ...], is_turn: bool = False
    ) -> Passage:
        marks = [self._table.world.mark(number) for number in made if self._place_of(number)]
        marks = [mark for mark in marks if not mark.fog]
        own = {mark.id: mark for mark in marks}
        rest = [self._statement(line, own) for line in lines if not (line.bookkeeping or line.veiled)]
        drawn, notes, told = [], [], {line.about for line in rest if line.kind in ("drawn", "change")}
        for mark in marks:
            place, name = self._place_of(mark.id), printable(self._scene.places.of(mark.id).name_at(mark.id))
            if mark.name and not mark.change and place not in told:
                drawn.append(Statement(DRAWN, name, "drawn", place, place))
            if mark.note:
                alone = len(marks) == 1 and is_turn
                notes.append(Statement("" if alone or not name else name, printable(mark.note), "said", None, place))
        first = [line for line in rest if line.kind in ("drawn", "change")]
        # What was said of a project stays with the line that ends it.
        said = [line for line in rest if line.kind == "said" and line.about is None and is_turn]
        placed = {*first, *said}
        ordered = (*drawn, *first, *notes, *said, *(line for line in rest if line not in placed))
        places = tuple(dict.fromkeys(filter(None, map(self._place_of, own))))
        key = passage_key(self._table, self._era, turn, afterword=turn is None)
        scene = partial(scene_after, self._table, self._view, self._era, turn)
        return Passage(key, heading, ordered, tuple(own), places, scene)

    def _statement(self, line: Line, made: dict[int, Mark]) -> Statement:
        about, label, text = self._place_of(line.mark), printable(line.label), printable(line.text)
        if line.change:
            return Statement("", text, "change", about, about)
        if line.note:
            return Statement(
                "" if label == AFTERWORD else label, text, "said", None, about, "/discussion-" in line.note
            )
        new = made.get(line.mark or 0)
        found = new and new.name and not new.change and not line.project
        kind: Literal["drawn", "fact"] = "drawn" if found else "fact"
        return Statement(label, text, kind, about if text else None, about, ends_a_project=bool(line.player))

    def _place_of(self, mark: int | None) -> int | None:
        if mark is None or mark not in self._scene.places:
            return None
        number = self._scene.places.of(mark).id
        return number if number in self._places else None
