"""The ground's pieces for the new sites of running projects."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from indelible.drawing.geometry.lines import around
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import Depth, Piece
from indelible.drawing.pens.scaffolding import REACH, site_coats
from indelible.drawing.style import MapStyle

# Terrain at these depths is pale until it is finished. Water and realms join other Marks', and stay as they are.
_PALED = Depth.AREA, Depth.BRIDGE, Depth.WAY, Depth.SCENERY


def with_sites(pieces: Sequence[Piece], marks: Mapping[int, VisibleMark], style: MapStyle) -> list[Piece]:
    """The pieces with unfinished terrain paled, and one more for the works at each unfinished Mark."""
    sites = {number: one for number, one in marks.items() if one.finish.unfinished}
    found = [_paled(piece, style) if piece.mark in sites and piece.depth in _PALED else piece for piece in pieces]
    for number, (mark, geometry, _, finish) in sites.items():
        box = around(np.concatenate([geometry.boxes, geometry.terrain_boxes])).grown(REACH)
        coats = partial(site_coats, mark.strokes, style)
        found.append(Piece(("site", geometry.key, style), box, Depth.SCAFFOLDING, coats, finish, number))
    return found


def _paled(piece: Piece, style: MapStyle) -> Piece:
    opacity = style.paint("unfinished_terrain").opacity * piece.finish.opacity
    return piece._replace(finish=piece.finish._replace(opacity=opacity))
