"""The kinds of map and their pens, as the window shows them: names, inks, sizes and swatches. Plain data."""

from typing import Literal, NamedTuple

from indelible.world.marks import Kind, Paper
from indelible.world.stroke import Ink, Pen

# How a pen is usually drawn. Every pen accepts both: an area pen given a line draws a band along it.
Gesture = Literal["line", "loop"]
SwatchPath = tuple[tuple[float, float], ...]

# The width and height, in map units, of a swatch drawn at the medium width.
SWATCH = (420, 260)

_WAVE: SwatchPath = ((40, 165), (95, 118), (155, 104), (210, 130), (265, 156), (325, 142), (380, 95))
_RANGE: SwatchPath = ((120, 150), (210, 130), (300, 145))
_BEND: SwatchPath = ((40, 175), (170, 105), (380, 135))
_LOOP: SwatchPath = ((55, 125), (110, 60), (240, 50), (355, 75), (370, 165), (280, 215), (115, 205), (55, 125))
# For pens that reach well beyond their loop.
_CLUMP: SwatchPath = ((95, 135), (140, 100), (280, 100), (325, 135), (280, 178), (140, 178), (95, 135))
_PLOT: SwatchPath = ((45, 55), (365, 40), (380, 210), (60, 222), (45, 55))


class PenInfo(NamedTuple):
    """How a pen is listed and searched for, and its usual ink."""

    pen: Pen
    name: str
    keywords: tuple[str, ...]
    ink: Ink
    gesture: Gesture
    # A path inside SWATCH that shows the pen well.
    sample: SwatchPath


class KindInfo(NamedTuple):
    """How a kind of map is listed, and its usual paper, pens and stamp sizes."""

    kind: Kind
    name: str
    blurb: str
    paper: Paper
    # The pens that are offered without a search.
    pens: tuple[Pen, ...]
    # A new stamp's width in map units, unless its group has another.
    stamp_size: float
    group_sizes: dict[str, float]


def _pen(pen: Pen, name: str, ink: Ink, sample: SwatchPath, keywords: str) -> PenInfo:
    return PenInfo(pen, name, tuple(keywords.split()), ink, "loop" if sample[0] == sample[-1] else "line", sample)


_PENS = (
    _pen("coast", "Coast", "ink", _LOOP, "shore waterfront sea ocean island lake pond bay beach harbour water land"),
    _pen("ridge", "Mountains", "ink", _RANGE, "mountain range ridge peak massif highland alps sierra"),
    _pen("hills", "Hills", "ink", _CLUMP, "hill downs upland foothill moor mound barrow knoll"),
    _pen("forest", "Forest", "moss", _CLUMP, "wood woodland tree jungle grove copse orchard thicket"),
    _pen("marsh", "Marsh", "moss", _LOOP, "swamp bog fen mire wetland reed delta"),
    _pen("desert", "Desert", "gold", _LOOP, "sand dune waste wasteland badlands drought"),
    _pen("river", "River", "sea", _WAVE, "stream brook creek water"),
    _pen("road", "Road", "earth", _WAVE, "route highway track way trade causeway"),
    _pen("border", "Border", "rust", _WAVE, "realm kingdom empire frontier territory boundary nation province"),
    _pen("wall", "Wall", "ink", _BEND, "rampart fortification battlement defence barrier dyke"),
    _pen("journey", "Journey", "rust", _WAVE, "arrow migration campaign voyage march invasion expedition travel"),
    _pen("cliff", "Cliff", "ink", _WAVE, "escarpment bluff crag quarry ravine gorge canyon pit crater plateau"),
    _pen("field", "Field", "gold", _PLOT, "farm farmland crop wheat harvest furrow plough garden pasture"),
    _pen("path", "Path", "earth", _WAVE, "trail track footpath lane"),
    _pen("fence", "Fence", "earth", _BEND, "paddock pen enclosure corral stockade palisade"),
    _pen("canal", "Canal", "sea", _BEND, "channel moat ditch waterway irrigation"),
    _pen("avenue", "Avenue", "gold", _BEND, "boulevard highway motorway road main"),
    _pen("street", "Street", "earth", _BEND, "alley lane road"),
    _pen("rail", "Rail", "ink", _WAVE, "railway railroad train tram metro track"),
    _pen("slum", "Slum", "earth", _PLOT, "district shanty shack poor quarter warren neighbourhood"),
    _pen("oldtown", "Old town", "rust", _PLOT, "district house quarter ward block neighbourhood suburb city"),
    _pen("towers", "Towers", "sea", _PLOT, "district skyscraper downtown office modern block city"),
    _pen("park", "Park", "moss", _PLOT, "garden green common lawn"),
    _pen("lane", "Jump lane", "sea", _BEND, "route hyperspace hyperlane warp trade link"),
    _pen("orbit", "Orbit", "ink", _LOOP, "ring ellipse circle system"),
    _pen("belt", "Belt", "earth", _WAVE, "asteroid debris rock boulder"),
    _pen("nebula", "Nebula", "plum", _CLUMP, "cloud gas dust mist miasma"),
    _pen("ruin", "Ruined area", "ink", _LOOP, "burn sack raze earthquake disaster destroy"),
    _pen("flood", "Flooded area", "ink", _LOOP, "drown deluge sink tide wave tsunami disaster"),
    _pen("snow", "Snow and ice", "ink", _LOOP, "glacier frost tundra snowfield floe drift"),
    _pen("fire", "Burning area", "ink", _LOOP, "wildfire blaze inferno lava"),
    _pen("blight", "Blight", "ink", _LOOP, "rot mould corruption disease wither"),
    _pen("dotted", "Dotted line", "ink", _WAVE, "dot dashed tunnel secret hidden planned"),
)
_NAMES: dict[Kind, dict[Pen, str]] = {
    "village": {"coast": "Shore", "river": "Stream", "forest": "Wood"},
    "city": {"coast": "Waterfront", "forest": "Wood"},
}


def _sizes(**groups: float) -> dict[str, float]:
    """Stamp sizes by group. `life` stands for all the groups of living things, and `signs` for omens too.

    The `RANKS` go by `ranks` and not by their group, since each is many houses.
    """
    life = groups.pop("life")
    return {**dict.fromkeys(("creatures", "animals", "people"), life), "omens": groups["signs"], **groups}


KINDS: dict[Kind, KindInfo] = {
    "world": KindInfo(
        "world",
        "World",
        "Seas, mountains and realms",
        "parchment",
        ("coast", "ridge", "hills", "forest", "marsh", "desert", "river", "road", "border", "wall", "journey",
         "ruin", "flood"),
        82,
        _sizes(things=62, life=72, signs=76, plants=74, buildings=82, settlements=86, districts=86, ranks=108,
               land=104),
    ),
    "village": KindInfo(
        "village",
        "Village",
        "Houses, fields and the woods beyond",
        "parchment",
        ("coast", "river", "cliff", "forest", "field", "marsh", "path", "fence", "wall", "journey", "ruin", "flood"),
        120,
        _sizes(things=70, life=90, signs=86, plants=108, buildings=140, settlements=136, districts=148, ranks=180,
               land=150),
    ),
    "city": KindInfo(
        "city",
        "City",
        "Streets and districts, from above",
        "parchment",
        ("coast", "canal", "avenue", "street", "rail", "wall", "slum", "oldtown", "towers", "park", "ruin", "flood"),
        104,
        _sizes(things=68, life=84, signs=84, plants=90, buildings=130, settlements=126, districts=140, ranks=150,
               land=120, future=130),
    ),
    "stars": KindInfo(
        "stars",
        "Stars",
        "A chart of suns, lanes and nebulae",
        "night",
        ("lane", "orbit", "belt", "nebula", "border", "journey", "ruin"),
        100,
        _sizes(things=72, life=88, signs=88, ranks=108, space=140, future=116),
    ),
}  # fmt: skip

# The pens that harm what lies inside their loop, and those that make water.
DISASTERS: frozenset[Pen] = frozenset({"ruin", "flood"})
WATER_PENS: frozenset[Pen] = frozenset({"coast", "flood"})
# The pens that shape the ground, which draws them.
GROUND_PENS: frozenset[Pen] = frozenset({"coast", "river", "canal", "border", "wash", *DISASTERS})
# The stamps of the ranks of settlement, from the least.
RANKS = ("hamlet", "village", "town", "city", "capital")
# In map units: no new stamp is narrower, so that it can be told from across a room.
SMALLEST_STAMP = 60.0
# The stamps that stand for a whole settlement, and not for one building.
TOWNS = frozenset({*RANKS, "houses", "shanties", "skyline"})
# The pens that fill a loop.
FILLING: tuple[Pen, ...] = (
    "forest", "hills", "marsh", "desert", "field", "slum", "oldtown", "towers", "park", "nebula", "ruin", "flood",
    "snow", "fire", "blight",
)  # fmt: skip


def pen_info(pen: Pen, kind: Kind) -> PenInfo:
    """A pen's entry on a kind of map, with its usual name as a keyword. The plain pen, wash and stamp have none."""
    usual = next(info for info in _PENS if info.pen == pen)
    name = _NAMES.get(kind, {}).get(pen)
    return usual._replace(name=name, keywords=(usual.name.lower(), *usual.keywords)) if name else usual


def all_pens(kind: Kind) -> tuple[PenInfo, ...]:
    """Every pen's entry: those that the kind offers first, then the rest."""
    return tuple(pen_info(pen, kind) for pen in dict.fromkeys([*KINDS[kind].pens, *(info.pen for info in _PENS)]))


def stamp_size(kind: Kind, group: str) -> float:
    """How wide a new stamp of this group is, in map units, at the medium width."""
    return KINDS[kind].group_sizes.get(group, KINDS[kind].stamp_size)
