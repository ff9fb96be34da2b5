"""Finds cards in parsed JSON, YAML, TOML and scripts, however they are nested."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from indelible.cards.ages import END_OF_AGE
from indelible.cards.library import is_deck_file
from indelible.cards.notation import BOOKLET_TEXT, NO_EFFECT
from indelible.cards.reading.drafts import CardDraft, CardField, draft_of
from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import CardLabel, age_card, hint_in, known_verb, label_of, verb_of
from indelible.cards.reading.report import Findings
from indelible.cards.reading.tables import SheetRow, is_header, read_table
from indelible.cards.reading.values import DataNode, MultiDict, SizeLimit
from indelible.cards.reading.wording import is_prose, is_question, plain


def read_documents(documents: dict[str, object], context: CardLabel, findings: Findings) -> None:
    """A script gives a document for each variable. Those with no sentence are tables of suits, colours and the like."""
    limit = SizeLimit()
    trees = {name: limit.tree_of(document) for name, document in documents.items()}
    for name in [name for name in trees if any(" " in text or "." in text for text in _texts(trees[name]))] or trees:
        tree, exact = trees[name], is_deck_file(documents[name])
        if isinstance(tree, MultiDict):
            about = {key.casefold(): value for key, value in tree.pairs if isinstance(value, str)}
            if not label_of(title := about.get("name") or about.get("title") or ""):
                findings.name = title if exact else plain(title)
            findings.credit = about.get("credit", "")
        _TreeReader(findings, exact).visit(tree, hint_in(name).filled_from(context), name if len(trees) > 1 else "")


@dataclass
class _TreeReader:
    findings: Findings
    exact: bool

    def visit(self, node: DataNode, context: CardLabel, path: str) -> None:
        if isinstance(node, MultiDict):
            self._object(node, context, path)
        elif isinstance(node, list):
            self._list(node, context, path)
        elif node and any(context):
            self._card([CardField(header_of("text"), node)], context, path)

    def _object(self, node: MultiDict, context: CardLabel, path: str) -> None:
        if _is_card(node, context):
            self._card(list(self._fields(node)), context, path)
            return
        for key, value in node.pairs:
            if isinstance(value, str) and header_of(key).role in LABEL_ROLES:
                parsed = CardLabel(verb=verb_of(value)) if header_of(key).role is Role.VERB else label_of(value)
                context = parsed.filled_from(context) if parsed and not value.isdecimal() else context
        keyed = any((parsed := label_of(key)) and parsed.rank for key, _ in node.pairs)
        for key, value in node.pairs:
            inner = f"{path} › {key[:40]}" if path else f"entry {key[:40]}"
            if parsed := _key_label(key, value, context):
                self.visit(value, parsed.filled_from(context), inner)
            elif keyed and value and not _is_about(key):
                self.findings.add(CardDraft(self.findings.at(inner), context._replace(rank=None), unparsed=key))
            elif not isinstance(value, str) and not (isinstance(value, list) and _is_about(key) and _is_flat(value)):
                self.visit(value, context, path if header_of(key).role is Role.CARD else inner)

    def _list(self, items: list[DataNode], context: CardLabel, path: str) -> None:
        texts, prefix = [item for item in items if isinstance(item, str)], f"{path} › " if path else "entry "
        rows = [SheetRow(f"{prefix}{n}", _texts(item)) for n, item in enumerate(items, 1) if isinstance(item, list)]
        one_age_card = context.verb and len(texts) == len(items) > 1
        if context.face or (one_age_card and (context.verb == END_OF_AGE or is_question(texts[1]))):
            self._card(list(self._listed(ColumnHeader("", Role.OPTION), items)), context, path)
        elif any(is_header(row) or row.has_label for row in rows[:3]):
            read_table(rows, context, self.findings)
        else:
            for number, item in enumerate(items, 1):
                if context.suit and not isinstance(item, MultiDict) and len(_texts(item)) == len(_as_list(item)):
                    # Its position in the list is its rank, so even an empty one counts.
                    fields = [CardField(header_of("option"), text) for text in _texts(item)]
                    self._card(fields, context, f"{prefix}{number}")
                else:
                    self.visit(item, context, f"{prefix}{number}")

    def _card(self, fields: list[CardField], context: CardLabel, path: str) -> None:
        draft = draft_of(fields, context, self.findings.at(path or "the first entry"), exact=self.exact)
        titles = [text for header, text in draft.unused if header.name.casefold() == "title"]
        words = draft.having(*TEXT_ROLES)
        if titles and draft.label.suit and len(words) == 1 and not words[0].text.startswith(titles[0]):
            draft.title = titles[0]
        self.findings.add(draft)

    def _fields(self, node: MultiDict) -> Iterator[CardField]:
        for key, value in node.pairs:
            header = header_of(key)
            if isinstance(value, str):
                yield CardField(header, value)
            elif header.role is Role.TAGS:
                yield CardField(header, "".join(f"{tag}\n" for tag in _texts(value)))
            elif isinstance(value, list) and header.role in TEXT_ROLES:
                yield from self._listed(header, value)
            elif isinstance(value, MultiDict) and header.role in TEXT_ROLES and not header.plural:
                yield from self._choice(header, value)
            elif isinstance(value, MultiDict) and header.role in TEXT_ROLES:
                named = [(header_of(name), item) for name, item in value.pairs]
                named.sort(key=lambda each: (each[0].role is Role.ALTERNATE, each[0].position))
                yield from self._listed(header, [item for _, item in named])
            elif isinstance(value, MultiDict):
                yield from self._fields(value)
            else:
                yield CardField(header, " ".join(_texts(value)))

    def _listed(self, header: ColumnHeader, items: list[DataNode]) -> Iterator[CardField]:
        for position, item in enumerate(items, 1):
            numbered = header._replace(position=header.position or position, plural=False)
            yield from self._choice(numbered, item if isinstance(item, MultiDict) else MultiDict([("text", item)]))

    def _choice(self, header: ColumnHeader, node: MultiDict) -> Iterator[CardField]:
        """A choice or a question written as an object: its text, and perhaps its effects and tags."""
        words = []
        for key, value in node.pairs:
            inner = header_of(key)._replace(position=header.position)
            if inner.role in TEXT_ROLES:
                words += _texts(value)
            elif inner.role is Role.EFFECTS and isinstance(value, list):
                lines = (json.dumps(effect.original, default=str) for effect in value if isinstance(effect, MultiDict))
                yield CardField(inner, "\n".join(lines) or (NO_EFFECT if self.exact else ""))
            elif inner.role is Role.TAGS:
                yield CardField(inner, "".join(f"{tag}\n" for tag in _texts(value)))
            elif not words and isinstance(value, str) and is_prose(value):
                words.append(value)
            elif inner.role is not Role.ID:
                yield CardField(ColumnHeader(key), " ".join(_texts(value)))
        yield CardField(header, " ".join(words) or (BOOKLET_TEXT if self.exact else ""))


def _is_card(node: MultiDict, context: CardLabel) -> bool:
    """Whether an object is one card, or holds several."""
    if context.face:
        return True
    roles = [(header_of(key), value) for key, value in node.pairs]
    if any(header.role is Role.CARD and header.plural and not isinstance(value, str) for header, value in roles):
        return False
    for header, value in roles:
        if header.role in (Role.RANK, Role.CARD) and _is_flat(value) and value:
            return True
        if header.role in LABEL_ROLES and isinstance(value, str) and (parsed := label_of(value)) and parsed.rank:
            return True
    labels = {key.casefold() for key in node if label_of(key)}
    if not (labels <= {"a"} or labels <= {"1", "2"}) or any(map(known_verb, node)):  # These may number the choices.
        return False
    worded = [value for header, value in roles if header.role in TEXT_ROLES]
    if any(isinstance(value, list) and len(value) > 12 for value in worded):
        return False
    if not all(_is_flat(value) for header, value in roles if header.role not in TEXT_ROLES):
        return False
    inner = [key for value in worded for item in _as_list(value) if isinstance(item, MultiDict) for key in item]
    naming = (Role.RANK, Role.CARD, Role.SUIT, Role.TONE, Role.VERB, Role.NUMBER)
    return bool(worded) and not any(header_of(key).role in naming or label_of(key) for key in inner)


def _is_flat(node: DataNode) -> bool:
    return not any(isinstance(value, list | dict) for value in _children(node))


def _key_label(key: str, value: DataNode, context: CardLabel) -> CardLabel | None:
    if parsed := label_of(key) or age_card(key):
        return parsed
    if isinstance(value, str):
        return None
    if known_verb(key) or (context.tone and not context.verb and not header_of(key).role and not key.isdecimal()):
        return CardLabel(verb=verb_of(key))
    return hint if any(hint := hint_in(key)) else None


def _is_about(key: str) -> bool:
    """A key that describes the deck or the season, beside its cards."""
    about = ("description", "version", "author", "credit", "notes", "colour", "color", "game")
    return key.casefold() in about or header_of(key).role in (Role.NAME, Role.SUIT, Role.ID, Role.TAGS)


def _children(node: DataNode) -> list[DataNode]:
    return [value for _, value in node.pairs] if isinstance(node, MultiDict) else _as_list(node)


def _as_list(node: DataNode) -> list[DataNode]:
    return node if isinstance(node, list) else [node]


def _texts(node: DataNode) -> list[str]:
    """Every text inside a value, in order."""
    return [node] if isinstance(node, str) else [text for value in _children(node) for text in _texts(value)]
