"""The forms in which one card is edited. Each emits `changed` at every keystroke, so nothing waits to be saved."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from indelible.cards.ages import END_OF_AGE, SEED, TONES, AgeCard
from indelible.cards.limits import MAX_CARD_TEXT, MAX_QUESTIONS, MAX_TAGS
from indelible.cards.oracle import KING_OF_SPADES, MAX_OPTIONS, Option, OracleCard
from indelible.ui.decks.effects_picker import EffectsPicker
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, IconButton, Switch, Text, caption
from indelible.ui.widgets.fields import Notes, TextField
from indelible.ui.widgets.layouts import column, discard, row
from indelible.world.words import MAX_NAME, one_line


class _TagsField(TextField):
    def __init__(self, tags: tuple[str, ...]) -> None:
        super().__init__("Tags to screen by, such as death, hunger", ", ".join(tags), MAX_TAGS * (MAX_NAME + 2), 18)
        self._given = tags

    def tags(self) -> tuple[str, ...]:
        if self.text() == ", ".join(self._given):
            return self._given
        tags = (one_line(tag)[:MAX_NAME] for tag in self.text().split(","))
        return tuple(dict.fromkeys(filter(None, tags)))[:MAX_TAGS]


def _card_text(name: str, text: str) -> Notes:
    return Notes(name, text, 1, MAX_CARD_TEXT, most_lines=40)


def _words(notes: Notes) -> str:
    return notes.toPlainText().strip()


class AgeCardForm(QWidget):
    changed = Signal()
    deleted = Signal()

    def __init__(self, card: AgeCard) -> None:
        super().__init__()
        self._id = card.id
        self._tone = OneOf({tone: tone.title() for tone in TONES}, card.tone)
        self._verb = TextField("Verb", card.verb)
        self._end = Switch(END_OF_AGE, card.is_end, self._set_end)
        self._lead = _card_text("Prompt", card.vibe if card.is_end else card.prompt)
        self._tags = _TagsField(card.tags)
        self._lead_caption, self._rest_caption = caption(""), caption("")
        self._hint = Text("An End of Age has three prompts, so empty the other questions first.", 15, "warning")
        self._rest: list[Notes] = []
        self._rest_column = column(spacing=4)
        self._more = Button("Add a question", self._add_question, "quiet", icon="plus")
        delete = IconButton("trash-can-outline", "Delete this card", self.deleted.emit)
        head = row(self._tone, delete)
        head.setStretch(0, 1)
        parts = (head, row(self._verb, self._end), self._hint, self._lead_caption, self._lead, self._rest_caption)
        self.setLayout(column(*parts, self._rest_column, row(self._tags, self._more), None, spacing=6))
        texts = card.prompts if card.is_end else card.questions
        for text in (*texts, *[""] * (3 - len(texts))):
            self._add_text(text)
        self._tone.changed.connect(self.changed)
        for edited in (self._lead.textChanged, self._tags.textEdited, self._verb.textEdited):
            edited.connect(self._edited)
        self.setFocusProxy(self._lead)
        self._relabel()

    def card(self) -> AgeCard:
        texts = tuple(filter(None, map(_words, self._rest)))
        card = AgeCard(self._id, self._tone.value, SEED, tags=self._tags.tags())
        if self._is_end():
            return replace(card, verb=END_OF_AGE, vibe=_words(self._lead), prompts=(*texts, "", "", "")[:3])
        verb = one_line(self._verb.text())
        verb = SEED if verb.casefold() in ("", SEED.casefold(), END_OF_AGE.casefold()) else verb
        return replace(card, verb=verb, prompt=_words(self._lead), questions=texts)

    def _wants_end(self) -> bool:
        return one_line(self._verb.text()).casefold() == END_OF_AGE.casefold()

    def _is_end(self) -> bool:
        return self._wants_end() and sum(bool(_words(notes)) for notes in self._rest) <= 3

    def _set_end(self, on: bool) -> None:
        self._verb.setText(END_OF_AGE if on else SEED)
        self._edited()

    def _edited(self) -> None:
        self._relabel()
        self.changed.emit()

    def _relabel(self) -> None:
        end = self._is_end()
        self._end.setChecked(self._wants_end())
        self._hint.setVisible(self._wants_end() and not end)
        self._more.setVisible(not end and len(self._rest) < MAX_QUESTIONS)
        lead, rest = ("Vibe", "Prompt") if end else ("Prompt", "Question")
        self._lead_caption.setText(lead.upper())
        self._rest_caption.setText(f"{rest}s".upper())
        names = [lead, *(f"{rest} {number}" for number in range(1, len(self._rest) + 1))]
        for notes, name in zip([self._lead, *self._rest], names, strict=True):
            notes.setAccessibleName(name)
            notes.setPlaceholderText(name)

    def _add_text(self, text: str) -> None:
        notes = _card_text("", text)
        notes.textChanged.connect(self._edited)
        self._rest_column.addWidget(notes)
        QWidget.setTabOrder(self._rest[-1] if self._rest else self._lead, notes)
        self._rest.append(notes)

    def _add_question(self) -> None:
        self._add_text("")
        self._relabel()
        self._rest[-1].setFocus()


class OracleCardForm(QWidget):
    changed = Signal()

    def __init__(self, card: OracleCard) -> None:
        super().__init__()
        self._face = card.face
        self._choices: list[_OptionForm] = []
        self._column = column(spacing=14)
        self._more = Button("Add a choice", self._add_blank, "quiet", icon="plus")
        title = Text(f"{card.face.season}: the {card.face}", 22, serif=True, wrap=False)
        self.setLayout(column(row(title, None, self._more), self._column, None))
        for option in card.options:
            self._add(option)

    def card(self) -> OracleCard:
        return OracleCard(*self._face, tuple(choice.option() for choice in self._choices))

    def _add(self, option: Option) -> None:
        choice = _OptionForm(option, ends_game=self._face == KING_OF_SPADES)
        choice.changed.connect(self.changed)
        choice.remove.clicked.connect(partial(self._remove, choice))
        self._choices.append(choice)
        self._column.addWidget(choice)
        self._renumber()

    def _add_blank(self) -> None:
        self._add(Option())
        self._choices[-1].setFocus()
        self.changed.emit()

    def _remove(self, choice: "_OptionForm") -> None:
        self._choices.remove(choice)
        discard(choice)
        self._renumber()
        self.changed.emit()

    def _renumber(self) -> None:
        self._more.setVisible(len(self._choices) < MAX_OPTIONS)
        for number, choice in enumerate(self._choices, 1):
            choice.set_number(number, len(self._choices))


class _OptionForm(QWidget):
    changed = Signal()

    def __init__(self, option: Option, *, ends_game: bool) -> None:
        super().__init__()
        self._caption = caption("")
        self._text = _card_text("Left empty, this is read from the booklet.", option.text)
        self._tags = _TagsField(option.tags)
        self.remove = IconButton("trash-can-outline", "Remove this choice")
        self._picker = EffectsPicker()
        self._picker.set_effects(option.effects, offering=False)
        # Unticked with no effects, the table does what the card says by hand.
        self._nothing = Switch("No effect", option.effects == (), lambda _: self.changed.emit())
        self._asks = Text("Not picked yet: the table does what it says by hand.", 14, "muted")
        effects = row(self._picker, self._nothing)
        effects.setStretch(0, 1)
        self.setLayout(column(self._caption, self._text, row(self._tags, self.remove), effects, self._asks, spacing=6))
        if ends_game:
            self._picker.hide()
            self._nothing.hide()
            self._asks.setText("This card always ends the game.")
        else:
            self.changed.connect(self._follow)
            self._follow()
        for edited in (self._text.textChanged, self._tags.textEdited, self._picker.changed):
            edited.connect(self.changed)
        self.setFocusProxy(self._text)

    def set_number(self, number: int, of: int) -> None:
        self._caption.setText(f"CHOICE {number}")
        self._text.setAccessibleName(f"Choice {number}")
        self.remove.setVisible(of > 1)

    def option(self) -> Option:
        effects = self._picker.effects() or (() if self._nothing.isChecked() else None)
        return Option(_words(self._text), effects, self._tags.tags())

    def _follow(self) -> None:
        self._nothing.setVisible(not self._picker.effects())
        self._asks.setVisible(self.option().effects is None)
