"""One Three Ages deck, kept in many ways."""

import json
import textwrap
from itertools import groupby

import pytest

from indelible.cards.reading import as_json, read_deck, read_pasted
from tests.cards.reading.kept import AGES, CARDS, markdown_table, saved, table, workbook

NL = "\n"
BY_TONE = {tone: [card for card in CARDS if card.tone == tone] for tone in ("Bright", "Twilight", "Bleak")}


def each(write, between="\n\n"):
    return between.join(map(write, CARDS))


def rows(header, write, separator=","):
    return table([*([header] if header else []), *map(write, CARDS)], separator)


def listed(card, bullet="- "):
    return "".join(f"\n{bullet.format(number)}{text}" for number, text in enumerate(card.rest, 1))


def wrapped(width, bullet):
    return each(
        lambda c: NL.join(
            [f"{c.tone} {c.verb}", *(textwrap.fill(t, width) for t in [c.lead, *(bullet + q for q in c.rest)])]
        ),
        NL,
    )


def by_verb(cards):
    return [(verb, list(run)) for verb, run in groupby(cards, key=lambda card: card.verb)]


def record(card):
    return {"vibe": card.lead, "prompts": card.rest} if card.is_end else {"prompt": card.lead, "questions": card.rest}


IN_ORDER = {
    "no header": rows(None, lambda c: [c.tone, c.verb, c.lead, *c.rest], "\t"),
    "reversed": rows(
        ["Q3", "Q2", "Q1", "Prompt / Vibe", "VERB", "TONE"],
        lambda c: [*c.three[::-1], c.lead, c.verb.upper(), c.tone.upper()],
        ";",
    ),
    "a Vibe column": rows(
        ["Tone", "Verb", "Prompt", "Questions", "Vibe"],
        lambda c: (
            [c.tone, c.verb, "", NL.join(c.rest), c.lead] if c.is_end else [c.tone, c.verb, c.lead, NL.join(c.rest)]
        ),
    ),
    "bars in a cell": rows(
        ["ID", "Mood", "Type", "Text", "Questions"], lambda c: [7, c.tone, c.verb, c.lead, " | ".join(c.rest)]
    ),
    "semicolons in a cell": rows(
        ["Card", "Prompt", "Questions"], lambda c: [f"{c.tone} {c.verb}", c.lead, "; ".join(c.rest)]
    ),
    "questions run on": rows(
        ["Tone", "Verb", "Prompt", "Questions"], lambda c: [c.tone, c.verb, c.lead, " ".join(c.rest)]
    ),
    "a merged header": rows(
        ["Tone", "Verb", "Prompt", "Questions", "", ""], lambda c: [c.tone, c.verb, c.lead, *c.three]
    ),
    "a card to a column": table(
        zip(
            ["Tone", "Verb", "Prompt", "Q1", "Q2", "Q3"],
            *([c.tone, c.verb, c.lead, *c.three] for c in CARDS),
            strict=True,
        )
    ),
    "Markdown table": markdown_table(
        ["Tone", "Verb", "Prompt", "Questions"], [[f"**{c.tone}**", c.verb, c.lead, "<br>".join(c.rest)] for c in CARDS]
    ),
    "Markdown headings": "# Our deck\n\n"
    + each(lambda c: f"## {c.verb} ({c.tone})\n\n*{c.lead}*\n{listed(c, '{}. ')}"),
    "shouted, without bullets": each(lambda c: f"{c.tone.upper()} — {c.verb.upper()}\n{c.lead}{listed(c, '')}", NL),
    "numbered": NL.join(f"{n}. {c.tone} / {c.verb}\n   {c.lead}{listed(c, '   * ')}" for n, c in enumerate(CARDS, 1)),
    "heading and prompt on a line": each(lambda c: f"{c.tone} {c.verb}: {c.lead}{listed(c)}"),
    "Tone and Verb on two lines": each(lambda c: f"{c.tone}\n{c.verb}\n{c.lead}{listed(c, '•')}"),
    "keys and values": each(
        lambda c: (
            f"Tone: {c.tone}\nVerb: {c.verb}\n"
            + ("Vibe: {}\nPrompts:" if c.is_end else "Prompt: {}\nQuestions:").format(c.lead)
            + listed(c)
        )
    ),
    **{
        f"questions after {key}": each(
            lambda c, key=key: f"{c.tone}, {c.verb}\n{c.lead}{listed(c, '- ' if c.is_end else key)}"
        )
        for key in ("Q: ", "Q{}: ", "q{}) ")
    },
    "numbered keys": json.dumps(
        [
            {
                "Tone": c.tone,
                "Verb": c.verb.lower().replace(" ", "_"),
                "Text": c.lead,
                **{f"question_{n}": q for n, q in enumerate(c.rest, 1)},
            }
            for c in CARDS
        ]
    ),
    **{f"wrapped at {width}{bullet}": wrapped(width, bullet) for width in (16, 22, 31) for bullet in ("", "• ")},
}
GROUPED = {
    "Markdown sections": NL.join(
        f"# {tone} cards\n"
        + NL.join(f"## {verb}\n" + "\n\n".join(c.lead + listed(c) for c in run) for verb, run in by_verb(cards))
        for tone, cards in BY_TONE.items()
    ),
    "nested bullets": NL.join(
        f"{tone}:\n" + NL.join(f"- {c.verb}: {c.lead}{listed(c, '  - ')}" for c in cards)
        for tone, cards in BY_TONE.items()
    ),
    "Tones under Verbs": NL.join(
        f"# {verb}\n" + NL.join(f"## {c.tone}\n{c.lead}{listed(c)}" for c in run)
        for verb, run in by_verb(sorted(CARDS, key=lambda card: card.verb))
    ),
    "merged Tones": table(
        [
            ["Tone", "Verb", "Prompt", "Q1", "Q2", "Q3"],
            *(
                [tone * (not n), c.verb, c.lead, *c.rest]
                for tone, cards in BY_TONE.items()
                for n, c in enumerate(cards)
            ),
        ]
    ),
    "keyed by Tone": json.dumps(
        {tone: [{"verb": c.verb, **record(c)} for c in cards] for tone, cards in BY_TONE.items()}
    ),
    "keyed by Tone and Verb": json.dumps(
        {tone: {verb: [record(c) for c in run] for verb, run in by_verb(cards)} for tone, cards in BY_TONE.items()}
    ),
}


def in_any_order(reading):
    assert not reading.failed, reading.problems[:3]
    return sorted(as_json(reading)["cards"], key=str) == sorted(AGES, key=str)


@pytest.mark.parametrize("shape", IN_ORDER)
def test_every_shape_gives_the_same_cards_in_order(shape):
    reading = read_pasted(IN_ORDER[shape])
    assert not reading.failed, reading.problems[:3]
    assert as_json(reading)["cards"] == AGES
    assert len({card.id for card in reading.deck.cards}) == len(AGES)


@pytest.mark.parametrize("shape", GROUPED)
def test_headings_give_their_tone_and_verb_to_the_cards_under_them(shape):
    assert in_any_order(read_pasted(GROUPED[shape]))


def test_a_sheet_to_a_tone(tmp_path):
    sheets = {
        tone: [["Verb", "Prompt", "Q1", "Q2", "Q3"], *([c.verb, c.lead, *c.rest] for c in cards)]
        for tone, cards in BY_TONE.items()
    }
    assert in_any_order(read_deck(saved(tmp_path, "ages.xlsx", workbook(sheets))))


def test_a_file_to_a_tone(tmp_path):
    for tone, cards in BY_TONE.items():
        saved(tmp_path, f"{tone}.txt", "\n\n".join(f"{c.verb}\n{c.lead}{listed(c)}" for c in cards))
    assert in_any_order(read_deck(tmp_path))


def test_a_vibe_that_starts_with_a_tone_is_not_a_heading():
    reading = read_pasted("Twilight, End of Age\nTwilight falls on\nthe sea.\n- Mark one.\n- Mark two.\n- Mark three.")
    assert [card.vibe for card in reading.deck.cards] == ["Twilight falls on the sea."]
