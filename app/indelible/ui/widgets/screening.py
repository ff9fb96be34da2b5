"""Going through the cards against the table's agreement: by subject, unread, or one by one."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from indelible.cards.oracle import Face
from indelible.drawing.english import singulars, words_of
from indelible.games.core.table import Agreement
from indelible.games.quiet_year.state import Year, screenable
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column, flowing
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.world.words import count_of, excerpt, folded

# Other words for the subjects of our own cards.
_ALSO_CALLED = {
    "animal": "pet dog cat",
    "captivity": "slavery slave prison imprisonment kidnapping",
    "child": "kid baby infant minor",
    "death": "dying",
    "faith": "religion",
    "haunting": "ghost",
    "hunger": "famine starvation",
    "illness": "sickness disease plague pandemic",
    "violence": "gore torture",
}


class Screenable(NamedTuple):
    title: str
    text: str
    tags: tuple[str, ...]


def ruled_out(agreement: Agreement) -> str:
    limits = "; ".join(filter(None, (agreement.off_limits, agreement.off_screen)))
    return limits and f"You agreed to keep clear of: {excerpt(limits, 400)}"


def subjects_named(agreement: Agreement, subjects: Iterable[str]) -> set[str]:
    """Those of the cards' subjects that the table has agreed to keep clear of."""
    said = {form for word in words_of(f"{agreement.off_limits} {agreement.off_screen}") for form in singulars(word)}
    said |= {subject for subject, others in _ALSO_CALLED.items() if said & set(others.split())}
    return {subject for subject in subjects if all(singulars(word) & said for word in words_of(subject) or [""])}


def oracle_choices(year: Year) -> dict[tuple[Face, int], Screenable]:
    return {
        (face, place): Screenable(
            f"{str(face).capitalize()}, {face.season}: choice {place + 1}", choice.text, choice.tags
        )
        for face in screenable(year)
        for place, choice in enumerate(year.oracle.entry(face).options)
    }


class Screening(QWidget):
    changed = Signal()

    def __init__(self, things: list[Screenable], noun: str, struck: Collection[int] = ()) -> None:
        super().__init__()
        self._things, self._noun = things, noun
        tags = Counter(tag for thing in things for tag in thing.tags)
        self._tags = set(tags) - {
            tag for place, thing in enumerate(things) if place not in struck for tag in thing.tags
        }
        # What the table struck or restored one by one, which outranks the tags.
        self._by_hand = {place: True for place in struck if self._tags.isdisjoint(things[place].tags)}
        self._count, self._search, self._list = (
            Text("", 15, "muted"),
            TextField("Search the cards"),
            Listing("Cards. Space strikes one, or restores it"),
        )
        self._list.setFixedHeight(300)
        self._list.pressed_row.connect(self._flip)
        self._search.textChanged.connect(self._filter)
        self._search.entered.connect(self._list.setFocus)
        chips = [Button(tag.capitalize(), tip=f"On {tags[tag]} of them") for tag in sorted(tags)]
        self._chips = dict(zip(sorted(tags), chips, strict=True))
        for tag, chip in self._chips.items():
            chip.setCheckable(True)
            chip.clicked.connect(partial(self._flip_tag, tag))
        has_words = any(thing.text for thing in things)
        label = "Read them one by one (this spoils them)" if has_words else "Strike by card and choice"
        about = (
            "Strike a subject without reading any card:" if tags else "Strike whatever does not suit your agreement."
        )
        reveal = flowing([Button(label, self._reveal, icon="eye-outline")])
        self.setLayout(column(Text(about), flowing(chips), self._count, reveal, self._search, self._list))
        self._search.hide()
        self._list.hide()
        self._show_struck()

    @property
    def struck(self) -> set[int]:
        tagged = (bool(self._tags.intersection(thing.tags)) for thing in self._things)
        return {place for place, by_tag in enumerate(tagged) if self._by_hand.get(place, by_tag)}

    def subjects(self, before: Collection[str]) -> tuple[str, ...]:
        """Those struck here, and those of `before` that these cards do not have."""
        return tuple(sorted(self._tags | (set(before) - set(self._chips))))

    def strike(self, subjects: Collection[str]) -> None:
        """Exactly these, as far as the cards have them."""
        self._tags = set(subjects) & set(self._chips)
        self._show_struck()

    def _flip_tag(self, tag: str) -> None:
        self._tags ^= {tag}
        self._by_hand = {p: on for p, on in self._by_hand.items() if on or tag not in self._things[p].tags}
        self._show_struck()

    def _flip(self, place: int) -> None:
        self._by_hand[place] = place not in self.struck
        self._show_struck()

    def _reveal(self) -> None:
        for widget in (self._search, self._list):
            widget.setHidden(not widget.isHidden())
        self._show_struck()
        self._search.setFocus()

    def _filter(self) -> None:
        words = folded(self._search.text()).split()
        for place, thing in enumerate(self._things):
            # Without the choice's number, or "2 of hearts" would find every heart.
            text = folded(" ".join((thing.title.partition(":")[0], thing.text, *thing.tags)))
            self._list.setRowHidden(place, not all(word in text for word in words))
        self._list.setCurrentRow(next((at for at in range(self._list.count()) if not self._list.isRowHidden(at)), -1))

    def _show_struck(self) -> None:
        struck = self.struck
        for tag, chip in self._chips.items():
            chip.setChecked(tag in self._tags)
            chip.glyph = "cancel" * chip.isChecked()
            chip.updateGeometry()
        if not self._list.isHidden():
            self._list.show_rows(
                ListRow(
                    thing.text or thing.title,
                    thing.title * bool(thing.text),
                    "cancel" if place in struck else "checkbox-blank-outline",
                    place in struck,
                )
                for place, thing in enumerate(self._things)
            )
        self._count.setText(
            f"{len(struck)} of {count_of(len(self._things), self._noun)} struck" if struck else "Nothing is struck."
        )
        self.changed.emit()
