"""Writes the chronicle in Markdown, where nothing that a player typed can become markup."""

import html
import re
from collections.abc import Callable, Iterable

from indelible.export.layout.book import Passage, Statement

# What CommonMark, GitHub or Obsidian would act on anywhere in a line, and at the start of one.
_ACTIVE = re.compile(r"[\\`*_\[\]#|~$^{}]|(?<=%)%|%(?=%)|(?<==)=|=(?==)|:(?=//)")
_LEADING = re.compile(r"^(\d*)([-+=.)])")

# Given a place's number and the words to show, the Markdown that points to it.
Link = Callable[[int, str], str]


def plain(text: str) -> str:
    """Markdown that shows as `text`, on one line."""
    return _ACTIVE.sub(r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))


def block(text: str, prefix: str = "") -> str:
    """As `plain`, keeping its line breaks. Each line after the first begins with `prefix`."""
    lines = (_LEADING.sub(r"\1\\\2", plain(line)) for line in text.splitlines() if line.strip())
    return f"  \n{prefix}".join(lines)


def document(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def passage_parts(passage: Passage, level: int, link: Link) -> list[str]:
    return [
        f"{'#' * level} {plain(passage.heading)}",
        passage.byline and f"*{plain(passage.byline)}*",
        passage.text and f"> {block(passage.text, '> ')}",
        "\n".join(f"- {_said(line, link)}" for line in passage.lines),
    ]


def _said(line: Statement, link: Link) -> str:
    if not line.text:
        return block(line.label, "  ")
    return f"**{plain(line.lead)}** {block(line.text, '  ') if line.link is None else link(line.link, line.text)}"
