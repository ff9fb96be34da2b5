"""Just enough English for a search to match "wolves" with "wolf" and "burning" with "burn"."""

import re

from indelible.world.words import folded

_IRREGULAR = {
    "children": "child", "people": "person", "folk": "person", "geese": "goose", "mice": "mouse", "lice": "louse",
    "oxen": "ox", "feet": "foot", "teeth": "tooth", "dice": "die", "cattle": "cow", "cacti": "cactus",
    "fungi": "fungus", "octopi": "octopus", "nebulae": "nebula", "antennae": "antenna", "larvae": "larva",
    "oases": "oasis", "vortices": "vortex", "bacteria": "bacterium", "automata": "automaton", "colossi": "colossus",
}  # fmt: skip
_PLURAL_ENDINGS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("s", ""))
_TAKES_ES = ("ses", "xes", "zes", "ches", "shes", "oes")
_SMALL_WORDS = frozenset({
    "a", "an", "the", "of", "and", "or", "in", "on", "at", "to", "for", "with", "from", "by", "some", "our", "their",
    "its", "his", "her", "is", "are", "that", "s",
})  # fmt: skip


def words_of(text: str) -> list[str]:
    """A text's words, without case, accents, or small words such as "the" unless it has no others."""
    words = re.findall(r"\w+", text.lower() if text.isascii() else folded(text))
    return [word for word in words if word not in _SMALL_WORDS] or words


def singulars(word: str) -> set[str]:
    """The word itself, and everything that it could be the plural of."""
    found = {word, _IRREGULAR.get(word, word)}
    if len(word) > 3 and word.endswith(("s", "men")) and not word.endswith("ss"):
        found |= {word.removesuffix(ending) + stem for ending, stem in _PLURAL_ENDINGS if word.endswith(ending)}
        found |= {word[:-2]} if word.endswith(_TAKES_ES) else set()
    return found


def stems(word: str) -> set[str]:
    """The verbs that a word ending in "ing" or "ed" could come from."""
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or len(stem) < 3:
        return set()
    return {stem, f"{stem}e"} | ({stem[:-1]} if stem[-1] == stem[-2] else set())
