"""Ranks the dressings of a shape whose name says nothing, by its form, its setting and the card."""

from functools import cache

import msgspec
from msgspec.structs import replace

from indelible.bundled import resource
from indelible.drawing.dressing.dressing import Dressing, by_key, label_of, stamp_dressing
from indelible.drawing.dressing.names import creature_in, head_of, is_a_place_word, is_plural, stamp_search, told_by
from indelible.drawing.dressing.setting import Setting, Sign
from indelible.drawing.dressing.shapes import Form
from indelible.drawing.suggestions import LEAST_FIT, is_doubtful, nouns, suggestions
from indelible.world.marks import Kind
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke

Weights = dict[str, float]

# What a dressing gains if the card mentions it, and loses if the map has one already, since tables like something new.
_ON_THE_CARD, _USED = 3.0, 1.0
_SCRIBBLED = ("ridge", "hills", "forest", "marsh")
# A shorter word is not taken for a misspelling, or for the start of another.
_LEAST_MISSPELT = 6
# Only so many of a card's stamps, and of a name's, come before the usual ones.
_MOST_FROM_THE_CARD, _MOST_FROM_THE_NAME = 2, 3
# A small loop gets so many stamps, after so many pens: fewer if it is tiny.
_MOST_FOR_A_LOOP, _FIRST_ROW, _BEFORE_A_BUILDING = 3, 5, 2


class _Likely(msgspec.Struct):
    world: dict[Form, Weights]
    village: dict[Form, Weights]
    city: dict[Form, Weights]
    stars: dict[Form, Weights]
    signs: dict[Form, dict[Sign, Weights]]
    stamps: dict[str, str]


@cache
def _likely() -> _Likely:
    return msgspec.toml.decode(resource("words", "likely.toml").read_bytes(), type=_Likely)


def ranked(stroke: Stroke, form: Form, scene: Scene, card: str = "") -> list[Dressing]:
    """Every dressing that suits a shape that was drawn on this scene, the likeliest first. Call it on the worker."""
    likely, kind, setting = _likely(), scene.kind, Setting(scene)
    # Loading the words here spares the window that, when the first letter is typed.
    signs, stamps_by_word = setting.signs(stroke, form), stamp_search(kind)
    places = (told_by(noun, "click", kind) for noun in nouns(card) if is_a_place_word(noun, kind))
    mentioned = [each.stamp for each in places if each]
    mentioned += [each.id for each in suggestions(stamps_by_word, card) if each.fit >= LEAST_FIT]
    usual = (likely.stamps["afloat"].split() if "afloat" in signs else []) + likely.stamps[kind].split()
    stamps = list(map(stamp_dressing, dict.fromkeys([*mentioned[:_MOST_FROM_THE_CARD], *usual, *mentioned])))
    if form in ("click", "doodle"):
        return stamps
    on_card = {told_by(noun, form, kind) for noun in nouns(card)}
    weights: Weights = getattr(likely, kind)[form]

    def weight(key: str) -> float:
        evidence = sum(likely.signs[form].get(sign, {}).get(key, 0) for sign in sorted(signs))
        dressing = by_key(key)
        return weights[key] + evidence + _ON_THE_CARD * (dressing in on_card) - _USED * setting.has(dressing)

    pens = list(map(by_key, sorted(weights, key=weight, reverse=True)))
    if form != "loop" or "small" not in signs:
        return pens
    # A small loop may well be the outline of a building.
    taken = {label_of(pen, kind, loop=True) for pen in pens}
    outlines = [stamp for stamp in stamps if label_of(stamp, kind, loop=True) not in taken][:_MOST_FOR_A_LOOP]
    # Among the stars it is as likely to be a sun or a planet as anything else.
    first = _BEFORE_A_BUILDING if "tiny" in signs or kind == "stars" else _FIRST_ROW - bool(mentioned)
    return [*pens[:first], *outlines, *pens[first:]]


def hinted_by(name: str, form: Form, kind: Kind) -> list[Dressing]:
    """What a name asks for, and then the stamps that it only suggests."""
    if not name:
        return []
    told, stamp, head = told_by(name, form, kind), told_by(name, "click", kind), head_of(name)
    found = [stamp, creature_in(name, kind)]
    if told and form in ("line", "loop"):
        # A fire may be a burnt area, or one small thing.
        found = [told, stamp if told.pen == "ruin" else None]
    elif form in ("line", "loop"):
        found.insert(0, replace(stamp, several=head.capitalize()) if stamp and is_plural(name) else None)
    elif form == "doodle" and (scenery := told_by(name, "line", kind)) and scenery.pen in _SCRIBBLED:
        # Sketched peaks and scribbled trees can be real ones.
        found.insert(0, scenery)
    elif not is_doubtful(head):
        search = stamp_search(kind)
        near = search.find(head).matches if len(head) >= _LEAST_MISSPELT else search.named(head)
        found += [stamp_dressing(each.id) for each in near[:_MOST_FROM_THE_NAME] if each.fit >= LEAST_FIT]
    return list(dict.fromkeys(filter(None, found)))[:_MOST_FROM_THE_NAME]
