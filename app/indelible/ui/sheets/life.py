"""A place's life in order, for the bubble by the pointer and for its sheet."""

from indelible.games.chronicle import stories
from indelible.games.core.table import AnyTable
from indelible.games.lives import Moment, life_of
from indelible.ui.widgets.change_labels import CONDITIONS
from indelible.ui.widgets.controls import Text, magnify
from indelible.ui.widgets.layouts import Part, row
from indelible.world.harm import Harms
from indelible.world.marks import Mark
from indelible.world.places import places_of
from indelible.world.words import count_of, excerpt, listed

EXCERPT = 260
VEIL_WARNING = "Whoever has the game’s file can lift a veil, so share an export instead."
# How much of a life the bubble tells, from everything to the least that is still a life.
DETAILS = ((99, 3), (99, 1), (99, 0), (6, 0), (4, 0), (2, 0))


def heading(table: AnyTable, harms: Harms, mark: Mark) -> list[Part]:
    if mark.fog:
        return [Text("Something here is veiled.", 19, serif=True, italic=True)]
    place = places_of(table.world.marks).of(mark.id)
    once = f"Once {listed(list(place.former_names))}" if place.former_names else ""
    under = " · ".join(filter(None, (CONDITIONS[harms.condition_of(place)], excerpt(once, EXCERPT))))
    return [Text(place.name or "An unnamed drawing", 25, serif=True), *([Text(under, 15, "accent")] if under else [])]


def moment_parts(table: AnyTable, moment: Moment, most_words: int, alone: bool) -> list[Text]:
    """A moment that is `alone` in its life shows its card, in place of saying that the place was drawn."""
    when = Text(f"{moment.who} · {moment.when}", 13, "muted", wrap=False)
    parts = [when] if alone else [Text(moment.what, 18, serif=True), when]
    if alone and most_words and moment.turn:
        entry = stories(table)[moment.era].entries[moment.turn - 1]
        card = f"{entry.card}: {entry.text}" if entry.text else entry.card
        parts.append(Text(excerpt(card, EXCERPT), 17, "muted", serif=True, italic=True))
    said = [f"{line.label} — {line.text}" if line.label else line.text for line in moment.words[:most_words]]
    return parts + [Text(excerpt(words, EXCERPT), 17, serif=True, italic=not alone) for words in said]


def life_parts(table: AnyTable, harms: Harms, mark: Mark, most_moments: int, most_words: int) -> list[Part]:
    """Past `most_moments`, the first and the latest are told, and those between are counted."""
    parts = heading(table, harms, mark)
    if mark.fog:
        return parts
    first, *later = life_of(table, mark.id, harms)
    parts += (
        _compact(moment_parts(table, first, most_words, False))
        if later
        else moment_parts(table, first, most_words, True)
    )
    if (skipped := len(later) + 1 - most_moments) > 0:
        parts.append(Text(f"… {count_of(skipped, 'more change')}, in its story …", 13, "muted"))
    for moment in later[max(skipped, 0) :]:
        parts += _compact(moment_parts(table, moment, most_words, False))
    return parts


def _compact(moment: list[Text]) -> list[Part]:
    """What happened and when, side by side."""
    what, when, *words = moment
    when.setFixedWidth(min(when.sizeHint().width(), magnify(170)))
    line = row(what, when)
    line.setStretch(0, 1)
    return [2, line, *words]
