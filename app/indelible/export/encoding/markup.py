"""Writes the chronicle in Markdown, where nothing that a player typed can become markup."""

import html
import re
from collections.abc import Callable, Iterable

from indelible.book.chapters import Passage, Statement
from indelible.book.mentions import Mentions, Span, Target

# What CommonMark, GitHub or Obsidian would act on anywhere in a line, and at the start of one.
_ACTIVE = re.compile(r"[\\`*_\[\]#|~$^{}]|(?<=%)%|%(?=%)|(?<==)=|=(?==)|:(?=//)")
_LEADING = re.compile(r"^(\d*)([-+=.)])")
_BLANK_LINE = re.compile(r"\n\s*\n")

# Given what is meant and the words to show, the Markdown that points to it.
Link = Callable[[Target, str], str]


def plain(text: str) -> str:
    """Markdown that shows as `text`, on one line."""
    return escaped(" ".join(text.split()))


def escaped(text: str) -> str:
    """As `plain`, keeping its spaces. The start of each line is left to `block`."""
    return _ACTIVE.sub(r"\\\g<0>", html.escape(text, quote=False))


def block(text: str, prefix: str = "", inline: Callable[[str], str] = plain) -> str:
    """As `plain`, keeping its lines and paragraphs. Each line after the first begins with `prefix`."""
    paragraphs = (
        f"  \n{prefix}".join(_LEADING.sub(r"\1\\\2", inline(line)) for line in paragraph.splitlines() if line.strip())
        for paragraph in _BLANK_LINE.split(text)
    )
    return f"\n{prefix.rstrip()}\n{prefix}".join(filter(None, paragraphs))


def document(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


class Prose:
    """`place` writes a name that the rules supplied, and `mention` one that was found in typed words."""

    def __init__(self, mentions: Mentions, place: Link, mention: Link) -> None:
        self._mentions, self._place, self._mention = mentions, place, mention

    def passage(self, passage: Passage, level: int) -> list[str]:
        """What was drawn and said comes first, and the card last."""
        card = f"*{plain(passage.byline)}*" + f"  \n> {block(passage.text, '> ')}" * bool(passage.text)
        heading = f"{'#' * level} {plain(passage.heading)}"
        return [heading, *map(self.statement, passage.lines), passage.byline and f"> {card}"]

    def statement(self, line: Statement) -> str:
        if not line.text:
            return block(line.label)
        if line.link is not None:
            words = _LEADING.sub(r"\1\\\2", self._place(Target("place", line.link), line.text))
        else:
            words = self.typed(line.text) if line.kind == "said" else block(line.text)
        if line.kind == "change":
            return f"{words}."
        return f"**{plain(line.lead)}** {words}" if line.lead.strip() else words

    def typed(self, text: str) -> str:
        return block(text, inline=self._linked)

    def _linked(self, line: str) -> str:
        written = ""
        for span in self._mentions.split(" ".join(line.split())):
            # An exclamation mark just before a link would embed the note.
            written = f"{written[:-1]}\\!" if span.target and written.endswith("!") else written
            written += self._span(span)
        return written

    def _span(self, span: Span) -> str:
        return self._mention(span.target, span.text) if span.target else escaped(span.text)
