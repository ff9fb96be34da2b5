"""What a pen is told about the map around its stroke."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, inside
from indelible.drawing.geometry.lines import Flags, Floats, Points
from indelible.drawing.landscape.cover import COUNTRYSIDE
from indelible.drawing.pens.town import Town
from indelible.drawing.style import MapStyle

# With more obstacles than this, they are joined in groups.
_FEW = 20


class Surroundings:
    """A stroke's surroundings: style, ruin and obstacles."""

    def __init__(
        self,
        style: MapStyle,
        *,
        ruined: bool = False,
        obstacles: Sequence[BaseGeometry] = (),
        elsewhere: BaseGeometry = NOWHERE,
        on_photo: bool = False,
        town: Town | None = None,
    ) -> None:
        self.style = style
        self.ruined = ruined
        # For areas and scenery: the water, ways, drawings and later areas nearby. For a way: the ways that it meets.
        self.obstacles = obstacles
        # For an area that is partly ruined: its other part. Trees stand right up to that, since they fill it too.
        self.elsewhere = elsewhere
        # Whether an area tints its own ground. In the countryside, the landscape does that.
        self.floors = on_photo or style.kind not in COUNTRYSIDE or not style.has_landscape
        # For a district on a city map: what it fills out to and makes room for.
        self.town = town

    def free(self, at: Points, radius: Floats | float = 0.0) -> Flags:
        """Which points have no obstacle within `radius`. This is much quicker than using `obstacle_union`."""
        flat = np.ravel(at)
        free = np.ones(len(flat), bool)
        if self.elsewhere:
            # A thing that is given as a row of points goes by its first, so that it is in one part or the other.
            feet = at[:, :1] if np.ndim(at) > 1 else at
            free = np.broadcast_to(~inside(self.elsewhere, feet), np.shape(at)).flatten()
        if len(self.obstacles) and len(flat):
            radii = (np.zeros(np.shape(at)) + radius).ravel()
            left, top, right, bottom = shapely.bounds(self.obstacles).T[:, :, None]
            x, y = flat.real, flat.imag
            near = (x + radii >= left) & (x - radii <= right) & (y + radii >= top) & (y - radii <= bottom)
            shapes, points = near.nonzero()
            obstacles = np.array(self.obstacles, object)
            shapely.prepare(obstacles)
            hit = shapely.intersects_xy(obstacles[shapes], x[points], y[points])
            free[points[hit]] = False
            if radii.any():
                shapes, points = shapes[free[points]], points[free[points]]
                hit = shapely.dwithin(obstacles[shapes], np.asarray(shapely.points(x, y))[points], radii[points])
                free[points[hit]] = False
        return free.reshape(np.shape(at))

    @cached_property
    def obstacle_union(self) -> BaseGeometry:
        """All the obstacles as one shape, which may be empty."""
        # Many small drawings that seldom touch are far quicker to join in their groups.
        grouped = len(self.obstacles) > _FEW and shapely.geos_version >= (3, 12)
        shape = (shapely.disjoint_subset_union_all if grouped else shapely.union_all)([*self.obstacles, self.elsewhere])
        shapely.prepare(shape)
        return shape
