"""Plain text and Markdown as a run of lines, each with what its layout says about it."""

import re
from typing import NamedTuple

from indelible.cards.reading.headers import NAMING, WORDING, Header, Role, header_of
from indelible.cards.reading.labels import known_verb, label_of
from indelible.cards.reading.wording import BULLET, ends_sentence, is_or, plain

_RULE = re.compile(r"[-=_*~#—─ ]{3,}")
_HEADING = re.compile(r"#{1,6}(?!\d)\s*(.*)|(?:\*\*|__)([^*_]+)(?:\*\*|__):?|=+ ?([^=]+)=+|\[([^\[\]]+)\]")
_KEYED = re.compile(r"([\w #]{1,30}?) ?[:=](?: (.*)|$)")


class Line(NamedTuple):
    number: int
    # Without its bullet or key.
    text: str
    bullet: str = ""
    indent: int = 0
    heading: bool = False
    after_gap: bool = False
    # The "Prompt" of "Prompt: Mark a well."
    key: Header | None = None

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def whole(self) -> str:
        """With its bullet, if that is a number or a letter, which might be a rank."""
        return f"{self.bullet} {self.text}" if self.bullet[:-1].strip("(").isalnum() else self.text


def lines_of(numbered: list[tuple[int, str]]) -> list[Line]:
    lines: list[Line] = []
    gap = True
    for number, raw in numbered:
        words = raw.strip().lstrip("> ")
        if not words or _RULE.fullmatch(words):
            if words and lines and not gap and words[0] == "=":
                lines[-1] = lines[-1]._replace(heading=True)
            gap = True
            continue
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        for part in _parsed(words):
            lines.append(part._replace(number=number, indent=indent, after_gap=gap))
            gap = False
    return lines


def _parsed(words: str) -> list[Line]:
    """One line of the file, which is several if it holds an HTML break."""
    bullet = "" if is_or(words) or not (found := BULLET.match(words)) else found[0]
    words = words.removeprefix(bullet)
    heading = words.startswith("#")
    if marked := _HEADING.fullmatch(words):
        words = next(filter(None, marked.groups()), "").rstrip("# ")
        # A sentence in bold is only emphasis.
        heading = heading or (len(words) < 30 and not ends_sentence(words))
    # Bold type or a tab sets a label apart from its text as well as a colon does.
    words = re.sub(r"^\*\*([^*:.]{1,30})\*\* (?=[A-Z\"“])|^([^\t]{1,30})\t+", _set_apart, words)
    first, *rest = plain(words).split("\n")
    keyed = _KEYED.fullmatch(first)
    key = _key(keyed[1]) if keyed else _key(first) if heading else None
    if key and (keyed or key.role in WORDING):
        line = Line(0, _unquoted(keyed[2] or "") if keyed else "", bullet.strip(), key=key)
    else:
        line = Line(0, first, bullet.strip(), heading=bool(marked) and heading and not is_or(first))
    return [each for each in (line, *(Line(0, text) for text in rest)) if each.text or each.key]


def _key(words: str) -> Header | None:
    """Q, A and Spring 2 could head a column, but on a line they name a card."""
    header = header_of(words)
    return (
        header if header.role in (*NAMING, *WORDING, Role.TAGS) and not label_of(words) and not is_or(words) else None
    )


def _set_apart(found: re.Match[str]) -> str:
    words = found[1] or found[2]
    return f"{words.rstrip(':')}: " if label_of(words) or known_verb(words) else found[0]


def _unquoted(words: str) -> str:
    wrapped = len(words) > 1 and words[0] == words[-1] and words[0] in "\"'"
    return words[1:-1].replace('\\"', '"') if wrapped and words[0] not in words[1:-1].replace('\\"', "") else words
