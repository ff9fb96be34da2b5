"""A game of Three Ages as a chronicle, as a record and as a playtest report."""

from collections.abc import Mapping
from typing import Any

from indelible.cards.ages import AgeCard
from indelible.games.core.protocol import ChapterProgress, Telling
from indelible.games.core.story import Entry, Line
from indelible.games.three_ages.arcs import AGES
from indelible.games.three_ages.state import AgesTable, AgeTurn, question_of, standing
from indelible.world.stroke import Ink
from indelible.world.words import count_of

# Each Age's light, which is only a colour: it says nothing of the cards to come.
AGE_MOODS = ("bright", "bleak", "twilight")

MOODS: dict[str, Ink] = {"bright": "gold", "twilight": "plum", "bleak": "sea"}
MOODS |= {age: MOODS[mood] for age, mood in zip(AGES, AGE_MOODS, strict=True)}


def progress(table: AgesTable) -> tuple[ChapterProgress, ...]:
    ages = table.play
    cards = 3 * ages.arc.players + 1
    ended = {turn.chapter for turn in ages.turns if turn.drawn.is_end}
    return tuple(
        ChapterProgress(name, AGE_MOODS[age], 1.0 if name in ended else min(1.0, ages.drawn_in(age) / cards))
        for age, name in enumerate(AGES)
    )


def last_ending(table: AgesTable, turn: int) -> str | None:
    """The Tone of the latest End of Age card, up to a turn."""
    ends = [each.drawn for each in table.play.turns[:turn] if each.drawn.is_end]
    return standing(table, ends[-1]).tone if ends else None


def tell(table: AgesTable) -> Telling:
    return Telling((Line("Arc", table.play.arc.name),), tuple(_entry(table, turn) for turn in table.play.turns), ())


def _entry(table: AgesTable, turn: AgeTurn) -> Entry:
    card, number = standing(table, turn.drawn), turn.number
    question = question_of(table, turn)
    answer = table.said(question or "Answer", number, "answer") or ((Line(question),) if question else ())
    return Entry(
        number,
        table.players[turn.player].name,
        turn.chapter,
        f"Turn {number}",
        f"{card.tone.title()} · {card.verb}",
        card.tone,
        "\n".join(filter(None, (card.prompt, card.vibe, *card.prompts))),
        (
            *table.said("The card", number, "prompt"),
            *(answer if question or not (card.questions or card.is_end) else ()),
            *table.said("Time passes", number, "between"),
        ),
        unasked=tuple(each for each in card.questions if question and each != question),
    )


def record(table: AgesTable) -> dict[str, Any]:
    ages = table.play
    return {
        "arc": ages.arc.name,
        "turns": [_turn(table, turn) for turn in ages.turns],
        "undrawn": [
            {"chapter": name, "card": _card(standing(table, card))}
            for age, name in enumerate(AGES)
            for card in ages.undrawn(age)
        ],
    }


def _turn(table: AgesTable, turn: AgeTurn) -> dict[str, Any]:
    card, question = standing(table, turn.drawn), question_of(table, turn)
    answered = question or not (card.questions or card.is_end)
    answer = table.note(table.open_key(turn.number, "answer")) if answered else ""
    return {"card": _card(card), "question": question, "answer": answer or None}


def _card(card: AgeCard) -> dict[str, Any]:
    words = (
        {"vibe": card.vibe or None, "prompts": list(card.prompts)}
        if card.is_end
        else {"prompt": card.prompt or None, "questions": list(card.questions)}
    )
    return {"id": card.id, "tone": card.tone, "verb": card.verb, **words}


def playtest_report(table: AgesTable, seconds: Mapping[int, float]) -> str:
    """`seconds` is the time that each turn took."""
    ages = table.play
    lines = [
        "Three Ages (TWWY), played in Indelible",
        f"Players: {len(table.players)}",
        f"Arc: {ages.arc.name}",
        f"Deck: {ages.deck_name}" + (" (real cards)" if ages.by_hand else ""),
    ]
    for name in AGES:
        turns = [turn.number for turn in ages.turns if turn.chapter == name]
        minutes = round(sum(seconds.get(number, 0) for number in turns) / 60)
        lines.append(f"{name}: {count_of(len(turns), 'turn')}, {count_of(minutes, 'minute')}")
    return "\n".join(lines + ["Finished early"] * ages.finished_early)
