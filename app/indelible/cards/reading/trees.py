"""Finds cards in JSON and TOML, however they are nested."""

import json
from collections.abc import Iterator

from indelible.cards.ages import END_OF_AGE
from indelible.cards.notation import BOOKLET_TEXT, NO_EFFECT
from indelible.cards.reading.drafts import Draft, Field, Findings, field_of
from indelible.cards.reading.headers import NAMING, WORDING, Header, Role, header_of
from indelible.cards.reading.labels import UNKNOWN, Label, age_card, hint_in, known_verb, label_of, verb_of
from indelible.cards.reading.records import draft_of
from indelible.cards.reading.syntax import Node, Pairs
from indelible.cards.reading.tables import Row, is_header, label_in, read_table
from indelible.cards.reading.wording import is_prose, is_question, plain


def read_tree(tree: Node, context: Label, findings: Findings, *, exact: bool) -> None:
    """An `exact` tree is one of our own deck files."""
    if isinstance(tree, Pairs):
        about = {key.casefold(): value for key, value in tree.items if isinstance(value, str)}
        name = about.get("name") or about.get("title") or ""
        if not label_of(name):
            findings.name = name if exact else plain(name)
        findings.credit = about.get("credit", "")
    _Walk(findings, exact).visit(tree, context, "")


class _Walk:
    def __init__(self, findings: Findings, exact: bool) -> None:
        self._findings, self._exact = findings, exact

    def visit(self, node: Node, context: Label, path: str) -> None:
        if isinstance(node, Pairs):
            self._object(node, context, path)
        elif isinstance(node, list):
            self._list(node, context, path)
        elif node and any(context):
            self._card([field_of(Role.TEXT, node)], context, path)

    def _object(self, node: Pairs, context: Label, path: str) -> None:
        if _is_card(node, context):
            self._card(list(self._fields(node)), context, path)
            return
        for key, value in node.items:
            if isinstance(value, str) and header_of(key).role in NAMING:
                said = Label(verb=verb_of(value)) if header_of(key).role is Role.VERB else label_of(value)
                context = said.over(context) if said and not value.isdecimal() else context
        keyed = any((said := label_of(key)) and said.rank for key, _ in node.items)
        for key, value in node.items:
            inner = f"{path} › {key[:40]}" if path else f"entry {key[:40]}"
            if said := _key_label(key, value, context):
                self.visit(value, said.over(context), inner)
            elif keyed and value and not _is_about(key):
                self._findings.add(Draft(self._findings.at(inner), context._replace(rank=None), unread=key))
            elif isinstance(value, Pairs) or (isinstance(value, list) and not (_is_about(key) and _is_flat(value))):
                self.visit(value, context, path if header_of(key).role is Role.CARD else inner)

    def _list(self, items: list[Node], context: Label, path: str) -> None:
        texts = [item for item in items if isinstance(item, str)]
        rows = [Row(_entry(path, n), _texts(item)) for n, item in enumerate(items, 1) if isinstance(item, list)]
        one_age_card = context.verb and len(texts) == len(items) > 1
        if context.face or (one_age_card and (context.verb == END_OF_AGE or is_question(texts[1]))):
            self._card(list(self._listed(Header("", Role.OPTION), items)), context, path)
        elif any(is_header(row) or any(map(label_in, row.cells)) for row in rows[:3]):
            read_table(rows, context, self._findings)
        else:
            for number, item in enumerate(items, 1):
                if context.suit and not isinstance(item, Pairs) and len(_texts(item)) == len(_as_list(item)):
                    # Its place in the list is its rank, so even an empty one counts.
                    fields = [field_of(Role.OPTION, text) for text in _texts(item)]
                    self._card(fields, context, _entry(path, number))
                else:
                    self.visit(item, context, _entry(path, number))

    def _card(self, fields: list[Field], context: Label, path: str) -> None:
        where = self._findings.at(path or "the first entry")
        self._findings.add(draft_of(fields, context, where, self._findings, exact=self._exact))

    def _fields(self, node: Pairs) -> Iterator[Field]:
        for key, value in node.items:
            header = header_of(key)
            if isinstance(value, str):
                yield Field(header, value)
            elif header.role is Role.TAGS:
                yield Field(header, "".join(f"{tag}\n" for tag in _texts(value)))
            elif isinstance(value, list) and header.role in WORDING:
                yield from self._listed(header, value)
            elif isinstance(value, Pairs) and header.role in WORDING and not header.plural:
                yield from self._choice(header, value)
            elif isinstance(value, Pairs) and header.role in WORDING:
                yield from self._listed(header, [item for _, item in sorted(value.items, key=_by_place)])
            elif isinstance(value, Pairs):
                yield from self._fields(value)
            else:
                yield Field(header, " ".join(_texts(value)))

    def _listed(self, header: Header, items: list[Node]) -> Iterator[Field]:
        for place, item in enumerate(items, 1):
            numbered = header._replace(place=header.place or place, plural=False)
            if isinstance(item, Pairs):
                yield from self._choice(numbered, item)
            else:
                yield Field(numbered, " ".join(_texts(item)))

    def _choice(self, header: Header, node: Pairs) -> Iterator[Field]:
        """A choice or a question written as an object: its text, and perhaps its effects and tags."""
        words = []
        for key, value in node.items:
            inner = header_of(key)._replace(place=header.place)
            if inner.role in WORDING:
                words += _texts(value)
            elif inner.role is Role.EFFECTS and isinstance(value, list):
                lines = (json.dumps(effect.original, default=str) for effect in value if isinstance(effect, Pairs))
                yield Field(inner, "\n".join(lines) or (NO_EFFECT if self._exact else ""))
            elif inner.role is Role.TAGS:
                yield Field(inner, "".join(f"{tag}\n" for tag in _texts(value)))
            elif not words and isinstance(value, str) and is_prose(value):
                words.append(value)
            elif inner.role is not Role.ID:
                yield Field(Header(key), " ".join(_texts(value)))
        yield Field(header, " ".join(words) or (BOOKLET_TEXT if self._exact else ""))


def _is_card(node: Pairs, context: Label) -> bool:
    """Whether an object is one card, or holds several."""
    if context.face:
        return True
    roles = [(header_of(key), value) for key, value in node.items]
    if any(header.role is Role.CARD and header.plural and not isinstance(value, str) for header, value in roles):
        return False
    for header, value in roles:
        if header.role in (Role.RANK, Role.CARD) and (isinstance(value, str) or _is_flat(value)) and value:
            return True
        if header.role in NAMING and isinstance(value, str) and (said := label_of(value)) and said.rank:
            return True
    keys = [key for key, _ in node.items]
    if any(label_of(key) for key in keys if key.casefold() not in ("a", "1", "2")) or any(map(known_verb, keys)):
        return False
    worded = [value for header, value in roles if header.role in WORDING]
    if any(isinstance(value, list) and len(value) > 12 for value in worded):
        return False
    others = [value for header, value in roles if header.role not in WORDING]
    if not all(isinstance(value, str) or _is_flat(value) for value in others):
        return False
    return bool(worded) and not any(_names_card(item) for value in worded for item in _as_list(value))


def _names_card(node: Node) -> bool:
    naming = (Role.RANK, Role.CARD, Role.SUIT, Role.TONE, Role.VERB, Role.NUMBER)
    return isinstance(node, Pairs) and any(header_of(key).role in naming or label_of(key) for key, _ in node.items)


def _is_flat(node: Node) -> bool:
    values = [value for _, value in node.items] if isinstance(node, Pairs) else _as_list(node)
    return all(isinstance(value, str) for value in values)


def _key_label(key: str, value: Node, context: Label) -> Label | None:
    if said := label_of(key) or age_card(key):
        return said
    if isinstance(value, str):
        return None
    if known_verb(key) or (context.tone and not context.verb and not header_of(key).role and not key.isdecimal()):
        return Label(verb=verb_of(key))
    return hint if (hint := hint_in(key)) != UNKNOWN else None


def _is_about(key: str) -> bool:
    """A key that describes the deck or the season, beside its cards."""
    about = ("description", "version", "author", "credit", "notes", "colour", "color", "game")
    return key.casefold() in about or header_of(key).role in (Role.NAME, Role.SUIT, Role.ID, Role.TAGS)


def _by_place(item: tuple[str, Node]) -> tuple[bool, int]:
    header = header_of(item[0])
    return header.role is Role.ALTERNATE, header.place


def _as_list(node: Node) -> list[Node]:
    return node if isinstance(node, list) else [node]


def _texts(node: Node) -> list[str]:
    """Every text inside a value, in order."""
    if isinstance(node, str):
        return [node]
    values = [value for _, value in node.items] if isinstance(node, Pairs) else node
    return [text for value in values for text in _texts(value)]


def _entry(path: str, number: int) -> str:
    return f"{path} › {number}" if path else f"entry {number}"
