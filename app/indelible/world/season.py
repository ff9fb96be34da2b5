"""The time of year that a map is shown in."""

from typing import Literal, NamedTuple

SeasonName = Literal["spring", "summer", "autumn", "winter"]
# A season deepens in this many stages, since each one repaints the whole map.
STAGES = 3


class Season(NamedTuple):
    name: SeasonName
    # From 0.
    stage: int = STAGES - 1
    # Whether the Frost Shepherds have come.
    frost: bool = False


def season_at(name: SeasonName, gone: float) -> Season:
    """A season of which this share has gone by."""
    return Season(name, min(int(gone * STAGES), STAGES - 1))
