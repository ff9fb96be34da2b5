"""Checks the drafts of a Three Ages deck, and makes its cards."""

import re
from collections.abc import Container

from msgspec.structs import replace

from indelible.cards.ages import END_OF_AGE, TONES, AgeCard
from indelible.cards.limits import MAX_CARD_TEXT, MAX_QUESTIONS
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import TEXT_ROLES, Role
from indelible.cards.reading.report import TOO_LONG, Findings
from indelible.cards.reading.wording import BULLET, is_question, items_in, joined, quoted
from indelible.refusal import Refusal, require
from indelible.world.words import MAX_NAME

_SENTENCE_GAP = r"(?:(?<=[{0}])|(?<=[{0}][\"”’)])) (?=[A-Z“\"])"
_BEFORE_QUESTION = re.compile(_SENTENCE_GAP.format(".!") + r"(?=[^.!]*\?)")
_AFTER_QUESTION = re.compile(_SENTENCE_GAP.format("?"))


def age_cards(drafts: list[CardDraft], findings: Findings) -> tuple[AgeCard, ...]:
    """The cards in the file's order, each with an id of its own."""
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
        card_id = _unused_id(draft, number, cards)
        cards[card_id] = replace(card, id=card_id)
    if cards:
        _check_endings(list(cards.values()), findings)
    return tuple(cards.values())


def _unused_id(draft: CardDraft, number: int, used: Container[str]) -> str:
    given = [each.text for each in draft.having(Role.ID) if draft.exact and len(each.text) <= MAX_NAME]
    card_id = given[0] if given and given[0] not in used else f"card-{number}"
    while card_id in used:
        card_id += "b"
    return card_id


def _check_endings(cards: list[AgeCard], findings: Findings) -> None:
    for tone in TONES:
        if not any(card.is_end and card.tone == tone for card in cards):
            findings.warn("", f"No {tone.title()} End of Age card.")


def _age_card(draft: CardDraft, findings: Findings) -> AgeCard:
    tone, verb = draft.label.tone, draft.label.verb
    require(not draft.label.face or tone, "is for The Quiet Year, among cards for Three Ages.")
    if not tone:
        described = f"the Tone {quoted(draft.unparsed)}" if draft.unparsed else "no Tone"
        raise Refusal(f"has {described}. It needs Bright, Twilight or Bleak.")
    if not verb:
        raise Refusal("has no Verb, such as Seed, Awaken or End of Age.")
    require(len(verb) <= MAX_NAME, f"has a Verb of more than {MAX_NAME} characters.")
    require(all(len(each.text) <= MAX_QUESTIONS * MAX_CARD_TEXT for each in draft.fields), TOO_LONG)
    if verb == END_OF_AGE:
        vibe, prompts = _end_of_age(draft, findings)
        card = AgeCard("", tone, verb, vibe=vibe, prompts=prompts, tags=draft.tags(0))
    else:
        prompt, questions = _ordinary(draft, findings)
        card = AgeCard("", tone, verb, prompt, questions, tags=draft.tags(0))
    require(max(map(len, (card.prompt, card.vibe, *card.questions, *card.prompts))) <= MAX_CARD_TEXT, TOO_LONG)
    return card


def _texts(draft: CardDraft, fields: list[CardField]) -> list[str]:
    """One text for each field, or several where its name is plural or its lines have bullets."""
    texts = []
    for header, text in fields:
        is_list = header.plural or sum(bool(BULLET.match(line)) for line in text.split("\n")) > 1
        texts += [text] if draft.exact else items_in(text) if is_list else [joined(text)]
    return texts


def _ordinary(draft: CardDraft, findings: Findings) -> tuple[str, tuple[str, ...]]:
    """The prompt and the questions of any card but an End of Age."""
    asked = draft.having(Role.OPTION, Role.QUESTION, Role.ALTERNATE)
    prompt, *questions = _prompt_first(draft, asked, findings)
    if not draft.exact:
        prompt, parted = _parted_questions(prompt, questions, share_a_cell=bool(asked) and asked[0].header.plural)
        if parted != questions:
            findings.warn(draft.where, "the questions run on, and were parted at each question mark.")
        questions = parted
    require(len(questions) <= MAX_QUESTIONS, f"has more than {MAX_QUESTIONS} questions.")
    if not questions:
        findings.warn(draft.where, "the card has no questions.")
    return prompt, tuple(questions)


def _prompt_first(draft: CardDraft, asked: list[CardField], findings: Findings) -> list[str]:
    """The card's texts, starting with its prompt."""
    prompts = draft.having(Role.TEXT) or draft.having(Role.VIBE)
    if draft.having(Role.TEXT) and draft.having(Role.VIBE):
        findings.warn(draft.where, "only an End of Age has a Vibe, so this one was left out.")
    texts = _texts(draft, prompts + asked)
    if draft.exact and texts and not prompts:
        findings.warn(draft.where, "the card has no prompt.")
        return ["", *texts]
    require(texts and (prompts or not is_question(texts[0])), "has no prompt.")
    return texts


def _parted_questions(prompt: str, questions: list[str], *, share_a_cell: bool) -> tuple[str, list[str]]:
    """Parts questions that run on after the prompt, or after each other in one cell."""
    if not questions and is_question(prompt):
        prompt, *questions = _BEFORE_QUESTION.split(prompt, maxsplit=1)
    elif not share_a_cell:
        return prompt, questions
    return prompt, _AFTER_QUESTION.split(questions[0]) if len(questions) == 1 else questions


def _end_of_age(draft: CardDraft, findings: Findings) -> tuple[str, tuple[str, ...]]:
    """The Vibe and the three prompts. The Vibe comes first, in whichever column it stands."""
    texts = _texts(draft, draft.having(*TEXT_ROLES))
    if draft.exact and len(texts) < 4:
        findings.warn(draft.where, "the End of Age lacks its Vibe or one of its three prompts.")
        return _unfinished_end_of_age(draft)
    if len(texts) < 3:
        texts = [part for text in texts for part in re.split(r"(?<=[.!?]) (?=Mark\b)", text)]
    vibe, *prompts = texts if texts and _starts_with_vibe(draft, texts) else ["", *texts]
    require(len(prompts) == 3, f"is an End of Age, which needs a Vibe and three prompts. It has {len(prompts)}.")
    if not vibe:
        findings.warn(draft.where, "the End of Age has no Vibe.")
    return vibe, tuple(prompts)


def _unfinished_end_of_age(draft: CardDraft) -> tuple[str, tuple[str, ...]]:
    """The texts of a card that was exported while still being written, as they were."""
    prompts = [each.text for each in draft.having(Role.TEXT, Role.QUESTION)]
    return "".join(each.text for each in draft.having(Role.VIBE)), (*prompts, "", "", "")[:3]


def _starts_with_vibe(draft: CardDraft, texts: list[str]) -> bool:
    if draft.having(Role.VIBE) or len(texts) > 3:
        return True
    uses_ordinary_columns = draft.having(Role.TEXT) and draft.having(Role.QUESTION)
    return bool(uses_ordinary_columns) and not texts[0].casefold().startswith("mark")
