"""The same strokes as a session and as a Xournal++ notebook, and the commands that open and export each."""

import gzip
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

from indelible.sample.play import sample_events
from indelible.session.storage.reading import read_table
from indelible.session.storage.writing import write_session
from indelible.world.palette import ink_colour

INDELIBLE = shutil.which("indelible", path=Path(sys.executable).parent)
TURNS = 30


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
            colour = ink_colour(stroke.ink, "plain")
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
