"""The map as a PNG, drawn from its strokes at the size asked for."""

from pathlib import Path

from indelible.export.png_file import encode_png
from indelible.files import written_whole
from indelible.refusal import require
from indelible.render.still import map_image
from indelible.world.scene import Scene

MAX_SIDE = 16_384


def write_png(scene: Scene, path: Path, width: int = 3840, *, names: bool = True) -> None:
    require(1 <= width <= MAX_SIDE, f"A PNG can be from 1 to {MAX_SIDE:,} pixels wide.")
    height = round(width * scene.sheet.height / scene.sheet.width)
    require(
        height <= MAX_SIDE,
        f"At that width this map would be {height:,} pixels high, and a PNG can be up to {MAX_SIDE:,}.",
    )
    with written_whole(path) as draft, draft.open("wb") as file:
        encode_png(map_image(scene, width, names=names), file)
