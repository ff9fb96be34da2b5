"""Checks drafts and makes an Oracle of them."""

from itertools import pairwise

from indelible.cards.effects import Effect
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.notation import BOOKLET_TEXT, effects_from
from indelible.cards.oracle import FACES, MAX_OPTIONS, RANKS, SEASONS, SUITS, Face, Option, OracleCard
from indelible.cards.reading.drafts import TOO_LONG, Draft, Findings
from indelible.cards.reading.headers import WORDING, Role
from indelible.cards.reading.wording import choices_in, ends_sentence, items_in, joined, quoted
from indelible.refusal import Refusal, require


def oracle_cards(drafts: list[Draft], findings: Findings) -> tuple[OracleCard, ...]:
    _number_suits(drafts, findings)
    drafts = _rank_by_position(drafts, findings)
    cards: dict[Face, tuple[str, OracleCard]] = {}
    for draft in _with_choices_gathered(drafts):
        if not (face := draft.label.face):
            _say_unnamed(draft, findings)
            continue
        try:
            card = OracleCard(*face, _options(draft, findings))
            require(len(card.options) <= MAX_OPTIONS, f"has more than {MAX_OPTIONS} choices.")
            require(all(len(option.text) <= MAX_CARD_TEXT for option in card.options), TOO_LONG)
        except Refusal as refusal:
            findings.error(draft.where, f"the {face} {refusal}")
            continue
        if not card.options:
            findings.warn(draft.where, "the card has no words.")
        elif face not in cards:
            cards[face] = draft.where, card
        elif cards[face][1] == card:
            findings.warn(draft.where, f"the {face} is there twice, with the same words.")
        else:
            findings.error(draft.where, f"the {face} is there twice, with different words (see {cards[face][0]}).")
    for face in FACES if cards else ():
        if face not in cards:
            findings.warn("", f"No entry for the {face}.")
    return tuple(cards[face][1] for face in FACES if face in cards)


def _say_unnamed(draft: Draft, findings: Findings) -> None:
    if "joker" in draft.unread.casefold():
        findings.warn(draft.where, "the game uses no jokers, so this was left out.")
    elif draft.unread:
        findings.error(draft.where, f"cannot tell which card {quoted(draft.unread)} is. Write it like 7H or Spring 7.")
    elif draft.label.rank:
        findings.error(draft.where, "the card has a rank, but no suit or season.")
    elif draft.label.tone:
        findings.error(draft.where, "this is a Three Ages card, among cards for The Quiet Year.")
    else:
        findings.error(draft.where, "cannot tell which card this is. Give its rank, and its suit or season.")


def _number_suits(drafts: list[Draft], findings: Findings) -> None:
    """Suits given only as numbers are taken in the order of the seasons, if it is clear where the count starts."""
    numbered = [draft for draft in drafts if draft.suit_number is not None and not draft.label.suit]
    numbers = {draft.suit_number for draft in drafts}
    if numbered and (0 in numbers) != (4 in numbers):
        first = 0 if 0 in numbers else 1
        for draft in numbered:
            draft.label = draft.label._replace(suit=SUITS[(draft.suit_number or 0) - first])
        order = ", ".join(f"{number} as {season}" for number, season in enumerate(SEASONS.values(), first))
        findings.warn("", f"The suits are given as numbers, and were read in the order of the year: {order}.")


def _rank_by_position(drafts: list[Draft], findings: Findings) -> list[Draft]:
    """Thirteen entries under a season, none with a rank, run from the ace to the king."""
    for suit, season in SEASONS.items():
        entries = [draft for draft in drafts if draft.label.suit == suit]
        if not entries or any(draft.label.rank or draft.unread for draft in entries):
            continue
        if len(entries) == len(RANKS):
            for draft, rank in zip(entries, RANKS, strict=True):
                draft.label = draft.label._replace(rank=rank)
        else:
            findings.error(
                entries[0].where,
                f"{season} has no ranks, so it needs 13 entries, from the ace to the king. It has {len(entries)}.",
            )
            drafts = [draft for draft in drafts if draft.label.suit != suit]
    return drafts


def _with_choices_gathered(drafts: list[Draft]) -> list[Draft]:
    """Where each choice has a numbered row, the rows of a card become one draft."""
    gathered: list[Draft] = []
    firsts: dict[Face | None, Draft] = {}
    for draft in drafts:
        if draft.choice and draft.label.face:
            draft.fields = [each._replace(header=each.header._replace(place=draft.choice)) for each in draft.fields]
            first = firsts.setdefault(draft.label.face, draft)
            if all(each.header.place != draft.choice for each in first.fields):
                first.fields += draft.fields
                continue
        gathered.append(draft)
    return gathered


def _options(draft: Draft, findings: Findings) -> tuple[Option, ...]:
    fields = draft.having(*WORDING)
    require(all(len(each.text) <= MAX_OPTIONS * MAX_CARD_TEXT for each in fields), TOO_LONG)
    if draft.exact:
        return tuple(
            Option("" if text == BOOKLET_TEXT else text, _effects(draft, header.place), draft.tags(header.place))
            for header, text in fields
        )
    if draft.having(Role.EFFECTS):
        findings.warn("", "Effects are not read from words. Pick them in the editor, or when each card comes up.")
    lead = draft.having(Role.VIBE, Role.TEXT)
    choices = [
        (choice, each.header.place)
        for each in fields
        for choice in _choices(each.text, alone=len(fields) == 1, plural=each.header.plural)
    ]
    if len(lead) == 1 and len(draft.having(Role.OPTION, Role.QUESTION)) > 1:
        opening = joined(lead[0].text)
        if choices and choices[0][0] == opening:
            choices = [(f"{opening} {choice}", place) for choice, place in choices[1:]]
            findings.warn(draft.where, "the text above the choices was put at the start of each of them.")
    for (first, _), (second, _) in pairwise(choices):
        if first[0].isupper() and not ends_sentence(first) and second[0].islower() and ends_sentence(second):
            findings.warn(draft.where, "one sentence seems to be cut into two choices. Put it in quotation marks.")
    return tuple(Option(choice, None, draft.tags(place)) for choice, place in choices)


def _choices(text: str, *, alone: bool, plural: bool) -> list[str]:
    choices = choices_in(text, alone=alone)
    return items_in(text) if plural and alone and len(choices) == 1 else choices


def _effects(draft: Draft, place: int) -> tuple[Effect, ...] | None:
    stated = [each.text for each in draft.having(Role.EFFECTS) if each.header.place == place]
    return effects_from(stated[0]) if stated else None
