"""How our own spreadsheets spell effects, so that they can be read, edited and imported again."""

from collections.abc import Iterator
from functools import cache

import msgspec
from msgspec.structs import replace

from indelible.cards.effects import RULE_WORDS, Effect, Effects, describe
from indelible.refusal import Refusal

BOOKLET_TEXT = "(read it from the booklet)"
NO_EFFECT = "No effect"
_OTHERWISE = "Otherwise: "


def effects_as_text(effects: tuple[Effect, ...] | None) -> str:
    """One effect to a line, with its fallbacks on the lines after it. Empty if none has been picked."""
    if effects is None:
        return ""
    lines = []
    for effect in effects:
        lines += [_line(replace(effect, otherwise=())), *(_OTHERWISE + _line(each) for each in effect.otherwise)]
    return "\n".join(lines) or NO_EFFECT


def effects_from(text: str) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    try:
        for line in filter(None, map(str.strip, text.split("\n"))):
            if effects and line.casefold().startswith(_OTHERWISE.casefold()):
                fallback = _effect(line[len(_OTHERWISE) :])
                effects[-1] = replace(effects[-1], otherwise=(*effects[-1].otherwise, fallback))
            elif line.casefold() != NO_EFFECT.casefold():
                effects.append(_effect(line))
        checked: tuple[Effect, ...] = msgspec.json.decode(msgspec.json.encode(effects), type=Effects)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise Refusal(f"has effects that cannot be read: “{' '.join(text.split())[:60]}”.") from error
    return checked


def _line(effect: Effect) -> str:
    """In words, unless words would lose something."""
    words = describe(effect)
    exact = "\n" not in words and _worded(words.strip()) == effect
    return words if exact else msgspec.json.encode(effect).decode()


def _effect(line: str) -> Effect:
    return _worded(line) or msgspec.json.decode(line, type=Effect)


def _worded(line: str) -> Effect | None:
    words, _, name = line.partition(": ")
    effect = _by_words().get(words.casefold())
    return effect and replace(effect, name=name)


@cache
def _by_words() -> dict[str, Effect]:
    return {describe(effect).casefold(): effect for effect in _every_effect()}


def _every_effect() -> Iterator[Effect]:
    yield from (Effect(kind) for kind in RULE_WORDS if kind != "dice")
    yield from (Effect("start", weeks=weeks) for weeks in range(2, 7))
    yield from (Effect("fail", "all-but-one"), Effect("fail", "any"))
    for weeks in (*range(-12, 0), *range(1, 13)):
        yield from (Effect("dice", "one", weeks), Effect("dice", "all", weeks))
    for remove in (False, True):
        yield from (Effect("resource", remove=remove), Effect("resource", pool="abundance", remove=remove))
    yield from (
        Effect("grant", action="discover"),
        Effect("grant", action="discuss"),
        Effect("grant", action="project"),
    )
    yield from (Effect("discard", count=count) for count in range(2, 13))
