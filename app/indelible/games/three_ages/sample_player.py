"""How the sample plays Three Ages."""

from indelible.games.core.protocol import Prompt
from indelible.games.core.sample_player import SamplePlayer, SampleTable, go_on
from indelible.games.three_ages.events import AgesDealt
from indelible.games.three_ages.state import current_card, marks_made


def _play(sample: SampleTable, prompt: Prompt) -> None:
    match prompt.step:
        case "beginning":
            sample.draw_beginning()
        case "mark":
            card = current_card(sample.table)
            changes = card.verb == "Remake" or (card.is_end and not marks_made(sample.table))
            drawn = (changes and sample.draw_change(card.tone)) or sample.draw_new(card.verb, card.tone)
            _ = drawn or sample.draw_change(card.tone) or sample.draw_anything()
            return
        case "answer":
            sample.jot(prompt, "answer", 0.25)
        case "between":
            sample.jot(prompt, "between", 1)
    go_on(sample, prompt)


def _marks(deal: AgesDealt) -> int:
    return sum([card.is_end for card in deck].index(True) + 3 for deck in deal.decks)


PLAYER = SamplePlayer(_play, _marks, great=True)
