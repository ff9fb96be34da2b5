"""The Markdown of each file in a vault, with its properties and its links."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from urllib.parse import quote

import yaml

from indelible.book.mentions import Mentions, Target
from indelible.export.encoding.markup import block, document, escaped, plain
from indelible.export.wiki.notes import INDEX, Link, Paragraph, Part, Properties, Words
from indelible.export.wiki.vault import NoteFile, Share, Vault

# Where a name starts and ends in some text, and the file that it leads to.
_Mention = tuple[int, int, NoteFile | None]


class NoteText:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        # By map, the names in the files that it has no share in. A target's id is the file's position.
        self._elsewhere = {each.key: Mentions(self._names_not_on(each.key)) for each in vault.maps}

    def of(self, file: NoteFile) -> str:
        first, *others = file.shares
        told = self._paragraphs(first.note.body, first, file)
        parts = [_properties(file), f"# {first.note.heading}", self._other_maps(first, file), *_with_lists(told)]
        for share in others:
            fresh = self._paragraphs([each for each in share.note.body if not each.inherited], share, file)
            if fresh := [each for each in fresh if each not in told]:
                index = self._part(Link(INDEX, share.map.title), share, file)
                parts += [f"## On the map of {index}", *_with_lists(fresh)]
        footer = self._parts(first.note.footer, first, file)
        return document([*parts, *["---", footer] * bool(footer)])

    def _names_not_on(self, key: str) -> Iterator[tuple[str, Target]]:
        for number, file in enumerate(self._vault.files):
            if all(share.map.key != key for share in file.shares):
                origins = (share.note.origin for share in file.shares if share.note.origin)
                yield from ((name, Target("place", number)) for origin in origins for name in origin.names)

    def _other_maps(self, share: Share, file: NoteFile) -> str:
        """A map's index links to the others' indexes, and its present to theirs."""
        files = self._vault.file_of
        links = [
            _link(file, files.get((each.key, share.note.id)) or files.get((each.key, INDEX)), each.title)
            for each in self._vault.maps
            if each is not share.map and not file.folder
        ]
        return f"**Other maps:** {' · '.join(links)}" if links else ""

    def _paragraphs(self, paragraphs: list[Paragraph], share: Share, file: NoteFile) -> list[str]:
        return ["- " * each.item + self._parts(each.parts, share, file) for each in paragraphs]

    def _parts(self, parts: list[Part], share: Share, file: NoteFile) -> str:
        return "".join(self._part(part, share, file) for part in parts)

    def _part(self, part: Part, share: Share, file: NoteFile) -> str:
        if isinstance(part, Link):
            return _link(file, self._vault.file_of.get((share.map.key, part.note)), part.words, part.heading)
        return part if isinstance(part, str) else self._words(part, share.map.key, file)

    def _words(self, words: Words, key: str, file: NoteFile) -> str:
        pieces = [span if isinstance(span, str) else span.words for span in words.spans]
        text = "".join(pieces)
        mentions = [
            (end - len(span.words), end, self._vault.file_of.get((key, span.note)))
            for span, end in zip(words.spans, accumulate(map(len, pieces)), strict=True)
            if isinstance(span, Link)
        ]
        if words.typed and len(self._vault.maps) > 1:
            mentions = _longest([*mentions, *self._mentions_elsewhere(text, key)])
        written, done = "", 0
        for start, end, target in mentions:
            if target and target is not file:
                # An exclamation mark just before a link would embed the note.
                written += re.sub(r"!\Z", r"\\!", escaped(text[done:start])) + _link(file, target, text[start:end])
                done = end
        return block(written + escaped(text[done:]), inline=lambda line: " ".join(line.split()))

    def _mentions_elsewhere(self, text: str, key: str) -> Iterator[_Mention]:
        end = 0
        for span in self._elsewhere[key].split(text):
            start = text.index(span.text, end)
            end = start + len(span.text)
            if span.target:
                yield start, end, self._vault.files[span.target.id]


def _longest(mentions: list[_Mention]) -> list[_Mention]:
    """In the order of the text. Of two that overlap the longer stays, or else the one that was given first."""
    kept: list[_Mention] = []
    for start, end, file in sorted(mentions, key=lambda mention: mention[0] - mention[1]):
        if all(end <= other[0] or other[1] <= start for other in kept):
            kept.append((start, end, file))
    return sorted(kept, key=lambda mention: mention[0])


def _link(source: NoteFile, target: NoteFile | None, words: str, heading: str = "") -> str:
    """A wiki link has no way to escape its words, so awkward ones get an ordinary link, which Obsidian also follows."""
    if target is None:
        return plain(words)
    if plain(words) != words:
        return f"[{plain(words)}]({'../' * bool(source.folder)}{quote(target.path)})"
    name = f"{target.name}#{heading}" if heading and plain(heading) == heading else target.name
    return f"[[{name}]]" if name == words else f"[[{name}|{words}]]"


def _with_lists(paragraphs: Iterable[str]) -> Iterator[str]:
    for is_list, run in groupby(paragraphs, lambda paragraph: paragraph.startswith("- ")):
        yield ("\n" if is_list else "\n\n").join(filter(None, run))


def _properties(file: NoteFile) -> str:
    """The widest map's, with every name that the file's own name is not."""
    first = file.shares[0].note
    given: Properties = {"aliases": [], **first.properties}
    names = [name for share in file.shares if share.note.origin for name in share.note.origin.names]
    given["aliases"] = [name for name in dict.fromkeys([*names, *given["aliases"]]) if name != file.name]
    given = {name: value for name, value in given.items() if value}
    text = yaml.dump(given, Dumper=_TextDumper, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{text}---" if given else ""


class _TextDumper(yaml.SafeDumper):
    """Escapes brackets and tags, since a viewer that knows nothing of properties reads them as Markdown."""

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        safe = "".join(c if c.isalnum() or c in " '’,.-" else f"\\U{ord(c):08x}" for c in text)
        self.write_indicator(f'"{safe}"', True)

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if re.search(r"[<>\[\]`*&]", getattr(self.event, "value", "")) else style
