"""Decides which game the drafts are for, checks them, and makes the deck."""

import re
from itertools import pairwise

from msgspec.structs import replace

from indelible.cards.ages import END_OF_AGE, TONES, AgeCard, AgeDeck
from indelible.cards.limits import MAX_CARD_TEXT, MAX_QUESTIONS
from indelible.cards.notation import BOOKLET_TEXT, effects_from
from indelible.cards.oracle import FACES, MAX_OPTIONS, RANKS, SEASONS, SUITS, Face, Option, Oracle, OracleCard
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import TEXT_ROLES, Role
from indelible.cards.reading.labels import playing_card
from indelible.cards.reading.report import DeckReport, Findings, Problem
from indelible.cards.reading.wording import BULLET, choices_in, ends_sentence, is_question, items_in, joined, quoted
from indelible.refusal import Refusal, require
from indelible.world.words import MAX_NAME, one_line

_WHAT_A_DECK_NEEDS = (
    "No cards were found. A deck for The Quiet Year needs a playing card (such as 7H or Spring 7) and its text for "
    "each entry. A deck for Three Ages needs a Tone (Bright, Twilight or Bleak), a Verb and a prompt for each card."
)
_HAS_CODE = "This is a program: there is code in the words of its cards. Have it save its cards as JSON."
_SENTENCE_GAP = r"(?:(?<=[{0}])|(?<=[{0}][\"”’)])) (?=[A-Z“\"])"
_TOO_LONG = f"has a text of more than {MAX_CARD_TEXT:,} characters."


def recognise(findings: Findings, fallback_name: str) -> DeckReport:
    labels = [draft.label for draft in findings.drafts]
    ages = sum(bool(label.tone and (label.verb or not label.rank)) or bool(label.verb) for label in labels)
    playing = sum(bool(label.face or ((label.suit or label.rank) and not label.verb)) for label in labels)
    require(any(draft.is_card for draft in findings.drafts), _WHAT_A_DECK_NEEDS)
    require(2 * sum(draft.has_code for draft in findings.drafts) <= len(labels), _HAS_CODE)
    name = one_line((findings.name or fallback_name)[:MAX_NAME]) or "Imported deck"
    credit = findings.credit[:MAX_CARD_TEXT]
    deck: AgeDeck | Oracle
    missing = []
    has_tone, has_face = any(label.tone for label in labels), any(label.face for label in labels)
    if ages > playing or (ages == playing and (has_tone or not has_face)):
        deck = AgeDeck(name, _age_cards(findings.drafts, findings), credit)
    else:
        deck = Oracle(name, _oracle_cards(findings.drafts, findings), credit)
        present = {card.face for card in deck.cards}
        missing = [Problem("warning", f"No entry for the {face}.", True) for face in FACES if face not in present]
    if not deck.cards:
        return DeckReport(None, (*findings.problems(), Problem("error", _WHAT_A_DECK_NEEDS)))
    return DeckReport(deck, (*findings.problems(), *missing))


def _oracle_cards(drafts: list[CardDraft], findings: Findings) -> tuple[OracleCard, ...]:
    _number_suits(drafts, findings)
    # If the ranks count from 0, taking 1 for the ace would shift every card.
    ranks = {draft.label.rank or draft.unparsed or next(iter(draft.having(Role.ID)), ("", ""))[1] for draft in drafts}
    require(not {"0", "A"} <= ranks or "K" in ranks, "The ranks start at “0”. Number them from 1, or from A to K.")
    cards: dict[Face, tuple[str, OracleCard]] = {}
    for draft in _with_choices_gathered(_rank_by_position(drafts, findings)):
        if not (face := draft.label.face):
            _report_unlabelled(draft, findings)
            continue
        try:
            card = OracleCard(*face, _options(draft, findings))
            require(len(card.options) <= MAX_OPTIONS, f"has more than {MAX_OPTIONS} choices.")
            require(all(len(option.text) <= MAX_CARD_TEXT for option in card.options), _TOO_LONG)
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
    return tuple(cards[face][1] for face in FACES if face in cards)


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
    """Suits given only as numbers are taken in the order of the seasons, if it is clear where the count starts."""
    numbered = [draft for draft in drafts if draft.suit_number is not None and not draft.label.suit]
    numbers = {draft.suit_number for draft in drafts}
    if numbered and (0 in numbers) != (4 in numbers):
        first = 0 if 0 in numbers else 1
        for draft in numbered:
            draft.label = draft.label._replace(suit=SUITS[(draft.suit_number or 0) - first])
        order = ", ".join(f"{number} as {season}" for number, season in enumerate(SEASONS.values(), first))
        findings.warn("", f"The suits are given as numbers, and were read in the order of the year: {order}.")


def _rank_by_position(drafts: list[CardDraft], findings: Findings) -> list[CardDraft]:
    """Thirteen entries under a season, none with a rank, run from the ace to the king."""
    for suit, season in SEASONS.items():
        entries = [draft for draft in drafts if draft.label.suit == suit]
        if not entries or any(draft.label.rank or draft.unparsed for draft in entries):
            continue
        others = [{label.rank for _, text in draft.unused if (label := playing_card(text))} for draft in entries]
        if len(entries) != len(RANKS):
            problem = f"has no ranks, so it needs 13 entries, from the ace to the king. It has {len(entries)}."
        elif len(set().union(*others)) > 11 and any(rank not in each for rank, each in zip(RANKS, others, strict=True)):
            problem = "seems to have its ranks under an unusual name, so their order would be a guess. Name it “rank”."
        else:
            for draft, rank in zip(entries, RANKS, strict=True):
                draft.label = draft.label._replace(rank=rank)
            continue
        findings.error(entries[0].where, f"{season} {problem}")
        drafts = [draft for draft in drafts if draft.label.suit != suit]
    return drafts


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


def _options(draft: CardDraft, findings: Findings) -> tuple[Option, ...]:
    fields = draft.having(*TEXT_ROLES)
    require(all(len(each.text) <= MAX_OPTIONS * MAX_CARD_TEXT for each in fields), _TOO_LONG)
    if draft.exact:
        effects = {header.position: effects_from(text) for header, text in draft.having(Role.EFFECTS)}
        texts = [(header.position, "" if text == BOOKLET_TEXT else text) for header, text in fields]
        return tuple(Option(text, effects.get(position), draft.tags(position)) for position, text in texts)
    if draft.having(Role.EFFECTS):
        findings.warn("", "Effects are not read from words. Pick them in the editor, or when each card comes up.")
    lead = draft.having(Role.VIBE, Role.TEXT)
    choices = [
        (choice, each.header.position)
        for each in fields
        for choice in choices_in(each.text, alone=len(fields) == 1, plural=each.header.plural)
    ]
    if len(lead) == 1 and len(draft.having(Role.OPTION, Role.QUESTION)) > 1:
        lead_in = joined(lead[0].text)
        if choices and choices[0][0] == lead_in:
            lead_in = re.sub(r"(?i)\b(?:choose|pick) one:$", "", lead_in)
            choices = [(joined(f"{lead_in} {choice}"), position) for choice, position in choices[1:]]
            findings.warn(draft.where, "the text above the choices was put at the start of each of them.")
    for (first, _), (second, _) in pairwise(choices):
        if first[0].isupper() and not ends_sentence(first) and second[0].islower() and ends_sentence(second):
            findings.warn(draft.where, "one sentence seems to be cut into two choices. Put it in quotation marks.")
    title = draft.title and joined(draft.title) + (" " if ends_sentence(draft.title) else ": ")
    return tuple(Option(title + choice, None, draft.tags(position)) for choice, position in choices)


def _age_cards(drafts: list[CardDraft], findings: Findings) -> tuple[AgeCard, ...]:
    cards: dict[str, AgeCard] = {}
    seen: dict[AgeCard, str] = {}
    spellings: dict[str, str] = {}
    for number, draft in enumerate(drafts, 1):
        try:
            card = _age_card(draft, findings)
        except Refusal as refusal:
            findings.error(draft.where, f"the card {refusal}")
            continue
        if not draft.exact:
            card = replace(card, verb=spellings.setdefault(card.verb.casefold(), card.verb))
        if seen.setdefault(card, draft.where) != draft.where:
            findings.warn(draft.where, f"the same card as {seen[card]}. Both were kept.")
        given = [each.text for each in draft.having(Role.ID) if draft.exact and len(each.text) <= MAX_NAME]
        name = given[0] if given and given[0] not in cards else f"card-{number}"
        while name in cards:
            name += "b"
        cards[name] = replace(card, id=name)
    for tone in TONES:
        if cards and not any(card.is_end and card.tone == tone for card in cards.values()):
            findings.warn("", f"No {tone.title()} End of Age card.")
    return tuple(cards.values())


def _age_card(draft: CardDraft, findings: Findings) -> AgeCard:
    tone, verb = draft.label.tone, draft.label.verb
    require(not draft.label.face or tone, "is for The Quiet Year, among cards for Three Ages.")
    if not tone:
        described = f"the Tone {quoted(draft.unparsed)}" if draft.unparsed else "no Tone"
        raise Refusal(f"has {described}. It needs Bright, Twilight or Bleak.")
    if not verb:
        raise Refusal("has no Verb, such as Seed, Awaken or End of Age.")
    require(len(verb) <= MAX_NAME, f"has a Verb of more than {MAX_NAME} characters.")
    require(all(len(each.text) <= MAX_QUESTIONS * MAX_CARD_TEXT for each in draft.fields), _TOO_LONG)
    if verb == END_OF_AGE:
        vibe, prompts = _end_of_age(draft, findings)
        card = AgeCard("", tone, verb, vibe=vibe, prompts=prompts, tags=draft.tags(0))
    else:
        prompt, questions = _ordinary(draft, findings)
        card = AgeCard("", tone, verb, prompt, questions, tags=draft.tags(0))
    require(max(map(len, (card.prompt, card.vibe, *card.questions, *card.prompts))) <= MAX_CARD_TEXT, _TOO_LONG)
    return card


def _texts(draft: CardDraft, fields: list[CardField]) -> list[str]:
    """One text for each field, or several where its name is plural or its lines have bullets."""
    texts = []
    for header, text in fields:
        is_list = header.plural or sum(bool(BULLET.match(line)) for line in text.split("\n")) > 1
        texts += [text] if draft.exact else items_in(text) if is_list else [joined(text)]
    return texts


def _ordinary(draft: CardDraft, findings: Findings) -> tuple[str, tuple[str, ...]]:
    asked = draft.having(Role.OPTION, Role.QUESTION, Role.ALTERNATE)
    prompts = draft.having(Role.TEXT) or draft.having(Role.VIBE)
    if draft.having(Role.TEXT) and draft.having(Role.VIBE):
        findings.warn(draft.where, "only an End of Age has a Vibe, so this one was left out.")
    texts = _texts(draft, prompts + asked)
    if draft.exact and texts and not prompts:
        findings.warn(draft.where, "the card has no prompt.")
        texts.insert(0, "")
    require(texts and (prompts or not is_question(texts[0])), "has no prompt.")
    prompt, *questions = texts
    if not draft.exact:
        run_on: list[str] = []
        if not questions and is_question(prompt):
            prompt, *run_on = re.split(_SENTENCE_GAP.format(".!") + r"(?=[^.!]*\?)", prompt, maxsplit=1)
        elif len(questions) == 1 and asked and asked[0].header.plural:
            run_on = questions
        if run_on and (split := re.split(_SENTENCE_GAP.format("?"), run_on[0])) != questions:
            questions = split
            findings.warn(draft.where, "the questions run on, and were parted at each question mark.")
    require(len(questions) <= MAX_QUESTIONS, f"has more than {MAX_QUESTIONS} questions.")
    if not questions:
        findings.warn(draft.where, "the card has no questions.")
    return prompt, tuple(questions)


def _end_of_age(draft: CardDraft, findings: Findings) -> tuple[str, tuple[str, ...]]:
    """The Vibe comes first, in whichever column it stands."""
    texts = _texts(draft, draft.having(*TEXT_ROLES))
    if draft.exact and len(texts) < 4:
        # A card that is still being written comes back as it was.
        prompts = [each.text for each in draft.having(Role.TEXT, Role.QUESTION)]
        findings.warn(draft.where, "the End of Age lacks its Vibe or one of its three prompts.")
        return "".join(each.text for each in draft.having(Role.VIBE)), (*prompts, "", "", "")[:3]
    if len(texts) < 3:
        texts = [part for text in texts for part in re.split(r"(?<=[.!?]) (?=Mark\b)", text)]
    has_vibe = bool(draft.having(Role.VIBE)) or len(texts) > 3
    if not has_vibe and texts and draft.having(Role.QUESTION):
        has_vibe = bool(draft.having(Role.TEXT)) and not texts[0].casefold().startswith("mark")
    vibe, prompts = (texts[0], texts[1:]) if has_vibe and texts else ("", texts)
    require(len(prompts) == 3, f"is an End of Age, which needs a Vibe and three prompts. It has {len(prompts)}.")
    if not vibe:
        findings.warn(draft.where, "the End of Age has no Vibe.")
    return vibe, tuple(prompts)
