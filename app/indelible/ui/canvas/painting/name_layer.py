"""Keeps one view's names and dice laid out, a slice at a time."""

from collections.abc import Generator

from indelible.render.names import Lettering, lay_out_steps
from indelible.world.scene import Scene
from indelible.world.stroke import Box


class NameLayer:
    def __init__(self) -> None:
        # It stays in use, stretched if need be, until the next is ready.
        self.lettering: Lettering | None = None
        self.least_pixels = 15.0
        self._asked: tuple[Scene, float, bool, float] | None = None
        self._shown: tuple[Scene, float] | None = None
        self._steps: Generator[None, None, Lettering] | None = None

    @property
    def ready(self) -> bool:
        return self._steps is None

    def ask(self, scene: Scene, scale: float, names: bool) -> None:
        wanted = scene, scale, names, self.least_pixels
        if self._asked is None or scene is not self._asked[0] or wanted[1:] != self._asked[1:]:
            self._asked = wanted
            self._steps = lay_out_steps(
                scene, scale, names=names, least_pixels=self.least_pixels, previous=self.lettering
            )

    def work(self) -> list[Box] | None:
        """One small step. Returns the areas that look different for it, or None for everywhere."""
        assert self._steps and self._asked
        try:
            next(self._steps)
        except StopIteration as done:
            before, shown, (scene, scale, *_) = self.lettering, self._shown, self._asked
            self.lettering, self._shown, self._steps = done.value, (scene, scale), None
            if not before or not shown or (shown[0].paper, shown[1]) != (scene.paper, scale):
                return None
            return _differences(before, shown[0], done.value, scene)
        return []


def _differences(old: Lettering, old_scene: Scene, new: Lettering, new_scene: Scene) -> list[Box]:
    was, now = ({label.mark: label for label in lettering.labels} for lettering in (old, new))
    moved = [label for label in old.labels + new.labels if was.get(label.mark) != now.get(label.mark)]
    dice = [] if (old.dice, old_scene.dice) == (new.dice, new_scene.dice) else [*old.dice.values(), *new.dice.values()]
    haloed = [label.box_with_leader.grown(label.size) for label in moved]
    if old.locator != new.locator:
        haloed += [box.grown(9) for box in (old.locator, new.locator) if box]
    return haloed + [box.grown(box.width / 3) for box in dice]
