"""What a name says that a shape is. Its head noun decides: Mountain Road is a road, and River Cottage is no river."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from indelible.bundled import resource
from indelible.drawing.dressing.dressing import Dressing, by_key, stamp_dressing
from indelible.drawing.dressing.shapes import Form
from indelible.drawing.english import singulars
from indelible.drawing.search import Drawable, Search, pens_and_stamps
from indelible.drawing.stamps import GROUPS
from indelible.drawing.suggestions import is_doubtful, is_named
from indelible.world.marks import Kind
from indelible.world.words import folded

# A word needs this many letters before a telling ending.
_LEAST_STEM = 3
_LIVING = {GROUPS[group] for group in ("people", "animals", "creatures")}
_BUILT = {GROUPS[group].split(" and ")[0] for group in ("settlements", "districts", "buildings")}


class _Sense(msgspec.Struct, frozen=True):
    words: str = ""
    leading: str = ""
    endings: str = ""
    on: str = ""
    beside: str = ""
    line: str = ""
    loop: str = ""
    click: str = ""


class _WordFile(msgspec.Struct):
    links: str
    qualifiers: str
    collectives: str
    lookalikes: str
    figurative: str
    instead: dict[Kind, dict[str, str]]
    sense: list[_Sense]


class _Vocabulary(NamedTuple):
    """The senses of each word on one kind of map, the likeliest first."""

    words: dict[str, list[_Sense]]
    leading: dict[str, list[_Sense]]
    endings: dict[str, list[_Sense]]
    stamps: Search


@cache
def _word_file() -> _WordFile:
    return msgspec.toml.decode(resource("words", "places.toml").read_bytes(), type=_WordFile)


@cache
def _vocabulary(kind: Kind) -> _Vocabulary:
    stamps = Search(each for each in pens_and_stamps(kind) if each.type == "stamp")
    found = _Vocabulary(defaultdict(list), defaultdict(list), defaultdict(list), stamps)
    for sense in _word_file().sense:
        if not sense.on or kind in sense.on.split():
            for index, words in zip(found[:3], (sense.words, sense.leading, sense.endings), strict=True):
                for word in words.split():
                    index[word].append(sense)
    return found


def stamp_search(kind: Kind) -> Search:
    return _vocabulary(kind).stamps


@lru_cache(256)
def told_by(name: str, form: Form, kind: Kind) -> Dressing | None:
    """The dressing that a name asks for, if it leaves no doubt. For a doodle, that is a stamp to offer."""
    if not (words := _head_phrase(name)):
        return None
    every = frozenset(_words_in(folded(name)))
    if form in ("click", "doodle"):
        stamp = next(_stamps(words, every, kind), None)
        return stamp_dressing(stamp) if stamp else None
    senses = _senses(words, every, kind)
    key = next(filter(None, (sense.line if form == "line" else sense.loop for sense in senses)), "")
    key = _word_file().instead[kind].get(key, key)
    return by_key(key) if key else None


@lru_cache(16)
def creature_in(name: str, kind: Kind) -> Dressing | None:
    """The stamp of the first living thing that a name mentions."""
    stamps, words = _vocabulary(kind).stamps, (word.partition("'")[0] for word in _words_in(folded(name)))
    named = (each for word in words for each in stamps.named(word) if each.group in _LIVING and is_named(each, word))
    return next((stamp_dressing(each.id) for each in named), None)


def subject_of(card: str) -> str:
    """What a card says to mark: "boundary stone" of "Mark a boundary stone, moved by night"."""
    asked = re.search(r"\bMark (?:an?|the|their|its|two|three) ([^.,;:?!]+)", card)
    words = _head_phrase(asked[1]) if asked else []
    # A participle or a clause begins to describe it: "a border ruled across the map", "the line a ruler draws".
    words = re.split(r" (?:(?:a|that|who|whose|\w{3,}ed)\b|\w{4,}ing )", " ".join(words))[0].split()
    return "" if set(words[-1:]) & set(_word_file().figurative.split()) else " ".join(words)


def is_a_place_word(word: str, kind: Kind) -> bool:
    return bool(singulars(word) & _vocabulary(kind).words.keys())


def has_a_place_word(name: str, kind: Kind) -> bool:
    return any(is_a_place_word(word, kind) or word in _vocabulary(kind).leading for word in _head_phrase(name))


def already_describes(name: str, stamp: str, kind: Kind) -> bool:
    """Whether a name's head suits a stamp as well as any other: a watermill is still one when it is Clack Mill."""
    head = head_of(name)
    matches = _vocabulary(kind).stamps.named(head)
    return any(each.id == stamp for each in matches) and not any(is_named(each, head) for each in matches)


def head_of(name: str) -> str:
    return "".join(_head_phrase(name)[-1:])


def is_plural(name: str) -> bool:
    return len(singulars(head := head_of(name))) > 1 or head == "archipelago"


def _words_in(text: str) -> list[str]:
    """A possessive is kept whole, so that it is never taken for the head."""
    return [word for word in re.findall(r"[^\W_]+(?:'\w*)?", text) if word not in ("the", "an")]


def _head_phrase(name: str) -> list[str]:
    """The words of a name up to its head: "old mill" of "The Old Mill on the Hill"."""
    known = _word_file()
    first_part = re.split(r"[,(:;]|\s[-–—]\s", folded(name))[0]
    words = _words_in(first_part)
    links = [n for n, word in enumerate(words) if n and word in known.links.split()]
    if links and words[links[0]] == "of" and words[links[0] - 1] in known.collectives.split():
        words = words[links[0] + 1 :] or words
    elif links:
        words = words[: links[0]]
    return words


def _senses(words: list[str], every: frozenset[str], kind: Kind) -> list[_Sense]:
    """The senses of the word that decides, among the `words` of a head phrase. `every` has all the name's words."""
    vocabulary, known = _vocabulary(kind), _word_file()
    head = words[-1]
    # As it is written comes first, since "towers" are not several of "tower".
    forms = [head, *sorted(singulars(head) - {head})]
    listed = [sense for form in forms for sense in vocabulary.words.get(form, ())]
    if senses := [each for each in listed if every & set(each.beside.split())] + [e for e in listed if not e.beside]:
        return senses
    if _is_qualifier(words):
        return _senses(words[:-1], every, kind)
    if any(each.group in _BUILT and is_named(each, head) for each in vocabulary.stamps.named(head)):
        return []
    if len(words) > 1 and words[0] in vocabulary.leading:
        return vocabulary.leading[words[0]]
    if set(forms) & set(known.lookalikes.split()):
        return []
    endings = (form[start:] for form in forms for start in range(_LEAST_STEM, len(form)))
    return next((vocabulary.endings[ending] for ending in endings if ending in vocabulary.endings), [])


def _is_qualifier(words: list[str]) -> bool:
    return len(words) > 1 and (words[-1][0].isdigit() or words[-1] in _word_file().qualifiers.split())


def _stamps(words: list[str], every: frozenset[str], kind: Kind) -> Iterator[str]:
    """The ids of the stamps that the words name, the surest first."""
    vocabulary, head = _vocabulary(kind), words[-1]

    def matches(word: str) -> list[Drawable]:
        return vocabulary.stamps.named(word)

    for first in range(max(len(words) - 3, 0), len(words) - 1):
        phrase = "".join(words[first:])
        yield from (each.id for each in matches(phrase) if is_named(each, phrase))
    if len(words) > 1 and words[-2] not in ("old", "new"):
        # A frozen world is both.
        yield from (each.id for each in matches(head) if each in matches(words[-2]) and each.fit == 1)
    listed = is_a_place_word(head, kind)
    if _is_qualifier(words) and not listed:
        yield from _stamps(words[:-1], every, kind)
        return
    by_sense = [sense.click for sense in _senses(words, every, kind) if sense.click]
    by_name = [each.id for each in matches(head) if is_named(each, head)]
    by_keyword = [] if is_doubtful(head) else [each.id for each in matches(head)]
    # An ending is the weakest sign: a windmill is no village, though Mount Hope is a mountain.
    outranks = listed or (len(words) > 1 and words[0] in vocabulary.leading)
    yield from (*by_sense, *by_name, *by_keyword) if outranks else (*by_name, *by_keyword, *by_sense)
    if len(words) > 2 and words[-2] in vocabulary.leading:
        # The head is only its own name, as in Ice Planet Korr.
        yield from _stamps(words[:-1], every, kind)
