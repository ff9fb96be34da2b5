"""Checks the drafts of an Oracle, and makes its cards."""

import re
from itertools import pairwise

from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.notation import BOOKLET_TEXT, effects_from
from indelible.cards.oracle import FACES, MAX_OPTIONS, RANKS, SEASONS, SUITS, Face, Option, OracleCard
from indelible.cards.reading.drafts import CardDraft
from indelible.cards.reading.headers import TEXT_ROLES, Role
from indelible.cards.reading.labels import playing_card
from indelible.cards.reading.report import TOO_LONG, Findings
from indelible.cards.reading.wording import choices_in, ends_sentence, joined, quoted
from indelible.refusal import Refusal, require


def oracle_cards(drafts: list[CardDraft], findings: Findings) -> tuple[OracleCard, ...]:
    """The cards in the order of the year. Of a doubled card, the first is kept."""
    _number_suits(drafts, findings)
    _check_first_rank(drafts)
    cards: dict[Face, OracleCard] = {}
    locations: dict[Face, str] = {}
    for draft in _with_choices_gathered(_rank_by_position(drafts, findings)):
        if not (card := _card(draft, findings)):
            continue
        face = card.face
        if face not in cards:
            cards[face], locations[face] = card, draft.where
        elif cards[face] == card:
            findings.warn(draft.where, f"the {face} is there twice, with the same words.")
        else:
            findings.error(draft.where, f"the {face} is there twice, with different words (see {locations[face]}).")
    return tuple(cards[face] for face in FACES if face in cards)


def _check_first_rank(drafts: list[CardDraft]) -> None:
    """Refuses ranks that count from 0, since taking 1 for the ace would shift every card."""
    ranks = set(map(_written_rank, drafts))
    require(not {"0", "A"} <= ranks or "K" in ranks, "The ranks start at “0”. Number them from 1, or from A to K.")


def _written_rank(draft: CardDraft) -> str:
    return draft.label.rank or draft.unparsed or next((each.text for each in draft.having(Role.ID)), "")


def _card(draft: CardDraft, findings: Findings) -> OracleCard | None:
    """The draft's card, or None after reporting why it makes none."""
    if not (face := draft.label.face):
        _report_unlabelled(draft, findings)
        return None
    try:
        require(all(len(each.text) <= MAX_OPTIONS * MAX_CARD_TEXT for each in draft.having(*TEXT_ROLES)), TOO_LONG)
        options = _exact_options(draft) if draft.exact else _options(draft, findings)
        require(len(options) <= MAX_OPTIONS, f"has more than {MAX_OPTIONS} choices.")
        require(all(len(option.text) <= MAX_CARD_TEXT for option in options), TOO_LONG)
    except Refusal as refusal:
        findings.error(draft.where, f"the {face} {refusal}")
        return None
    if not options:
        findings.warn(draft.where, "the card has no words.")
        return None
    return OracleCard(*face, options)


def _report_unlabelled(draft: CardDraft, findings: Findings) -> None:
    if "joker" in draft.unparsed.casefold():
        findings.warn(draft.where, "the game uses no jokers, so this was left out.")
    elif draft.unparsed:
        findings.error(draft.where, f"cannot tell which card {quoted(draft.unparsed)} is. Use a form like 7H.")
    elif draft.label.rank:
        findings.error(draft.where, "the card has a rank, but no suit or season.")
    elif draft.label.tone:
        findings.error(draft.where, "this is a Three Ages card, among cards for The Quiet Year.")
    else:
        findings.error(draft.where, "cannot tell which card this is. Give its rank, and its suit or season.")


def _number_suits(drafts: list[CardDraft], findings: Findings) -> None:
    """Takes suits given only as numbers in the order of the seasons, if it is clear where the count starts."""
    numbers = {draft.suit_number for draft in drafts}
    if (0 in numbers) == (4 in numbers):
        return
    first = 0 if 0 in numbers else 1
    order = ", ".join(f"{number} as {season}" for number, season in enumerate(SEASONS.values(), first))
    for draft in drafts:
        if draft.suit_number is not None and not draft.label.suit:
            draft.label = draft.label._replace(suit=SUITS[draft.suit_number - first])
            findings.warn("", f"The suits are given as numbers, and were read in the order of the year: {order}.")


def _rank_by_position(drafts: list[CardDraft], findings: Findings) -> list[CardDraft]:
    """Ranks a season that has no ranks from the ace to the king, or drops it with an error."""
    for suit, season in SEASONS.items():
        entries = [draft for draft in drafts if draft.label.suit == suit]
        if not _is_unranked(entries):
            continue
        if problem := _order_problem(entries):
            findings.error(entries[0].where, f"{season} {problem}")
            drafts = [draft for draft in drafts if draft.label.suit != suit]
        else:
            for draft, rank in zip(entries, RANKS, strict=True):
                draft.label = draft.label._replace(rank=rank)
    return drafts


def _is_unranked(entries: list[CardDraft]) -> bool:
    return bool(entries) and not any(draft.label.rank or draft.unparsed for draft in entries)


def _order_problem(entries: list[CardDraft]) -> str | None:
    """Why a season's order cannot give its ranks, if it cannot."""
    if len(entries) != len(RANKS):
        return f"has no ranks, so it needs 13 entries, from the ace to the king. It has {len(entries)}."
    mentioned = [{label.rank for _, text in draft.unused if (label := playing_card(text))} for draft in entries]
    has_most_ranks = len(set().union(*mentioned)) >= len(RANKS) - 1
    if has_most_ranks and any(rank not in each for rank, each in zip(RANKS, mentioned, strict=True)):
        return "seems to have its ranks under an unusual name, so their order would be a guess. Name it “rank”."
    return None


def _with_choices_gathered(drafts: list[CardDraft]) -> list[CardDraft]:
    """Where each choice has a numbered row, the rows of a card become one draft."""
    gathered: list[CardDraft] = []
    firsts: dict[Face | None, CardDraft] = {}
    for draft in drafts:
        if draft.choice and draft.label.face:
            draft.fields = [each._replace(header=each.header._replace(position=draft.choice)) for each in draft.fields]
            first = firsts.setdefault(draft.label.face, draft)
            if all(each.header.position != draft.choice for each in first.fields):
                first.fields += draft.fields
                continue
        gathered.append(draft)
    return gathered


def _exact_options(draft: CardDraft) -> tuple[Option, ...]:
    effects = {header.position: effects_from(text) for header, text in draft.having(Role.EFFECTS)}
    return tuple(
        Option("" if text == BOOKLET_TEXT else text, effects.get(header.position), draft.tags(header.position))
        for header, text in draft.having(*TEXT_ROLES)
    )


def _options(draft: CardDraft, findings: Findings) -> tuple[Option, ...]:
    if draft.having(Role.EFFECTS):
        findings.warn("", "Effects are not read from words. Pick them in the editor, or when each card comes up.")
    fields = draft.having(*TEXT_ROLES)
    choices = [
        (choice, header.position)
        for header, text in fields
        for choice in choices_in(text, alone=len(fields) == 1, plural=header.plural)
    ]
    choices = _with_lead_in(choices, draft, findings)
    if any(_is_cut_sentence(first, second) for (first, _), (second, _) in pairwise(choices)):
        findings.warn(draft.where, "one sentence seems to be cut into two choices. Put it in quotation marks.")
    title = draft.title and joined(draft.title) + (" " if ends_sentence(draft.title) else ": ")
    return tuple(Option(title + choice, None, draft.tags(position)) for choice, position in choices)


def _with_lead_in(choices: list[tuple[str, int]], draft: CardDraft, findings: Findings) -> list[tuple[str, int]]:
    """Puts the one text above several choices at the start of each, where it would else be a choice itself."""
    leads = draft.having(Role.VIBE, Role.TEXT)
    if len(leads) != 1 or len(draft.having(Role.OPTION, Role.QUESTION)) < 2:
        return choices
    if not choices or choices[0][0] != joined(leads[0].text):
        return choices
    lead_in = re.sub(r"(?i)\b(?:choose|pick) one:$", "", choices[0][0])
    findings.warn(draft.where, "the text above the choices was put at the start of each of them.")
    return [(joined(f"{lead_in} {choice}"), position) for choice, position in choices[1:]]


def _is_cut_sentence(first: str, second: str) -> bool:
    return first[0].isupper() and not ends_sentence(first) and second[0].islower() and ends_sentence(second)
