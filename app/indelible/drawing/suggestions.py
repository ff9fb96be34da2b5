"""Suggests pens and stamps for the words on a card. Nobody asked for them, so a doubtful one is left out."""

import re
from collections.abc import Iterator

from indelible.drawing.english import singulars, words_of
from indelible.drawing.search import PLAIN, Drawable, Search
from indelible.world.words import folded


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words about the game itself.
_GAME_WORDS = _words("""
    abundance action age answer card day dice die discussion dot draw end hand land line map mark name person place
    player project question running scarcity start story table thing time turn way week work world year
""")
# In a story these are mostly verbs, though a stamp answers to each.
_VERBS = _words("""
    bear bearing beat blow build call can care catch charge circle claim clearing close collapse count cross cut deal
    drain dries drift drop fall fill float guide halt hanging hatch keep leave left lift link looking lure march mend
    notice paint pass pick play point present print remain rest saving saw score seal serve shed sinking sow spell spoke
    step stick stop summons swallow sweep swell talk tear travel waiting wash washing watch wonder
""")
# These only describe something else.
_ADJECTIVES = _words("""
    abandoned ancient bare barren born broken common current destroyed down dry dying empty fair fallen flat forbidden
    frozen full good green here hidden hollow hot locked lucky new old patient poor precious rich ringed royal sealed
    secret slow small sweet twin well wild
""")
# These mostly mean something other than the stamp that answers to them, or nothing that can be drawn.
_OTHER_SENSES = _words("""
    ash bait bench blessing box burrow cell ceremony chalk chance channel chimney chore colony crack craft creature date
    delivery departure destroyer direction district doubt edge fortune founder frame gallery game gap glass heap heat
    heaven hinge holiday honour hope hour idea kindness knowledge labour light luxury mine night office officer pack
    pair panel part passage pen pile pipe platform pole post power pride promise protection quarter range rig root sand
    seat shade sight sign sleeper spot spring staff stage stake station string toast toll tradition traffic triumph
    vault vessel waste weight witness
""")
_IGNORED = _GAME_WORDS | _VERBS | _ADJECTIVES | _OTHER_SENSES
# The search's best match for these is too particular: a visitor is seldom an alien.
_OVERRIDES = {
    "banner": "flag", "boundary": "fence", "building": "house", "court": "palace", "dinner": "plate", "engine": "gears",
    "entrance": "gate", "explorer": "traveller", "faith": "shrine", "gathering": "crowd", "guardian": "guard",
    "hearth": "campfire", "hoard": "treasure", "ice": "icicles", "kitchen": "stove", "lamp": "lantern",
    "prayer": "shrine", "raider": "soldier", "route": "road", "shelter": "hut", "stone": "rocks", "store": "granary",
    "visitor": "stranger", "worship": "shrine",
}  # fmt: skip
# The least `fit` of something that belongs on the map.
LEAST_FIT = 0.9

# The word after one of these is a verb: "we fish", "who guards".
_BEFORE_VERB = _words("""
    we they he she who nobody everyone everybody someone never not cannot will would must may might could should shall
""")
# A sentence whose second word is one of these begins with an order: "Ring it with defences".
_AFTER_ORDER = _words("a an the it its them their our one two three every each off in out")


def suggestions(search: Search, text: str) -> list[Drawable]:
    """A pen or stamp for each noun in the text, in order. Matches by name come before matches by keyword."""
    found: list[tuple[bool, Drawable]] = []
    for noun in nouns(text):
        fitting = (each for each in search.named(noun) if _fits(each, noun))
        if best := next(fitting, None):
            found.append((not is_named(best, noun), best))
    return list(dict.fromkeys(drawable for _, drawable in sorted(found, key=lambda each: each[0])))


def nouns(text: str) -> Iterator[str]:
    """The words of a text that are probably things to draw."""
    for sentence in re.split(r"[.?!:;]", text):
        words = re.findall(r"\w+", folded(sentence))
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            verb = before in _BEFORE_VERB or (not before and after in _AFTER_ORDER)
            if len(word) > 2 and not verb and not is_doubtful(word):
                yield next((_OVERRIDES[form] for form in singulars(word) if form in _OVERRIDES), word)


def is_doubtful(word: str) -> bool:
    """Whether a word mostly means something other than the stamp that has it as a keyword."""
    return bool(singulars(word) & _IGNORED)


def is_named(drawable: Drawable, noun: str) -> bool:
    return bool(singulars(noun) & singulars("".join(words_of(drawable.name))))


def _fits(drawable: Drawable, noun: str) -> bool:
    """Whether to suggest a match. One that is out of place on this kind of map must match by name, not keyword."""
    return drawable not in PLAIN and (drawable.fit >= LEAST_FIT or is_named(drawable, noun))
