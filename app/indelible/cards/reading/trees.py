"""Finds cards in parsed JSON, YAML, TOML and scripts, however they are nested."""

from dataclasses import dataclass

from indelible.cards.ages import END_OF_AGE
from indelible.cards.library import is_deck_file
from indelible.cards.oracle import RANKS
from indelible.cards.reading.drafts import CardDraft, CardField, draft_of
from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import (
    CardLabel,
    age_card,
    hint_in,
    is_french_ace,
    known_verb,
    label_of,
    verb_of,
    words_of,
)
from indelible.cards.reading.report import Findings
from indelible.cards.reading.rows import SheetRow, is_header
from indelible.cards.reading.tables import read_table
from indelible.cards.reading.tree_fields import fields_of, listed_fields
from indelible.cards.reading.values import DataNode, MultiDict, SizeLimit, as_list, is_flat, texts_in
from indelible.cards.reading.wording import is_question, plain, quoted

_ABOUT_KEYS = ("description", "version", "author", "credit", "notes", "colour", "color", "game")
_NAMING_ROLES = (Role.RANK, Role.CARD, Role.SUIT, Role.TONE, Role.VERB, Role.NUMBER)


def read_documents(documents: dict[str, object], context: CardLabel, findings: Findings) -> None:
    """Reads the one document of a data file, or one for each variable of a script."""
    limit = SizeLimit()
    trees = {name: limit.tree_of(document) for name, document in documents.items()}
    # Variables with no sentence are tables of suits, colours and the like.
    worded = {name: tree for name, tree in trees.items() if _has_sentence(tree)}
    for name, tree in (worded or trees).items():
        reader = _TreeReader(findings, exact=is_deck_file(documents[name]))
        if isinstance(tree, MultiDict):
            reader.read_name_and_credit(tree)
        reader.visit(tree, hint_in(name).filled_from(context), name if len(trees) > 1 else "")


def _has_sentence(node: DataNode) -> bool:
    return any(" " in text or "." in text for text in texts_in(node))


@dataclass
class _TreeReader:
    findings: Findings
    exact: bool

    def read_name_and_credit(self, root: MultiDict) -> None:
        about = {key.casefold(): value for key, value in root.pairs if isinstance(value, str)}
        title = about.get("name") or about.get("title") or ""
        if not label_of(title):
            self.findings.name = title if self.exact else plain(title)
        self.findings.credit = about.get("credit", "")

    def visit(self, node: DataNode, context: CardLabel, path: str) -> None:
        if isinstance(node, MultiDict) and _is_card(node, context):
            self._add_object(node, context, path)
        elif isinstance(node, MultiDict):
            self._visit_group(node, _group_label(node, context), path)
        elif isinstance(node, list):
            self._visit_list(node, context, path)
        elif node and any(context):
            self._add_card([CardField(header_of("text"), node)], context, path)

    def _visit_group(self, node: MultiDict, context: CardLabel, path: str) -> None:
        is_keyed_by_card = any(map(_has_rank, node))
        for key, value in node.pairs:
            inner = f"{path} › {key[:40]}" if path else f"entry {key[:40]}"
            if label := _key_label(key, value, context):
                self.visit(value, label.filled_from(context), inner)
            elif is_keyed_by_card and value and not _is_about(key):
                self.findings.add(CardDraft(self.findings.at(inner), context._replace(rank=None), unparsed=key))
            elif _may_hold_cards(key, value):
                self.visit(value, context, path if header_of(key).role is Role.CARD else inner)

    def _visit_list(self, items: list[DataNode], context: CardLabel, path: str) -> None:
        prefix = f"{path} › " if path else "entry "
        rows = [SheetRow(f"{prefix}{n}", texts_in(item)) for n, item in enumerate(items, 1) if isinstance(item, list)]
        if _is_one_card(items, context):
            fields = listed_fields(ColumnHeader("", Role.OPTION), items, exact=self.exact)
            self._add_card(list(fields), context, path)
        elif any(is_header(row) or row.has_label for row in rows[:3]):
            read_table(rows, context, self.findings)
        else:
            for number, item in enumerate(items, 1):
                self._visit_item(item, context, f"{prefix}{number}")

    def _visit_item(self, item: DataNode, context: CardLabel, path: str) -> None:
        if context.suit and not isinstance(item, MultiDict) and len(texts_in(item)) == len(as_list(item)):
            # Its position in the list is its rank, so even an empty one counts.
            self._add_card([CardField(header_of("option"), text) for text in texts_in(item)], context, path)
        else:
            self.visit(item, context, path)

    def _add_object(self, card: MultiDict, context: CardLabel, path: str) -> None:
        keyed = fields_of(card, exact=self.exact)
        text_keys = dict.fromkeys(key for key, field in keyed if field.header.role is Role.TEXT and field.text)
        # The text of a "back" or the like may be no part of the card.
        if len(text_keys) > 1 and any(header_of(key).role is not Role.TEXT for key in text_keys):
            first, second, *_ = map(quoted, text_keys)
            self.findings.warn(self.findings.at(path), f"the words under {first} and {second} were both read as text.")
        self._add_card([field for _, field in keyed], context, path)

    def _add_card(self, fields: list[CardField], context: CardLabel, path: str) -> None:
        draft = draft_of(fields, context, self.findings.at(path or "the first entry"), exact=self.exact)
        titles = [text for header, text in draft.unused if words_of(header.name)[-1:] == ["title"]]
        words = draft.having(*TEXT_ROLES)
        if titles and draft.label.suit and len(words) == 1 and not words[0].text.startswith(titles[0]):
            draft.title = titles[0]
        self.findings.add(draft)


def _is_one_card(items: list[DataNode], context: CardLabel) -> bool:
    """Whether a list holds the texts of one card, and not several cards."""
    if context.face:
        return True
    texts = [item for item in items if isinstance(item, str)]
    if not context.verb or len(texts) < max(2, len(items)):
        return False
    return context.verb == END_OF_AGE or is_question(texts[1])


def _is_card(node: MultiDict, context: CardLabel) -> bool:
    """Whether an object is one card, and not a group of several."""
    if context.face:
        return True
    if any(_is_list_of_cards(key, value) for key, value in node.pairs):
        return False
    if any(_gives_rank(key, value) for key, value in node.pairs):
        return True
    return not _is_keyed_by_label(node) and _holds_only_words(node)


def _is_list_of_cards(key: str, value: DataNode) -> bool:
    header = header_of(key)
    return header.role is Role.CARD and header.plural and not isinstance(value, str)


def _gives_rank(key: str, value: DataNode) -> bool:
    role = header_of(key).role
    if role in (Role.RANK, Role.CARD):
        return bool(value) and is_flat(value) and not _lists_labels(value)
    return role in LABEL_ROLES and isinstance(value, str) and _has_rank(value)


def _lists_labels(value: DataNode) -> bool:
    """Whether a value only lists ranks, suits or Tones, as a program's settings do. ["7", "hearts"] is one card."""
    return (
        isinstance(value, list) and len(value) > 2 and all(isinstance(item, str) and label_of(item) for item in value)
    )


def _has_rank(text: str) -> bool:
    label = label_of(text)
    return bool(label and label.rank)


def _is_keyed_by_label(node: MultiDict) -> bool:
    labels = {key.casefold() for key in node if label_of(key)}
    may_number_choices = labels <= {"a"} or labels <= {"1", "2"}
    return not may_number_choices or any(map(known_verb, node))


def _holds_only_words(node: MultiDict) -> bool:
    """Whether an object has text, and no value in it could hold other cards."""
    has_text = False
    for key, value in node.pairs:
        if header_of(key).role in TEXT_ROLES:
            has_text = True
            if _holds_cards(value):
                return False
        elif not is_flat(value):
            return False
    return has_text


def _holds_cards(value: DataNode) -> bool:
    """Whether the value of a key such as "prompts" is a season's cards, and not one card's texts."""
    if isinstance(value, list) and len(value) >= len(RANKS):
        return True
    keys = [key for item in as_list(value) if isinstance(item, MultiDict) for key in item]
    return any(header_of(key).role in _NAMING_ROLES or label_of(key) for key in keys)


def _group_label(node: MultiDict, context: CardLabel) -> CardLabel:
    """The context, with any season, Tone or Verb that the group states beside its cards."""
    for key, value in node.pairs:
        role = header_of(key).role
        if role not in LABEL_ROLES or not isinstance(value, str) or value.isdecimal():
            continue
        if label := (CardLabel(verb=verb_of(value)) if role is Role.VERB else label_of(value)):
            context = label.filled_from(context)
    return context


def _key_label(key: str, value: DataNode, context: CardLabel) -> CardLabel | None:
    if context.suit and is_french_ace(key):
        return CardLabel("A")
    if label := label_of(key) or age_card(key):
        return label
    if isinstance(value, str):
        return None
    if known_verb(key) or _is_own_verb(key, context):
        return CardLabel(verb=verb_of(key))
    return hint if any(hint := hint_in(key)) else None


def _is_own_verb(key: str, context: CardLabel) -> bool:
    """Whether a key is a Verb of the deck's own, as any unknown word just under a Tone is."""
    return bool(context.tone) and not (context.verb or header_of(key).role or key.isdecimal())


def _may_hold_cards(key: str, value: DataNode) -> bool:
    if isinstance(value, list):
        return not (_is_about(key) and is_flat(value)) and not _lists_labels(value)
    return isinstance(value, MultiDict)


def _is_about(key: str) -> bool:
    """Whether a key describes the deck or the season, beside its cards."""
    return key.casefold() in _ABOUT_KEYS or header_of(key).role in (Role.NAME, Role.SUIT, Role.ID, Role.TAGS)
