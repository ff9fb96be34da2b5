"""Picks an Oracle choice's effects: one click for the effect, and more only for its variants."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

from indelible.cards.effects import Effect, describe
from indelible.ui.widgets.choosers import OneOf, Stepper
from indelible.ui.widgets.controls import Button, IconButton, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part, RoundedPanel, Slot, column, discard, flowing, row
from indelible.world.words import count_of, one_line

T = TypeVar("T")
MAX_EFFECTS, MAX_FALLBACKS = 8, 4
OFFERED = {
    "Start project": Effect("start"),
    "Finish early": Effect("finish"),
    "Fail projects": Effect("fail"),
    "Change dice": Effect("dice", weeks=1),
    "Take over": Effect("take-over"),
    "Hold dice": Effect("hold"),
    "Abundance": Effect("resource", pool="abundance"),
    "Scarcity": Effect("resource"),
    "Extra action": Effect("grant"),
    "Discard": Effect("discard"),
    "End week": Effect("end-week"),
}


class EffectsPicker(QWidget):
    """`changed` follows what the user does, and not `set_effects`."""

    accessible_role = QAccessible.Role.Grouping
    changed = Signal()

    def __init__(self, parent: QWidget | None = None, *, fallback: bool = False) -> None:
        super().__init__(parent)
        self._fallback = fallback
        self._rows: list[_EffectRow] = []
        self._list = column(spacing=6)
        self._offers = flowing(
            Button(name, partial(self._pick, each), tip=describe(each), size=15) for name, each in OFFERED.items()
        )
        self._more = Button("Add a fallback" if fallback else "Add an effect", self._offer, icon="plus", size=15)
        self.setLayout(column(self._list, self._more, self._offers, spacing=6))
        self.setAccessibleName("Fallbacks" if fallback else "Effects")
        self._show_offers(not fallback)

    def effects(self) -> tuple[Effect, ...]:
        return tuple(each.effect for each in self._rows)

    def set_effects(self, effects: tuple[Effect, ...] | None, *, offering: bool | None = None) -> None:
        """The effects on offer are shown at once if none is picked, unless `offering` says otherwise."""
        for each in self._rows:
            discard(each)
        self._rows = []
        for effect in effects or ():
            self._add(effect)
        self._show_offers(not (effects or self._fallback) if offering is None else offering)

    def _show_offers(self, shown: bool) -> None:
        room = len(self._rows) < (MAX_FALLBACKS if self._fallback else MAX_EFFECTS)
        self._offers.setVisible(shown and room)
        self._more.setVisible(not shown and room)

    def _offer(self) -> None:
        by_keyboard = self._more.hasFocus()
        for each in self._rows:
            each.set_open(False)
        self._show_offers(True)
        if by_keyboard:
            self._offers.findChildren(Button)[0].setFocus()

    def _add(self, effect: Effect) -> "_EffectRow":
        added = _EffectRow(effect, is_fallback=self._fallback)
        added.changed.connect(self.changed)
        added.removed.connect(partial(self._remove, added))
        self._rows.append(added)
        self._list.addWidget(added)
        added.show()
        return added

    def _pick(self, effect: Effect) -> None:
        by_keyboard = any(button.hasFocus() for button in self._offers.findChildren(Button))
        added = self._add(effect)
        added.set_open(True)
        self._show_offers(False)
        if by_keyboard:
            added.setFocus()
        self.changed.emit()

    def _remove(self, removed: "_EffectRow") -> None:
        self._rows.remove(removed)
        discard(removed)
        self._show_offers(not self._rows and not self._fallback)
        self.changed.emit()


class _EffectRow(RoundedPanel):
    """One effect in words, which opens to show its variants."""

    changed = Signal()
    removed = Signal()

    def __init__(self, effect: Effect, *, is_fallback: bool) -> None:
        super().__init__(None, "frame", "hover")
        self.effect, self._is_fallback, self._open = effect, is_fallback, False
        self._words = Button(describe(effect), lambda: self.set_open(not self._open), "quiet", size=15, wrap=True)
        self._variants = Slot()
        heading = row(self._words, IconButton("close", "Remove this effect", self.removed.emit), spacing=0)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._variants, spacing=2, margin=6))
        self.setFocusProxy(self._words)
        self.set_open(False)

    def set_open(self, opened: bool) -> None:
        parts = list(self._controls()) if opened else []
        self._open = bool(parts)
        self._variants.hold(column(*parts, spacing=6) if parts else None)
        self._variants.setVisible(self._open)
        if self.effect.kind not in ("end-week", "end-game"):
            self._words.glyph = "chevron-down" if self._open else "chevron-right"

    def _set(self, **changes: object) -> None:
        self.effect = replace(self.effect, **changes)
        if not _may_find_nothing(self.effect):
            self.effect = replace(self.effect, otherwise=())
        self._words.set_label(describe(self.effect))
        self._words.updateGeometry()
        self.changed.emit()

    def _one_of(self, field: str, choices: Mapping[T, str]) -> QWidget:
        return OneOf(choices, getattr(self.effect, field), lambda value: self._set(**{field: value}))

    def _controls(self) -> Iterator[Part]:
        effect = self.effect
        match effect.kind:
            case "start":
                least = Stepper("Least length", effect.weeks, 1, 6, partial(count_of, thing="week"))
                least.changed.connect(lambda: self._set(weeks=least.value if least.value > 1 else 0))
                yield row(Text("At least", wrap=False), least, None)
            case "fail":
                yield self._one_of("which", {"one": "One", "all-but-one": "All but one", "any": "Any"})
            case "dice":
                yield self._one_of("which", {"one": "One die", "all": "Every die"})
                weeks = Stepper("Weeks", effect.weeks, -12, 12, lambda value: f"{value:+}".replace("-", "−"))
                weeks.changed.connect(lambda: self._step_dice(weeks))
                yield row(Text("Weeks", wrap=False), weeks, None)
            case "resource":
                removes = self._one_of("remove", {False: "Add one", True: "Remove one"})
                name = TextField("Named by the player", effect.name, size=18)
                name.textEdited.connect(lambda text: self._set(name=one_line(text)))
                yield from (removes, name)
            case "grant":
                actions = {None: "Any", "discover": "Discover", "discuss": "Discuss", "project": "Project"}
                yield self._one_of("action", actions)
            case "discard":
                count = Stepper("Cards to discard", effect.count, 1, 12)
                count.changed.connect(lambda: self._set(count=count.value))
                yield row(Text("Cards", wrap=False), count, None)
        if not self._is_fallback and (_may_find_nothing(effect) or effect.kind == "resource"):
            yield self._fallback_picker()

    def _step_dice(self, weeks: Stepper) -> None:
        """No change at all is not a change, so the count steps over zero."""
        if not weeks.value:
            weeks.set_value(-self.effect.weeks)
        self._set(weeks=weeks.value)

    def _fallback_picker(self) -> QWidget:
        picker = EffectsPicker(fallback=True)
        picker.set_effects(self.effect.otherwise)
        picker.changed.connect(lambda: self._set(otherwise=picker.effects()))
        section = _Fallbacks(self, picker)
        self.changed.connect(section.follow)
        return section


class _Fallbacks(QWidget):
    """Shown only while its effect could find nothing to act on."""

    def __init__(self, owner: _EffectRow, picker: EffectsPicker) -> None:
        super().__init__(owner)
        self._owner, self._picker = owner, picker
        self.setLayout(column(caption("If there is none"), picker, spacing=4))
        self.follow()

    def follow(self) -> None:
        possible = _may_find_nothing(self._owner.effect)
        self.setVisible(possible)
        if not possible:
            self._picker.set_effects(())


def _may_find_nothing(effect: Effect) -> bool:
    return effect.kind in ("finish", "fail", "dice", "take-over", "hold") or effect.remove
