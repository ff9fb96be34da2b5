"""Ranks the dressings of a shape whose name says nothing, by its form, its setting and the card."""

from functools import cache

import msgspec

from indelible.bundled import resource
from indelible.drawing.dressing.dressing import Dressing, by_key, stamp_dressing
from indelible.drawing.dressing.names import stamp_search, told_by
from indelible.drawing.dressing.setting import Setting, Sign
from indelible.drawing.dressing.shapes import Form
from indelible.drawing.suggestions import nouns, suggestions
from indelible.world.marks import Kind
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke

Weights = dict[str, float]

# What a dressing gains if the card mentions it, and loses if the map has one already, since tables like something new.
_ON_THE_CARD, _USED = 1.5, 1.0
# Only so many of a card's stamps, and of a name's, come before the usual ones.
_MOST_FROM_THE_CARD, _MOST_FROM_THE_NAME = 2, 3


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
    if form in ("click", "doodle"):
        mentioned = [each.id for each in suggestions(stamps_by_word, card)]
        usual = (likely.stamps["afloat"].split() if "afloat" in signs else []) + likely.stamps[kind].split()
        stamps = [*mentioned[:_MOST_FROM_THE_CARD], *usual, *mentioned]
        return list(map(stamp_dressing, dict.fromkeys(stamps)))
    on_card = {told_by(noun, form, kind) for noun in nouns(card)}
    weights: Weights = getattr(likely, kind)[form]

    def weight(key: str) -> float:
        evidence = sum(likely.signs[form].get(sign, {}).get(key, 0) for sign in sorted(signs))
        dressing = by_key(key)
        return weights[key] + evidence + _ON_THE_CARD * (dressing in on_card) - _USED * setting.has(dressing.pen)

    return list(map(by_key, sorted(weights, key=weight, reverse=True)))


def hinted_by(name: str, form: Form, kind: Kind) -> list[Dressing]:
    """What a name asks for, and then the stamps that it only suggests."""
    if not name:
        return []
    told = [told_by(name, form, kind), told_by(name, "click", kind)]
    if form in ("click", "doodle"):
        told += [stamp_dressing(each.id) for each in stamp_search(kind).find(name).matches[:_MOST_FROM_THE_NAME]]
    elif told[0]:
        told.pop()
    return list(dict.fromkeys(filter(None, told)))
