"""The map as a PNG, drawn from its strokes at the size asked for."""

from pathlib import Path

from indelible.files import written_whole
from indelible.refusal import require
from indelible.render.still import map_image
from indelible.world.scene import Scene

MAX_SIDE = 16_384


def write_png(scene: Scene, path: Path, width: int = 3840, *, names: bool = True) -> None:
    require(1 <= width <= MAX_SIDE, f"A PNG can be from 1 to {MAX_SIDE:,} pixels wide.")
    with written_whole(path) as draft:
        saved = map_image(scene, width, names=names).save(str(draft), "png", 80)  # type: ignore[call-overload]
        require(saved, f"Could not write {path}.")
