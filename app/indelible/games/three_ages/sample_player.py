"""How `indelible sample` plays Three Ages."""

from indelible.games.core.protocol import Prompt
from indelible.games.core.sample_player import SampleTable
from indelible.games.three_ages.state import current_card, marks_made


def take_step(sample: SampleTable, prompt: Prompt) -> None:
    if prompt.step == "mark":
        card = current_card(sample.table)
        changes = card.verb == "Remake" or (card.is_end and not marks_made(sample.table))
        if not ((changes or (sample.table.turn > 14 and sample.chance.random() < 0.2)) and sample.change(card.tone)):
            sample.draw(card.verb, card.tone)
        return
    if prompt.step in ("answer", "between"):
        sample.write_note(prompt, prompt.step, 0.5 if prompt.step == "answer" else 1)
    sample.go_on(prompt)
