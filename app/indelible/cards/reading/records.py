"""Turns named values, from a row or an object, into a draft."""

import re

from indelible.cards.reading.drafts import Draft, Field, Findings, field_of
from indelible.cards.reading.headers import NAMING, WORDING, Role, header_of
from indelible.cards.reading.labels import (
    UNKNOWN,
    Label,
    age_card,
    known_verb,
    label_of,
    playing_card,
    verb_of,
    words_of,
)
from indelible.cards.reading.wording import is_prose, joined, plain, quoted

_CERTAIN = (Role.RANK, Role.SUIT, Role.TONE, Role.VERB, Role.CARD)
_NOTHING = re.compile(r"[-–—]*|n/?a|#n/a|null|none|nan", re.I)


def draft_of(fields: list[Field], context: Label, where: str, findings: Findings, *, exact: bool = False) -> Draft:
    """`context` is what the headings above, the sheet or the file say. The record's own words outrank it."""
    if not exact:
        fields = [Field(header, words) for header, text in fields if not _NOTHING.fullmatch(words := plain(text))]
    draft = Draft(where, UNKNOWN, [each for each in fields if each.text], exact=exact)
    spare = [each for each in draft.having(*NAMING) if not _name(draft, each)]
    if not draft.unread:
        draft.label = draft.label.over(context)
    _settle(draft, spare)
    if not exact:
        _number_choice(draft)
        _find_words(draft, spare)
    unused = [each for each in draft.fields if each.header.role is None]
    unused += [each for each in spare if each.header.role is not Role.ID and not each.text.isdecimal()]
    for each in unused if any(draft.label) else ():
        if each in draft.fields and each.text != draft.unread:
            findings.warn("", f"{quoted(each.header.name)} is not part of a card, so it was left out.")
    return draft


def _name(draft: Draft, field: Field) -> bool:
    """Adds what the field says of which card this is. False if it says nothing."""
    role, text = field.header.role, field.text
    found = _label_in(field, exact=draft.exact)
    if role is Role.SUIT and (number := "".join(words_of(text[:9]))) in ("0", "1", "2", "3", "4"):
        draft.suit_number = int(number)
        return True
    if found is None:
        return False
    if found.contradicts(draft.label):
        # A bare number beside a rank is a row number, and a title may say anything.
        if role in _CERTAIN and not text.isdecimal():
            draft.unread = " / ".join(each.text for each in draft.having(*_CERTAIN))
            draft.label = Label(rank=draft.label.rank, verb=draft.label.verb)
        return role in _CERTAIN
    if not draft.unread:
        draft.label = draft.label.over(found)
    return True


def _label_in(field: Field, *, exact: bool) -> Label | None:
    text = field.text
    match field.header.role:
        case Role.VERB:
            return Label(verb=(known_verb(text) or text) if exact else verb_of(joined(text)))
        case Role.TONE:
            return age_card(text)
        case Role.SUIT:
            found = label_of(text)
            return found if found and (found.suit or found.tone) else None
        case Role.RANK | Role.NUMBER:
            return playing_card(text)
        case Role.CARD:
            return playing_card(text) or age_card(text)
        case Role.ID:
            found = playing_card(text)
            return found if found and found.face else None
    return label_of(text)


def _settle(draft: Draft, spare: list[Field]) -> None:
    """Fills what is still unknown from the vaguer fields, and notes what could not be read."""
    label = draft.label
    if label.tone and not label.verb:
        for each in spare:
            if each.header.role in (Role.KIND, Role.CARD, Role.NAME) and not is_prose(each.text):
                draft.label = label._replace(verb=verb_of(each.text))
                spare.remove(each)
                break
    for each in spare:
        role = each.header.role
        if role is Role.ID and not draft.label.rank and label.suit and (found := playing_card(each.text)):
            draft.label = draft.label.over(found)
        own = draft.having(Role.RANK, Role.CARD, Role.NAME, Role.ID)
        if role is Role.SUIT and not any((said := playing_card(other.text)) and said.suit for other in own):
            draft.label, draft.unread = draft.label._replace(suit=None), each.text
        elif role is Role.TONE and not label.rank:
            draft.label, draft.unread = draft.label._replace(tone=None), each.text
        elif role in (Role.RANK, Role.CARD, Role.NUMBER) and not (label.rank or label.tone):
            draft.unread = draft.unread or each.text


def _number_choice(draft: Draft) -> None:
    """A "Choice" of 1 or B, beside a text, says which of the card's choices that text is."""
    for each in draft.having(Role.OPTION):
        said = header_of(each.text)
        numbered = said.role is Role.OPTION and said.place and not each.header.place
        if numbered and len(draft.having(*WORDING)) == 2 and draft.having(Role.TEXT):
            draft.choice = said.place
            draft.fields.remove(each)


def _find_words(draft: Draft, spare: list[Field]) -> None:
    """With nothing under a usual name, the card's words are its sentences under any other."""
    if draft.having(*WORDING):
        return
    for each in list(draft.fields):
        if (each in spare or each.header.role in (None, Role.EFFECTS)) and is_prose(each.text):
            draft.fields.remove(each)
            draft.fields.append(field_of(Role.TEXT, each.text, each.header.place))
            if draft.unread == each.text:
                draft.unread = ""
