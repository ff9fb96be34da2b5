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

# A word's score, by where it is found. "Fire engine" is an engine, so "fire" finds a flame first.
_NAME, _LAST_IN_NAME, _FIRST_KEYWORD, _LAST_KEYWORD, _EARLY_IN_NAME, _GROUP = 100, 62, 60, 40, 45, 20
# The share of that score for a word that is a plural, a participle, a prefix, or misspelt.
_PLURAL, _PARTICIPLE, _PREFIX, _MISSPELT = 0.98, 0.58, 0.38, 0.3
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
    """A pen, a stamp or a drawing that a search can find."""

    type: Literal["pen", "stamp", "drawing"]
    # A Pen, a stamp's id, or a Mark's number.
    id: str
    name: str
    group: str
    keywords: tuple[str, ...] = ()
    # Less than 1 if it is out of place on this kind of map, as a space fortress is in a village.
    fit: float = 1


class Found(NamedTuple):
    """The result of a search, the best match first."""

    matches: list[Drawable]
    # The words that the best match does not match.
    missed: list[str]


PLAIN = (
    Drawable("pen", "pen", "Plain pen", PENS, ("line", "freehand", "scribble", "pencil")),
    Drawable("pen", "wash", "Wash", PENS, ("fill", "colour", "color", "tint", "paint", "brush", "shade")),
)


class Search:
    """An index of drawables by their names and keywords. Among equal matches, the one given first wins."""

    def __init__(self, drawables: Iterable[Drawable]) -> None:
        self.drawables = list(drawables)
        # Each term, and its score for each drawable that has it.
        self._terms: dict[str, dict[int, float]] = defaultdict(dict)
        for number, drawable in enumerate(self.drawables):
            for term, score in _terms(drawable):
                self._terms[term][number] = max(score * drawable.fit, self._terms[term].get(number, 0))

    def find(self, text: str) -> Found:
        """Ranks the drawables for a phrase. Those that match every word, and then its head noun, score most."""
        words = words_of(text)[:MOST_WORDS]
        if not words:
            return Found([], [])
        scores = [self._loose_scores(word, unfinished=word == words[-1]) for word in words]
        noun = _head_noun(text, words)
        totals: dict[int, float] = defaultdict(float)
        for word, found in zip(words, scores, strict=True):
            for number, score in found.items():
                totals[number] += score * (2 if word == noun else 1)
        for number in totals:
            totals[number] *= 1.5 if all(number in found for found in scores) else 1
        for first in range(len(words) - 1):
            # A name of several words is known as one, and so "light house" is too.
            for number, score in self._exact_scores("".join(words[first:])).items():
                totals[number] += 2 * len(words) * score
                for found in scores[first:]:
                    found[number] = score
        best = sorted(totals, key=lambda number: (-totals[number], number))
        missed = [word for word, found in zip(words, scores, strict=True) if not best or best[0] not in found]
        return Found([self.drawables[number] for number in best], missed)

    def named(self, word: str) -> list[Drawable]:
        """The drawables that have this word as their name or among their first keywords, the best first."""
        found = self._exact_scores(word)
        close = (number for number in found if found[number] > _EARLY_IN_NAME)
        return [self.drawables[number] for number in sorted(close, key=lambda number: (-found[number], number))]

    def _exact_scores(self, word: str) -> dict[int, float]:
        """Each drawable's score for a word or its singular, by the drawable's number."""
        return self._scores((term, 1 if term == word else _PLURAL) for term in singulars(word))

    def _loose_scores(self, word: str, unfinished: bool) -> dict[int, float]:
        """As `_exact_scores`, but also for participles, misspellings and, if `unfinished`, prefixes."""
        terms = [(term, 1 if term == word else _PLURAL) for term in singulars(word)]
        terms += [(term, _PARTICIPLE) for term in stems(word)]
        terms += [(term, _PREFIX) for term in self._terms if unfinished and term.startswith(word)]
        if (found := self._scores(terms)) or len(word) < 6:
            return found
        alike = [term for term in self._terms if term[0] == word[0]]
        return self._scores((term, _MISSPELT) for term in get_close_matches(word, alike, 2, 0.87))

    def _scores(self, terms: Iterable[tuple[str, float]]) -> dict[int, float]:
        found: dict[int, float] = {}
        for term, share in terms:
            for number, score in self._terms.get(term, {}).items():
                found[number] = max(score * share, found.get(number, 0))
        return found


def _head_noun(text: str, words: list[str]) -> str:
    """The word that a phrase is about: "bridge" in "broken bridge", and "tower" in "tower on a hill"."""
    spoken = text.casefold().split()
    ends = [n for n, word in enumerate(spoken) if n and word in ("on", "in", "with", "at", "by", "from")]
    return (words_of(" ".join(spoken[: ends[0]])) or words)[-1] if ends else words[-1]


@cache
def _terms(drawable: Drawable) -> list[tuple[str, float]]:
    """The terms that find a drawable, each with its score."""
    name = words_of(drawable.name)
    terms: list[tuple[str, float]] = [("".join(name), _NAME)] if name else []
    if drawable.type != "drawing":
        # An id that is only the end of the name says no more than the name does: "station" is not a space station.
        if drawable.type == "pen" or [drawable.id] != name[-1:]:
            terms.append((drawable.id.replace("-", ""), _NAME - (drawable.type != "pen")))
        terms += [(word, _GROUP) for word in words_of(drawable.group)]
    terms += [(word, _EARLY_IN_NAME) for word in name[:-1]] + [(word, _LAST_IN_NAME) for word in name[-1:]]
    for position, keyword in enumerate(drawable.keywords):
        term = keyword if keyword.isalpha() and keyword.isascii() else "".join(words_of(keyword))
        # A campfire is only one kind of fire.
        terms.append((term, max(_FIRST_KEYWORD - 3 * position, _LAST_KEYWORD) - (term in "".join(name))))
    return terms + [(form, score * _PLURAL) for term, score in terms for form in singulars(term) if form != term]


def pens_and_stamps(kind: Kind) -> list[Drawable]:
    """Every pen and stamp, fitted to a kind of map. Pens come first, so that they win a tie with a stamp."""
    other_fit = 0.9 if kind == "stars" else 1
    pens = [
        Drawable("pen", info.pen, info.name, PENS, info.keywords, 1 if info.pen in KINDS[kind].pens else other_fit)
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
    """The Marks that can be copied, the newest first. A single stamp is left out, as it is offered anyway."""
    own = (mark for mark in marks if len(mark.strokes) > 1 or (mark.strokes and mark.strokes[0].pen != "stamp"))
    newest = sorted(own, key=lambda mark: -mark.id)
    return [Drawable("drawing", str(mark.id), mark.name or "A drawing", DRAWINGS) for mark in newest]
