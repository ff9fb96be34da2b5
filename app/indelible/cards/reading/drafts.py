"""Cards that have been found but not yet checked, and how the named values of a row or an object become one."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from indelible.cards.limits import MAX_TAGS
from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import (
    CardLabel,
    age_card,
    is_french_ace,
    known_verb,
    label_of,
    playing_card,
    verb_of,
    words_of,
)
from indelible.cards.reading.wording import CODE_FRAGMENT, ends_sentence, is_prose, joined, plain
from indelible.refusal import require
from indelible.world.words import MAX_NAME

_TRUSTED_ROLES = (Role.RANK, Role.SUIT, Role.TONE, Role.VERB, Role.CARD)
_EMPTY = re.compile(r"[-–—~]*|n/?a|#n/a|null|none|nan", re.I)


class CardField(NamedTuple):
    header: ColumnHeader
    text: str


@dataclass
class CardDraft:
    where: str
    label: CardLabel
    fields: list[CardField] = field(default_factory=list)
    unparsed: str = ""  # Text that should have been a label, and could not be read as one.
    suit_number: int | None = None
    choice: int = 0  # Which choice this is, in a table with a row for each.
    exact: bool = False  # From our own export, so its text needs no cleaning and its effects can be trusted.
    title: str = ""
    unused: list[CardField] = field(default_factory=list)

    @property
    def is_card(self) -> bool:
        """A number alone could be anything, such as a step in a list of notes."""
        rank, *rest = self.label
        return any(rest) or rank in ("J", "Q", "K") or self.suit_number is not None

    @property
    def has_code(self) -> bool:
        return not self.exact and any(CODE_FRAGMENT.search(each.text) for each in self.having(*TEXT_ROLES))

    def having(self, *roles: Role) -> list[CardField]:
        """The fields of these roles, in the order of the roles and then of their numbers."""
        found = [each for each in self.fields if each.header.role in roles]
        return sorted(found, key=lambda each: (roles.index(each.header.role or roles[0]), each.header.position))

    def tags(self, position: int) -> tuple[str, ...]:
        """Tags with no number of their own belong to every choice."""
        listed = ",".join(each.text for each in self.having(Role.TAGS) if each.header.position in (0, position))
        # Our own files put tags on lines of their own if any holds a comma.
        parts = re.split("\n" if self.exact and "\n" in listed else "[,;\n]", listed)
        tags = tuple(dict.fromkeys(filter(None, map(str.strip, parts))))
        fits = len(tags) <= MAX_TAGS and all(len(tag) <= MAX_NAME for tag in tags)
        require(fits, f"has more than {MAX_TAGS} tags, or one of more than {MAX_NAME} characters.")
        return tags


def draft_of(fields: list[CardField], context: CardLabel, where: str, *, exact: bool) -> CardDraft:
    """Makes a draft of the fields. They outrank `context`, the label from the headings above, the sheet or the file."""
    filled = [each for each in fields if each.text] if exact else _cleaned(fields)
    draft = CardDraft(where, CardLabel(), filled, exact=exact)
    unused = _read_label(draft, context)
    if not exact:
        _number_choice(draft)
        _find_words(draft, unused)
    draft.unused = [each for each in draft.fields if each.header.role is None or each in unused]
    return draft


def _cleaned(fields: list[CardField]) -> list[CardField]:
    """The fields as plain text, without those that hold only a dash, "n/a" or the like."""
    return [CardField(header, words) for header, text in fields if not _EMPTY.fullmatch(words := plain(text))]


def _read_label(draft: CardDraft, context: CardLabel) -> list[CardField]:
    """Sets the draft's label, and returns the fields that might have added to it and did not."""
    _respell_ace(draft, context)
    unused = [each for each in draft.having(*LABEL_ROLES) if not _add_to_label(draft, each)]
    if not draft.exact:
        _find_card_name(draft, context)
    if not draft.unparsed:
        draft.label = draft.label.filled_from(context)
    known = draft.label
    _find_own_verb(draft, unused)
    for each in unused:
        _find_rank_in_id(draft, each, known)
        _note_unparsed(draft, each, known)
    return unused


def _respell_ace(draft: CardDraft, context: CardLabel) -> None:
    """Writes "As" as "A" where the suit is given elsewhere. Beside the card's own suit, so is "AS"."""
    has_own_suit = bool(draft.having(Role.SUIT))
    if not (has_own_suit or context.suit):
        return
    for index, (header, text) in enumerate(draft.fields):
        if header.role in LABEL_ROLES and is_french_ace(text.lower() if has_own_suit else text):
            draft.fields[index] = CardField(header, "A")


def _find_card_name(draft: CardDraft, context: CardLabel) -> None:
    """Takes a field that holds only a card's name as its label, whatever its key, unless another card is named."""
    known = draft.label.filled_from(context)
    names = list(filter(_is_card_name, draft.fields))
    if len(names) != 1 or len(draft.fields) < 2 or known.tone:
        return
    header, text = names[0]
    if not known.rank or _whole_card(text) == known:
        name = CardField(header._replace(role=Role.CARD), text)
        draft.fields[draft.fields.index(names[0])] = name
        _add_to_label(draft, name)


def _is_card_name(field: CardField) -> bool:
    return field.header.role in (None, Role.TEXT) and not ends_sentence(field.text) and bool(_whole_card(field.text))


def _add_to_label(draft: CardDraft, field: CardField) -> bool:
    """Adds the field's rank, suit, Tone or Verb to the draft. False if it has none to add."""
    role, text = field.header.role, field.text
    if role is Role.SUIT and (number := "".join(words_of(text[:9]))) in ("0", "1", "2", "3", "4"):
        draft.suit_number = int(number)
        return True
    found = _label_in(field, exact=draft.exact)
    if found and found.contradicts(draft.label):
        # A bare number beside a rank is a row number, and a title may say anything.
        if role in _TRUSTED_ROLES and not text.isdecimal():
            draft.unparsed = " / ".join(each.text for each in draft.having(*_TRUSTED_ROLES))
            draft.label = CardLabel(rank=draft.label.rank, verb=draft.label.verb)
        return role in _TRUSTED_ROLES
    if found and not draft.unparsed:
        draft.label = draft.label.filled_from(found)
    return bool(found)


def _label_in(field: CardField, *, exact: bool) -> CardLabel | None:
    text = field.text
    match field.header.role:
        case Role.VERB:
            return CardLabel(verb=(known_verb(text) or text) if exact else verb_of(joined(text)))
        case Role.TONE:
            return age_card(text)
        case Role.SUIT:
            return _season_or_tone(text)
        case Role.RANK | Role.NUMBER:
            return playing_card(text)
        case Role.CARD:
            return playing_card(text) or age_card(text)
        case Role.ID:
            return _whole_card(text)
    return label_of(text)


def _season_or_tone(text: str) -> CardLabel | None:
    label = label_of(text)
    return label if label and (label.suit or label.tone) else None


def _whole_card(text: str) -> CardLabel | None:
    """A playing card with both its rank and its suit."""
    label = playing_card(text)
    return label if label and label.face else None


def _find_own_verb(draft: CardDraft, unused: list[CardField]) -> None:
    """Takes a type or a name as the Verb of a card that has only a Tone."""
    if not draft.label.tone or draft.label.verb:
        return
    for each in unused:
        if each.header.role in (Role.KIND, Role.CARD, Role.NAME) and not is_prose(each.text):
            draft.label = draft.label._replace(verb=verb_of(each.text))
            unused.remove(each)
            return


def _find_rank_in_id(draft: CardDraft, field: CardField, known: CardLabel) -> None:
    """Takes an id as the rank of a card that has only a suit."""
    if field.header.role is Role.ID and known.suit and not draft.label.rank and (found := playing_card(field.text)):
        draft.label = draft.label.filled_from(found)


def _note_unparsed(draft: CardDraft, field: CardField, known: CardLabel) -> None:
    """Records a suit, Tone or rank that could not be read, so that the context does not stand in for it."""
    role, text = field.header.role, field.text
    if role is Role.SUIT and not _name_gives_suit(draft):
        draft.label, draft.unparsed = draft.label._replace(suit=None), text
    elif role is Role.TONE and not known.rank:
        draft.label, draft.unparsed = draft.label._replace(tone=None), text
    elif role in (Role.RANK, Role.CARD, Role.NUMBER) and not (known.rank or known.tone):
        draft.unparsed = draft.unparsed or text


def _name_gives_suit(draft: CardDraft) -> bool:
    names = draft.having(Role.RANK, Role.CARD, Role.NAME, Role.ID)
    return any((label := playing_card(name.text)) and label.suit for name in names)


def _number_choice(draft: CardDraft) -> None:
    """A "Choice" column that holds 1 or B, beside a text, gives the number of the choice."""
    for each in draft.having(Role.OPTION):
        parsed = header_of(each.text)
        numbered = parsed.role is Role.OPTION and parsed.position and not each.header.position
        if numbered and len(draft.having(*TEXT_ROLES)) == 2 and draft.having(Role.TEXT):
            draft.choice = parsed.position
            draft.fields.remove(each)


def _find_words(draft: CardDraft, unused: list[CardField]) -> None:
    """If no field has a usual name for text, any field that holds a sentence is the card's text."""
    for each in [] if draft.having(*TEXT_ROLES) else list(draft.fields):
        is_sentence = is_prose(each.text) and not CODE_FRAGMENT.search(each.text)
        if is_sentence and (each in unused or each.header.role in (None, Role.EFFECTS)):
            draft.fields.remove(each)
            draft.fields.append(CardField(ColumnHeader("text", Role.TEXT, each.header.position), each.text))
            if draft.unparsed == each.text:
                draft.unparsed = ""
