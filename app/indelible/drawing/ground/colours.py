"""The colours of water and land on each paper."""

from typing import NamedTuple

from indelible.drawing.style import MapStyle
from indelible.world.marks import Paper


class GroundColours(NamedTuple):
    deep: str
    shallow: str
    river: str
    ripple: str
    # The shadow that land casts on water, and a river's banks.
    bank: str
    beach: str
    meadow: str
    heath: str
    tuft: str
    stone: str


_COLOURS: dict[Paper, GroundColours] = {
    "parchment": GroundColours(
        "#76a8bc", "#d9efe0", "#aed3d2", "#3f7489", "#2f566a", "#c99a4e", "#8fa84e", "#d2a24c", "#6f7f3c", "#e4d6b6"
    ),
    "plain": GroundColours(
        "#88b9d9", "#e4f6f3", "#badcea", "#3f7fa6", "#2d5d7e", "#d2ae68", "#93b85e", "#dfbc6a", "#668544", "#e9e5dc"
    ),
    "night": GroundColours(
        "#0a2440", "#1f6482", "#1d5878", "#7cc6e6", "#79b8d8", "#8f8fb0", "#4f8f78", "#7a6f9c", "#7fa892", "#343c58"
    ),
}


def colours_of(style: MapStyle) -> GroundColours:
    return _COLOURS[style.paper]
