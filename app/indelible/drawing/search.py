"""One search over everything that can be drawn with: pens, stamps, and drawings that are already on the map."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Literal, NamedTuple

from indelible.drawing.catalogue import KINDS, all_pens
from indelible.drawing.english import singulars, stems, words_of
from indelible.drawing.stamps import GROUPS, all_stamps
from indelible.world.marks import Kind, Mark

PENS, DRAWINGS = "Pens", "On this map"
MOST_WORDS = 8

# What a word is worth, by where it is found. "Fire engine" is an engine, so "fire" finds a flame first.
_NAME, _LAST_IN_NAME, _FIRST_KEYWORD, _LAST_KEYWORD, _EARLY_IN_NAME, _GROUP = 100, 62, 60, 40, 45, 20
# What is left of that when the word is a plural, a participle, only begun, or misspelt.
_PLURAL, _PARTICIPLE, _BEGUN, _MISSPELT = 0.98, 0.58, 0.38, 0.3
_OUT_OF_PLACE: dict[Kind, dict[str, float]] = {
    "world": {"space": 0.85, "future": 0.75, "machines": 0.95},
    "village": {"space": 0.85, "future": 0.75, "machines": 0.95},
    "city": {"space": 0.85, "future": 0.95},
    "stars": dict.fromkeys(("land", "settlements", "districts", "buildings", "vehicles"), 0.6)
    | dict.fromkeys(("things", "people", "animals", "creatures", "plants", "omens", "signs"), 0.95)
    | {"machines": 0.9},
}
# A sun with a face and a five-pointed star belong in a picture book, not on a chart. Nor is a ring there a jewel.
_EMBLEMS = ("sun", "star", "ring", "anchor")


class Drawable(NamedTuple):
    type: Literal["pen", "stamp", "drawing"]
    # A Pen, a stamp's id, or a Mark's number.
    id: str
    name: str
    group: str
    keywords: tuple[str, ...] = ()
    # Less than 1 if it is out of place on this kind of map, as a space fortress is in a village.
    fit: float = 1


class Found(NamedTuple):
    matches: list[Drawable]
    # The words that the best match does not answer to.
    missed: list[str]


PLAIN = (
    Drawable("pen", "pen", "Plain pen", PENS, ("line", "freehand", "scribble", "pencil")),
    Drawable("pen", "wash", "Wash", PENS, ("fill", "colour", "color", "tint", "paint", "brush", "shade")),
)


class Search:
    """Among equal matches, the one that was given first wins."""

    def __init__(self, drawables: Iterable[Drawable]) -> None:
        self.drawables = list(drawables)
        # Each term, and what it is worth to each drawable that has it.
        self._terms: dict[str, dict[int, float]] = defaultdict(dict)
        for number, drawable in enumerate(self.drawables):
            for term, worth in _terms(drawable):
                self._terms[term][number] = max(worth * drawable.fit, self._terms[term].get(number, 0))

    def find(self, text: str) -> Found:
        """What answers to every word comes first, and then what answers to the phrase's noun."""
        words = words_of(text)[:MOST_WORDS]
        if not words:
            return Found([], [])
        scores = [self._loosely(word, unfinished=word == words[-1]) for word in words]
        noun = _noun(text, words)
        totals: dict[int, float] = defaultdict(float)
        for word, found in zip(words, scores, strict=True):
            for number, score in found.items():
                totals[number] += score * (2 if word == noun else 1)
        for number in totals:
            totals[number] *= 1.5 if all(number in found for found in scores) else 1
        for first in range(len(words) - 1):
            # A name of several words is known as one, and so "light house" is too.
            for number, score in self._exactly("".join(words[first:])).items():
                totals[number] += 2 * len(words) * score
                for found in scores[first:]:
                    found[number] = score
        best = sorted(totals, key=lambda number: (-totals[number], number))
        missed = [word for word, found in zip(words, scores, strict=True) if not best or best[0] not in found]
        return Found([self.drawables[number] for number in best], missed)

    def called(self, word: str) -> list[Drawable]:
        """What has this as its name or among its first keywords, the best first."""
        found = self._exactly(word)
        close = (number for number in found if found[number] > _EARLY_IN_NAME)
        return [self.drawables[number] for number in sorted(close, key=lambda number: (-found[number], number))]

    def _exactly(self, word: str) -> dict[int, float]:
        return self._worth((term, 1 if term == word else _PLURAL) for term in singulars(word))

    def _loosely(self, word: str, unfinished: bool) -> dict[int, float]:
        terms = [(term, 1 if term == word else _PLURAL) for term in singulars(word)]
        terms += [(term, _PARTICIPLE) for term in stems(word)]
        terms += [(term, _BEGUN) for term in self._terms if unfinished and term.startswith(word)]
        if (found := self._worth(terms)) or len(word) < 6:
            return found
        alike = [term for term in self._terms if term[0] == word[0]]
        return self._worth((term, _MISSPELT) for term in get_close_matches(word, alike, 2, 0.87))

    def _worth(self, terms: Iterable[tuple[str, float]]) -> dict[int, float]:
        found: dict[int, float] = {}
        for term, share in terms:
            for number, worth in self._terms.get(term, {}).items():
                found[number] = max(worth * share, found.get(number, 0))
        return found


def _noun(text: str, words: list[str]) -> str:
    """The last word, as in "broken bridge", unless more is said of it, as in "tower on a hill"."""
    spoken = text.casefold().split()
    ends = [n for n, word in enumerate(spoken) if n and word in ("on", "in", "with", "at", "by", "from")]
    return (words_of(" ".join(spoken[: ends[0]])) or words)[-1] if ends else words[-1]


@cache
def _terms(drawable: Drawable) -> list[tuple[str, float]]:
    name = words_of(drawable.name)
    terms: list[tuple[str, float]] = [("".join(name), _NAME)] if name else []
    if drawable.type != "drawing":
        # An id that is only the end of the name says no more than the name does: "station" is not a space station.
        if drawable.type == "pen" or [drawable.id] != name[-1:]:
            terms.append((drawable.id.replace("-", ""), _NAME - (drawable.type != "pen")))
        terms += [(word, _GROUP) for word in words_of(drawable.group)]
    terms += [(word, _EARLY_IN_NAME) for word in name[:-1]] + [(word, _LAST_IN_NAME) for word in name[-1:]]
    for place, keyword in enumerate(drawable.keywords):
        term = keyword if keyword.isalpha() and keyword.isascii() else "".join(words_of(keyword))
        # A campfire is only one kind of fire.
        terms.append((term, max(_FIRST_KEYWORD - 3 * place, _LAST_KEYWORD) - (term in "".join(name))))
    return terms + [(form, worth * _PLURAL) for term, worth in terms for form in singulars(term) if form != term]


def pens_and_stamps(kind: Kind) -> list[Drawable]:
    """The kind's own pens lead, so that they win a tie with a stamp."""
    earthly = 0.9 if kind == "stars" else 1
    pens = [
        Drawable("pen", info.pen, info.name, PENS, info.keywords, 1 if info.pen in KINDS[kind].pens else earthly)
        for info in all_pens(kind)
    ]
    fits = _OUT_OF_PLACE[kind]
    stamps = [
        Drawable(
            "stamp",
            stamp.id,
            stamp.name,
            GROUPS[stamp.group].split(" and ")[0],
            stamp.keywords,
            0.5 if kind == "stars" and stamp.id in _EMBLEMS else fits.get(stamp.group, 1),
        )
        for stamp in all_stamps()
    ]
    return [*pens, *PLAIN, *stamps]


def drawings_among(marks: Iterable[Mark]) -> list[Drawable]:
    """The newest first. A Mark that is one stamp is left out, since that stamp is offered anyway."""
    own = (mark for mark in marks if len(mark.strokes) > 1 or (mark.strokes and mark.strokes[0].pen != "stamp"))
    newest = sorted(own, key=lambda mark: -mark.id)
    return [Drawable("drawing", str(mark.id), mark.name or "A drawing", DRAWINGS) for mark in newest]
