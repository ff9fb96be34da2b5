"""Writes Markdown in which nothing that a player typed can become markup."""

import html
import re
from collections.abc import Callable, Iterable

# What CommonMark, GitHub or Obsidian would act on anywhere in a line, and at the start of one.
_ACTIVE = re.compile(r"[\\`*_\[\]#|~$^{}]|(?<=%)%|%(?=%)|(?<==)=|=(?==)|:(?=//)")
_LEADING = re.compile(r"^(\d*)([-+=.)])")
_BLANK_LINE = re.compile(r"\n\s*\n")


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
