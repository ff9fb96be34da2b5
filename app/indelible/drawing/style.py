"""What a pen needs to know of the map that it draws on."""

from typing import NamedTuple

from indelible.world.marks import Kind, Paper


class MapStyle(NamedTuple):
    """Hashable, so that it can be part of the key under which a stroke's shapes are cached."""

    kind: Kind = "world"
    paper: Paper = "parchment"
