"""Checks drafts and makes Three Ages cards of them."""

import re

from msgspec.structs import replace

from indelible.cards.ages import END_OF_AGE, TONES, AgeCard
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.reading.drafts import TOO_LONG, Draft, Field, Findings
from indelible.cards.reading.headers import WORDING, Role
from indelible.cards.reading.wording import is_question, items_in, joined, quoted, without_bullet
from indelible.refusal import Refusal, require
from indelible.world.words import MAX_NAME

MAX_QUESTIONS = 12
_SENTENCE_GAP = r"(?:(?<=[{0}])|(?<=[{0}][\"”’)])) (?=[A-Z“\"])"


def age_cards(drafts: list[Draft], findings: Findings) -> tuple[AgeCard, ...]:
    cards: dict[str, AgeCard] = {}
    seen: dict[AgeCard, str] = {}
    spellings: dict[str, str] = {}
    for number, draft in enumerate(drafts, 1):
        try:
            card = _card(draft, findings)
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
    ended = {card.tone for card in cards.values() if card.is_end}
    for tone in TONES if cards else ():
        if tone not in ended:
            findings.warn("", f"No {tone.title()} End of Age card.")
    return tuple(cards.values())


def _card(draft: Draft, findings: Findings) -> AgeCard:
    tone, verb = draft.label.tone, draft.label.verb
    require(not draft.label.face or tone, "is for The Quiet Year, among cards for Three Ages.")
    if not tone:
        said = f"the Tone {quoted(draft.unread)}" if draft.unread else "no Tone"
        raise Refusal(f"has {said}. It needs Bright, Twilight or Bleak.")
    if not verb:
        raise Refusal("has no Verb, such as Seed, Awaken or End of Age.")
    require(len(verb) <= MAX_NAME, f"has a Verb of more than {MAX_NAME} characters.")
    require(all(len(each.text) <= MAX_QUESTIONS * MAX_CARD_TEXT for each in draft.fields), TOO_LONG)
    if verb == END_OF_AGE:
        vibe, prompts = _ending(draft, findings)
        card = AgeCard("", tone, verb, vibe=vibe, prompts=prompts, tags=draft.tags(0))
    else:
        prompt, questions = _ordinary(draft, findings)
        card = AgeCard("", tone, verb, prompt, questions, tags=draft.tags(0))
    require(max(map(len, (card.prompt, card.vibe, *card.questions, *card.prompts))) <= MAX_CARD_TEXT, TOO_LONG)
    return card


def _texts(draft: Draft, fields: list[Field]) -> list[str]:
    if draft.exact:
        return [each.text for each in fields]
    listed = (items_in(text) if _is_list(header.plural, text) else [joined(text)] for header, text in fields)
    return [text for texts in listed for text in texts]


def _is_list(plural: bool, text: str) -> bool:
    lines = text.split("\n")
    bullets = sum(without_bullet(line) != line for line in lines)
    return plural or bullets > 1


def _ordinary(draft: Draft, findings: Findings) -> tuple[str, tuple[str, ...]]:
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
        run_on = []
        if not questions and is_question(prompt):
            prompt, *rest = re.split(_SENTENCE_GAP.format(".!") + r"(?=[^.!]*\?)", prompt, maxsplit=1)
            run_on = rest
        elif len(questions) == 1 and asked and asked[0].header.plural:
            run_on = questions
        if run_on and (parted := re.split(_SENTENCE_GAP.format("?"), run_on[0])) != questions:
            questions = parted
            findings.warn(draft.where, "the questions run on, and were parted at each question mark.")
    require(len(questions) <= MAX_QUESTIONS, f"has more than {MAX_QUESTIONS} questions.")
    if not questions:
        findings.warn(draft.where, "the card has no questions.")
    return prompt, tuple(questions)


def _ending(draft: Draft, findings: Findings) -> tuple[str, tuple[str, ...]]:
    """The Vibe comes first, in whichever column it stands."""
    texts = _texts(draft, draft.having(*WORDING))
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
