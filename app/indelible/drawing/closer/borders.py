"""Copies the land that each realm holds now, and the borders that enclose nothing."""

from collections import defaultdict

import shapely
from msgspec.structs import replace

from indelible.drawing.closer.zoom import Zoom, following
from indelible.drawing.geometry.areas import NOWHERE, only_area, within
from indelible.drawing.ground.claims import line_of_border
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.realms import Realm
from indelible.worker import checkpoint
from indelible.world.stroke import Stroke

# In the new sheet's units: a realm with less land than this is only a sliver, and how far out to sea a realm is closed.
_LEAST_LAND, _OFFSHORE = 30.0**2, 40.0


def closer_borders(ground: Ground, zoom: Zoom) -> dict[int, list[Stroke]]:
    """By Mark, its borders on the new sheet."""
    found: dict[int, list[Stroke]] = defaultdict(list)
    for realm in ground.realms.realms:
        if loops := _loops(realm, ground, zoom):
            found[_holder(realm, ground)] += loops
        checkpoint()
    for number, visible in ground.visible_marks.items():
        own = [stroke for stroke in visible.geometry.terrain if stroke.pen == "border"]
        for border in ground.realms.lines.get(number, ()) if number in ground.realms.claims else own:
            # Without its last point, so that it encloses nothing here either.
            for line in zoom.lines(line_of_border(border, zoom.before.kind)[:-1]):
                found[number].append(replace(following(border, line), exact=True))
    return found


def _loops(realm: Realm, ground: Ground, zoom: Zoom) -> list[Stroke]:
    held = within(realm.holding.area, zoom.window)
    water = NOWHERE if realm.at_sea or not held else ground.coasts.waters.area_in(zoom.window)
    if zoom.moved(within(only_area(held - water), zoom.area)).area < _LEAST_LAND:
        return []
    # A frontier along a shore is moved out to sea, where it is not drawn, but not into a realm that lies there.
    at_sea = [other.holding.area for other in ground.realms.realms if other.at_sea and other is not realm]
    offshore = only_area(
        only_area(held.buffer(_OFFSHORE / zoom.scale, 2) & water) - shapely.union_all([NOWHERE, *at_sea])
    )
    return zoom.exact_loops(replace(realm.border, ink=realm.ink, open_sea=realm.at_sea), only_area(held | offshore))


def _holder(realm: Realm, ground: Ground) -> int:
    """The Mark that is given all the land: the last to claim any before a disaster struck, so that it still does."""
    places = ground.scene.places
    standing = [mark for mark, place in ground.realms.claims.items() if place == realm.place]
    standing = [mark for mark in standing if places.state(mark) == "standing"] or [realm.mark]
    harms = (harm.by for harm in ground.harms.suffered.get(realm.place, ()) if harm.by > standing[0])
    struck = next(harms, standing[-1] + 1)
    return max(mark for mark in standing if mark < struck)
