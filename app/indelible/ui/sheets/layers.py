"""Layers and paper. Hiding or dimming a layer changes the view, never the map."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from indelible.drawing.catalogue import KINDS
from indelible.games.catalogue import game_of
from indelible.games.chronicle import layer_name
from indelible.games.core.ink import AddLayer, AddPaper, ChoosePaper, RenameLayer
from indelible.games.core.sheet import ChooseKind, ChooseStyle, ShowScatter, ShowSeasons
from indelible.games.core.turns import chapter_layer
from indelible.ui.widgets.autosave_fields import AutosaveField
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, IconButton, Switch, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part, column, row
from indelible.ui.widgets.popup import offer
from indelible.ui.widgets.sheet import BuiltSheet
from indelible.world.marks import Layer, Side
from indelible.world.palette import PAPER_NAMES, STYLE_NAMES

SCATTERED = {"stars": "stars in the empty sky", "city": "faint blocks on empty ground"}


class LayersSheet(BuiltSheet):
    title = "Layers and paper"

    def shows(self) -> object:
        controller = self.controller
        world = controller.table.world
        return (
            world.layers,
            (world.paper, world.style, world.kind, world.scatter, world.seasons),
            controller.view,
            controller.next_layer,
            controller.table.play.chapter,
            controller.settings.names,
        )

    def build(self) -> QLayout:
        controller = self.controller
        table = controller.table
        names = {layer.id: layer_name(table, layer) for layer in table.world.layers}
        usual = f"{names[chapter_layer(table)]}, then each in turn"
        goes_on = usual if controller.next_layer is None else names[controller.next_layer]
        choices: dict[int | None, str] = dict([(None, usual), *names.items()])
        where = Button(f"New Marks go on: {goes_on}", icon="fountain-pen-tip", wrap=True)
        where.clicked.connect(lambda: offer(where, choices, self._draw_on))
        new = TextField("Add a layer: its name, then Enter")
        new.entered.connect(lambda: self._add(new.text()))
        sides = (Button(side.title(), partial(controller.send, AddPaper(side))) for side in get_args(Side))
        return column(
            caption("Style"),
            OneOf(STYLE_NAMES, table.world.style, lambda style: controller.send(ChooseStyle(style))),
            caption("Paper"),
            OneOf(PAPER_NAMES, table.world.paper, lambda paper: controller.send(ChoosePaper(paper))),
            caption("Layers"),
            *map(self._row, table.world.layers),
            new,
            where,
            Switch(
                "Earlier Ages and seasons fade like old ink", controller.view.fade, lambda on: controller.look(fade=on)
            ),
            Switch("Show names on the map", controller.settings.names, lambda _: controller.asked.emit("show-names")),
            Switch("Show all ink at full strength", controller.view.full_ink, lambda on: controller.look(full_ink=on)),
            *self._ground(),
            caption("Add more paper at the"),
            row(*sides, spacing=6),
            None,
            spacing=4,
        )

    def _ground(self) -> list[Part]:
        controller = self.controller
        world = controller.table.world
        what = SCATTERED.get(world.kind, "tufts on empty ground")
        parts: list[Part] = [Switch(f"Scatter {what}", world.scatter, lambda on: controller.send(ShowScatter(on)))]
        if game_of(controller.table).season(controller.table, 0):
            parts.append(
                Switch("The seasons turn on the map", world.seasons, lambda on: controller.send(ShowSeasons(on)))
            )
        if not controller.table.past:
            kinds = {kind: info.name for kind, info in KINDS.items()}
            parts += [caption("Kind of map"), OneOf(kinds, world.kind, lambda kind: controller.send(ChooseKind(kind)))]
        return parts

    def _row(self, layer: Layer) -> QLayout:
        controller = self.controller
        view, name = controller.view, layer_name(controller.table, layer)
        label: QWidget = Text(name, 20, "text" if view.shows(layer.id) else "muted", serif=True, wrap=False)
        if layer.own and layer.era == controller.table.era:
            label = AutosaveField(
                controller,
                f"The name of the layer {name}",
                lambda: controller.table.world.layer(layer.id).name,
                partial(RenameLayer, layer.id),
            )
        hidden = layer.id in view.hidden
        eye = IconButton("eye-off-outline" if hidden else "eye-outline", f"Show or hide {name}")
        eye.clicked.connect(lambda: controller.look(hidden=view.hidden ^ {layer.id}, solo=None))
        dim = Button("Dim", lambda: controller.look(dimmed=view.dimmed ^ {layer.id}), "quiet", size=14)
        solo = Button(
            "Solo", lambda: controller.look(solo=None if view.solo == layer.id else layer.id), "quiet", size=14
        )
        for button, on in ((dim, layer.id in view.dimmed), (solo, view.solo == layer.id)):
            button.setAccessibleName(f"{button.label} {name}")
            button.setCheckable(True)
            button.setChecked(on)
        layout = row(eye, label, dim, solo, spacing=2)
        layout.setStretch(1, 1)
        return layout

    def _add(self, name: str) -> None:
        self.forget_typing()
        if self.controller.send(AddLayer(name)):
            self._draw_on(self.controller.table.world.layers[-1].id)

    def _draw_on(self, layer: int | None) -> None:
        self.controller.next_layer = layer
        self.refresh()
