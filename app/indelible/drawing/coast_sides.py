"""The water side of coasts that are wet or have just dried."""

from msgspec.structs import replace

from indelible.drawing.ground.coasts import Coasts
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke


def with_sides(scene: Scene, number: int) -> tuple[Stroke, ...]:
    """The strokes of one of a scene's Marks, with each coast's water where the map shows it."""
    mark = next(mark for mark in scene.marks if mark.id == number)
    shores = Coasts(scene.sheet, scene.kind, scene.marks, scene.places, open_sea=scene.open_sea).shores[number]
    fitted = {shore.stroke.packed: shore.stroke for shore in shores}

    def sided(coast: Stroke) -> Stroke:
        shown = fitted.get(coast.packed) or replace(coast, water="nowhere", open_sea=False)
        return replace(coast, water=shown.water, open_sea=shown.open_sea)

    return tuple(sided(stroke) if stroke.pen == "coast" else stroke for stroke in mark.strokes)
