"""Finds the names of places and people in what players typed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from indelible.world.words import folded, one_line

# Thai, Lao, Japanese and Chinese put no spaces between words, so a name may begin at any of their letters.
# Korean has spaces, but a particle joins the name before it.
_HANGUL = "\uac00-\ud7a3"
_UNSPACED = f"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff{_HANGUL}"
_PARTICLES = """은 는 이 가 을 를 의 에 와 과 도 만 로 으로 께 한테 부터 까지
보다 처럼 마다 랑 라 야 아 여 였 입 인 님 들 나 조차 마저"""
# Patterns with these ranges are slow to compile, so that waits until they are used.
_WITHIN_KOREAN = f"(?<=[{_HANGUL}])[{_HANGUL}]"
_PARTICLE = re.compile("|".join(_PARTICLES.split()))
# A letter of any other script, with the accents and the Indic vowel signs that `\w` leaves out.
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_WORD = rf"{_LETTER}+|\S"
_WITHIN_WORD = rf"(?<={_LETTER}){_LETTER}"
_BRACKETS = re.compile(r"\[\[([^\[\]\n]+)]]")


class Target(NamedTuple):
    kind: Literal["place", "figure"]
    id: int


class Span(NamedTuple):
    text: str
    target: Target | None = None


class _Spelling(NamedTuple):
    text: str
    target: Target
    any_case: bool


class Mentions:
    """A name of one word must match in case too, so that a place called Well does not claim "all is well"."""

    def __init__(self, names: Iterable[tuple[str, Target]]) -> None:
        """Where two share a name, the first has it."""
        self._by_name: dict[str, Target] = {}
        # By their small letters; and by first word, the lengths at which a name may end.
        self._spellings: defaultdict[str, list[_Spelling]] = defaultdict(list)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        shortened = []
        for name, target in names:
            self._add(name, target, any_case=" " in name)
            if name[:4].lower() == "the ":
                shortened.append((name[4:], target))
        for name, target in shortened:
            self._add(name, target, any_case=False)

    def split(self, text: str) -> list[Span]:
        """All of `text` in order, but for the brackets of each `[[name]]` that names something."""
        spans, done, position, even = [], 0, 0, _even(text)
        while word := re.compile(_WORD).search(even, position):
            start, position = word.span()
            if found := self._named_at(even, start, word[0]):
                position = start + len(found.text)
                span = Span(text[start:position], found.target)
            elif brackets := _BRACKETS.match(text, start):
                position = brackets.end()
                span = Span(brackets[1].strip(), self._by_name.get(folded(one_line(brackets[1]))))
            else:
                continue
            if span.target:
                spans += [Span(text[done:start]), span]
                done = position
        return [span for span in (*spans, Span(text[done:])) if span.text]

    def _add(self, name: str, target: Target, any_case: bool) -> None:
        self._by_name.setdefault(folded(name), target)
        name = _even(name)
        # "A" or "?" would be found everywhere.
        if len(name) > 1 and any(map(str.isalpha, name)) and (first := re.match(_WORD, name)):
            self._spellings[name.lower()].append(_Spelling(name, target, any_case))
            self._lengths[first[0].lower()].add(len(name))

    def _named_at(self, text: str, start: int, word: str) -> _Spelling | None:
        """The longest name that begins here."""
        for length in sorted(self._lengths.get(word.lower(), ()), reverse=True):
            typed = text[start : start + length]
            for spelling in self._spellings.get(typed.lower(), ()):
                same = len(spelling.text) == length and (spelling.any_case or typed == spelling.text)
                if same and _stands_alone(text, start, start + length):
                    return spelling
        return None


def _stands_alone(text: str, start: int, end: int) -> bool:
    within_word, within_korean = re.compile(_WITHIN_WORD).match, re.compile(_WITHIN_KOREAN).match
    runs_on = within_word(text, end) or (within_korean(text, end) and not _PARTICLE.match(text, end))
    return not runs_on and not within_korean(text, start)


def _even(text: str) -> str:
    return text.replace("’", "'")
