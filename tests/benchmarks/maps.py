"""The same strokes as a session and as a Xournal++ notebook, and the commands that open and export each."""

import gzip
import random
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

from indelible.drawing.catalogue import pen_info
from indelible.drawing.geometry.lines import pairs
from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddInk
from indelible.games.core.sheet import ChooseKind
from indelible.sample.play import sample_events
from indelible.session import drying
from indelible.session.storage.reading import read_table
from indelible.session.storage.writing import write_session
from indelible.world.palette import Palette
from indelible.world.stroke import Stroke, pack
from tests.drawing.ground.crude import box
from tests.export.worlds import until_turn
from tests.games.tables import Played, year_opening

INDELIBLE = shutil.which("indelible", path=Path(sys.executable).parent)
TURNS = 30
# The kind of each map that is drawn at random, and its pens. The same paths serve for all.
DRAWN = {
    "pen": ("world", ("pen",)),
    "terrain": ("world", ("coast", "river", "road", "border", "wall", "ridge", "forest", "hills", "marsh")),
    "city": ("city", ("oldtown", "street", "slum", "street", "towers", "avenue", "park", "canal", "rail", "wall")),
}
# The maps on which the growth of time is measured. All but the first have one pen, and so are as crowded as can be.
CROWDED = {
    "terrain": DRAWN["terrain"],
    "lakes": ("world", ("coast",)),
    "growing wood": ("world", ("forest",)),
    **dict.fromkeys(("realms", "growing realms", "loops and arcs", "edge to edge"), ("world", ("border",))),
}
LOOPS = ("coast", "forest", "marsh", "oldtown", "slum", "towers", "park")
# How many places there are on the maps where they take turns to grow.
GROWING = {"growing realms": 10, "growing wood": 1}
MARKS = 100
NAMED_TURNS, STAMPS = 20, ("town", "castle", "tower", "village", "windmill")


def crude_strokes(name, count):
    chance, (kind, pens) = random.Random(1), (DRAWN | CROWDED)[name]
    for number in range(count):
        pen = pens[number % len(pens)]
        closed = pen in LOOPS or number % 3 == 0 or name.endswith("realms")
        at = crossing(chance) if name == "edge to edge" else polygon(chance, closed)
        ink = "ink" if pen == "pen" else pen_info(pen, kind).ink
        yield Stroke(pack(pairs(at)), ink, pen=pen, seed=number)


def polygon(chance, closed):
    """A loop or an arc of a few corners, from 100 to 500 units across, anywhere on the sheet."""
    corners = chance.randint(4, 8)
    turns = chance.uniform(0, 7) + np.linspace(0, 6.1 if closed else 2.5, corners + 1)
    at = np.exp(1j * turns) * [chance.uniform(0.8, 1.2) for _ in turns] * chance.uniform(50, 250)
    at = np.interp(np.linspace(0, corners, 50), range(corners + 1), at)
    return at + complex(chance.uniform(100, 3740), chance.uniform(100, 2060))


def crossing(chance):
    """A straight line from one edge of the sheet to the opposite one."""
    along, across = np.linspace(0, 1, 50), np.linspace(chance.random(), chance.random(), 50)
    x, y = chance.choice([(along, across), (across, along)])
    return 3840 * x + 2160j * y


class Document:
    def __init__(self, path):
        self.path = path

    def fresh(self):
        """A copy to draw on."""
        return shutil.copy(self.path, mkdtemp(dir=self.path.parent))


class Ours(Document):
    @classmethod
    def sample(cls, folder, strokes, turns=TURNS):
        path = folder / f"{strokes}.indelible"
        write_session(sample_events("quiet-year", turns=turns, strokes=strokes), path)
        return cls(path)

    @classmethod
    def evening(cls, folder, kind):
        """A whole sample year on one kind of map."""
        # Each measure plays on in its own copy.
        write_session(sample_events("quiet-year", kind=kind), path := Path(mkdtemp(dir=folder)) / f"{kind}.indelible")
        return cls(path)

    @classmethod
    def drawn(cls, folder, name, strokes, singly=False):
        """One of `DRAWN` or `CROWDED`, as a hundred Marks or with a Mark for each stroke."""
        each, places = 1 if singly else max(strokes // MARKS, 1), GROWING.get(name, strokes)
        if (path := folder / f"{name}-{strokes}-{each}.indelible").exists():
            return cls(path)
        if singly:
            # These coasts have their sides already. Finding each by itself would go through all the earlier ones.
            marks = read_table(cls.drawn(folder, name, strokes).path).world.marks
            drawn = tuple(stroke for mark in marks for stroke in mark.strokes)
        else:
            drawn = tuple(crude_strokes(name, strokes))
        events = list(year_opening())
        table, commands = engine.fold(events), [ChooseKind((DRAWN | CROWDED)[name][0])]
        for number, first in enumerate(range(0, strokes, each)):
            grows = NameMark("", changes=number % places + 1, change="grows")
            named = NameMark(f"Place {first}") if number < places else grows
            commands += [AddInk(drawn[first : first + each]), named]
        for command in commands:
            # Taken as it is, ink can go past the limit on terrain, as it may in an older file.
            happened = [command] if isinstance(command, AddInk) else drying.decide(table, command)
            table = engine.fold(happened, table)
            events += happened
        write_session(events, path)
        return cls(path)

    @classmethod
    def named(cls, folder, marks):
        """A year on a continent of three realms. Its turns share so many Marks, each with a name and a note."""
        path, chance, game = folder / f"named-{marks}.indelible", random.Random(1), Played(year_opening())
        game.do(ChooseKind("world"), AddFigure("Old Marn"))
        game.do(AddInk((box("coast", 150, 150, 3700, 2000),)), NameMark("Orrow"))
        for number, left in enumerate((100, 1300, 2500)):
            game.do(AddInk((box("border", left, 100, left + 1250, 2050),)), NameMark(f"Realm {number}"))
        while (made := len(game.table.world.marks)) < marks:
            game.play(until_turn(made * NAMED_TURNS // marks + 1))
            stamp = stamped(STAMPS[made % len(STAMPS)], chance.uniform(250, 3600), chance.uniform(250, 1900))
            note = f"Old Marn walked here from Stead {chance.randint(4, made)}, and found the doors shut."
            game.do(AddInk((stamp,)), NameMark(f"Stead {made}", note=note))
        write_session(game.events, path)
        return cls(path)

    @property
    def strokes(self):
        return sum(len(mark.strokes) for mark in read_table(self.path).world.marks)

    def opening(self):
        return INDELIBLE, self.fresh()

    def exporting(self, width):
        return INDELIBLE, "export", self.path, self.path.with_suffix(".png"), "--width", str(width)


class Peer(Document):
    @classmethod
    def copy_of(cls, ours):
        """Xournal++ has no terrain, washes, stamps or names, so it gets the bare path of each stroke."""
        world = read_table(ours.path).world
        sheet, lines = world.sheet, []
        for stroke in (stroke for mark in world.marks for stroke in mark.strokes):
            path = stroke.points[:, :2] - (sheet.left, sheet.top)
            # It cannot hold a single point, so a dot is that point twice.
            places = " ".join(f"{number:.2f}" for number in path.repeat(2 if len(path) == 1 else 1, axis=0).flat)
            colour = Palette("plain").ink(stroke.ink)
            lines.append(f'<stroke tool="pen" color="{colour}ff" width="{stroke.width:.2f}">{places}</stroke>')
        notebook = ours.path.with_suffix(".xopp")
        with gzip.open(notebook, "wt") as file:
            print('<?xml version="1.0"?>\n<xournal fileversion="4">', file=file)
            print(f'<page width="{sheet.width}" height="{sheet.height}">', file=file)
            print('<background type="solid" color="#ffffffff" style="plain"/>', file=file)
            print("<layer>", *lines, "</layer></page></xournal>", sep="\n", file=file)
        return cls(notebook)

    def opening(self):
        return "xournalpp", self.fresh()

    def exporting(self, width):
        return "xournalpp", self.path, f"--create-img={self.path}.png", f"--export-png-width={width}"
