"""Three Ages on the play page: the card, its questions or three prompts, and the Ages so far."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from indelible.cards.ages import TONES, AgeCard, Tone
from indelible.games.core.table import AnyTable
from indelible.games.three_ages.arcs import AGES
from indelible.games.three_ages.by_hand import instructions
from indelible.games.three_ages.prompts import verbs_in_play
from indelible.games.three_ages.rules import ChooseQuestion, TellCard
from indelible.games.three_ages.state import AgesTable, current_card, marks_made, question_of, standing
from indelible.games.three_ages.telling import playtest_report
from indelible.ui.games.panel import Form, Panel
from indelible.ui.games.three_ages.age_sheet import AgeSheet, age_name
from indelible.ui.games.three_ages.tones import AgeTile
from indelible.ui.widgets.card_face import Announcement, CardFace, CardPassage
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import flowing, holding, row


class AgesPanel(Panel):
    def face(self) -> CardFace | None:
        table: AgesTable = self.controller.table
        if not table.play.mid_turn or table.play.over:
            return None
        card = current_card(table)
        passages = self._three_prompts(card) if card.is_end else self._questions(card)
        heading = f"{card.tone.title()} · {card.verb}"
        return CardFace(
            f"{table.turn}/{card.id}", heading, card.tone, passages, spent=self.controller.prompt.step == "end-of-age"
        )

    def hint_key(self) -> str:
        step = self.controller.prompt.step
        return "end-mark" if step == "mark" and current_card(self.controller.table).is_end else step

    def _wordless(self) -> str:
        by_hand = self.controller.table.play.by_hand
        return "Read the words from your own card." if by_hand else "No spare card is left. Word this one yourselves."

    def _questions(self, card: AgeCard) -> tuple[CardPassage, ...]:
        table: AgesTable = self.controller.table
        drawing = self.controller.prompt.step == "mark"
        lead = CardPassage(card.prompt or self._wordless(), stands_in=not card.prompt)
        passages = [lead if drawing or not card.questions else lead._replace(state="passed")]
        chosen = question_of(table, table.play.turns[-1])
        for number, text in enumerate(card.questions):
            if drawing:
                passages.append(CardPassage(f"· {text}", "item", "later"))
            else:
                choose = ChooseQuestion(number)
                passages.append(
                    CardPassage(text, "item", "chosen" if text == chosen else "passed" if chosen else "open", choose)
                )
        return tuple(passages)

    def _three_prompts(self, card: AgeCard) -> tuple[CardPassage, ...]:
        made = marks_made(self.controller.table)
        passages = [
            CardPassage(card.vibe or self._wordless(), "vibe", "passed" if made else "open", stands_in=not card.vibe)
        ]
        for place, text in enumerate(card.prompts):
            words = text or f"The {('first', 'second', 'third')[place]} Mark"
            if place < made:
                passages.append(CardPassage(f"Done. {words}", "item", "passed"))
            else:
                passages.append(CardPassage(f"{place + 1}. {words}", "item", "chosen" if place == made else "later"))
        return tuple(passages)

    def form(self) -> Form:
        if self.controller.table.play.over:
            return self._report()
        return self._real_card() if self.controller.prompt.step == "tell-card" else super().form()

    def _real_card(self) -> Form:
        tones: OneOf[Tone | None] = OneOf({tone: tone.title() for tone in TONES}, None)

        def tell(verb: str) -> None:
            if tones.value:
                self.controller.send(TellCard(tones.value, verb))
            else:
                self.controller.hinted.emit("Choose the card’s Tone first.")

        other = TextField("Another Verb")
        other.entered.connect(lambda: tell(other.text()))
        *verbs, end = (Button(verb, partial(tell, verb)) for verb in verbs_in_play(self.controller.table))
        stacking = Button("How to build the decks", partial(self.controller.asked.emit, "rules"), "quiet", size=15)
        return Form([caption("Its Tone"), tones, caption("Its Verb"), end, flowing(verbs), other, stacking])

    def _ages(self) -> list[tuple[str, str, list[tuple[Tone, bool]]]]:
        """Each Age that has begun, its name, and its cards."""
        table: AgesTable = self.controller.table
        ages = []
        for name in () if table.play.setting_up else AGES[: table.play.age + 1]:
            cards = [standing(table, turn.drawn) for turn in table.play.turns if turn.chapter == name]
            ages.append((name, age_name(table, name), [(card.tone, card.is_end) for card in cards]))
        return ages

    def strip_shows(self) -> object:
        return self._ages()

    def strip_part(self) -> QWidget | None:
        tiles = []
        for age, name, cards in self._ages():
            tiles.append(tile := AgeTile(age, name, cards))
            tile.clicked.connect(partial(self._name_age, age, tile))
        return holding(row(*tiles, spacing=6)) if tiles else None

    def _name_age(self, age: str, tile: QWidget) -> None:
        self.controller.sheet_wanted.emit(partial(AgeSheet, age=age), tile)

    def _report(self) -> Form:
        def copy() -> None:
            report = playtest_report(self.controller.table, self.controller.session.seconds_per_turn)
            QGuiApplication.clipboard().setText(report)
            self.controller.hinted.emit("A summary of the game is on the clipboard. Nothing is sent from here.")

        tip = "The TWWY rules invite a playtest report. Nothing is sent from here."
        return Form(closing=[Button("Copy a playtest summary", copy, tip=tip, size=14, wrap=True)])

    @staticmethod
    def real_cards(table: AgesTable) -> list[tuple[str, str]]:
        return instructions(table.play.arc, table.play.arc.players) if table.play.by_hand else []

    def moment(self, before: AnyTable) -> Announcement | None:
        table: AgesTable = self.controller.table
        if table.turn > before.turn and (card := current_card(table)).is_end:
            return Announcement(f"The End of {table.play.chapter}", card.vibe, card.tone)
        return None
