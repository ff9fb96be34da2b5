"""Converts version 2's locator, which was only a JPEG of the wider map with its drawings."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from indelible.games.core.opening import MapInherited
from indelible.world.marks import MAX_SHEET, MIN_SHEET
from indelible.world.stroke import Box


class _Locator(Struct):
    # The wider map's width over its height.
    shape: Annotated[float, Meta(ge=0.01, le=100)]


class _MapInherited(Struct):
    locator: _Locator


def with_todays_locator(event: MapInherited, data: bytes) -> MapInherited:
    """No one Mark can be taken out of that picture, so it is tied to them all. `data` is the event as it was stored."""
    if event.locator is None:
        return event
    try:
        shape = msgspec.msgpack.decode(data, type=_MapInherited).locator.shape
    except msgspec.DecodeError:
        # It is today's, from a file whose header was lost.
        return event
    width, height = (min(MIN_SHEET * max(ratio, 1.0), float(MAX_SHEET)) for ratio in (shape, 1 / shape))
    sheet = Box(0.0, 0.0, width, height)
    return replace(event, locator=replace(event.locator, sheet=sheet, pictured_games=len(event.past)))
