"""Games to export, and ways of reading each format back that owe nothing to the code that wrote it."""

import json
import re
import subprocess
from functools import cache
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
from markdown_it import MarkdownIt
from PIL import Image

from indelible.drawing.stamps import stamped
from indelible.export.dispatch import export_file
from indelible.export.options import Options
from indelible.games.commands import NameMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddInk, CorrectMark
from indelible.games.core.players import RenamePlayer, Retitle, WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.tools import tool

OUTS = ("map.png", "map.svg", "map.pdf", "map.html", "map.md", "map.gif", "map.json", "wiki/")
ARABIC, HINDI, CHINESE = "وادي القمر", "नदी किनारा", "青山村"
HOSTILE = (
    "<script>alert(1)</script>",
    "]]",
    "[[Index|x]]",
    "# x",
    "../x",
    "CON",
    "=1+1",
    '"><img src=x onerror=alert(1)>',
    "*a* _b_ `c` | ~~d~~ \\",
    "{{ 7*7 }} &amp;",
    "Index",
    "Old Ferry",
    "OLD FERRY",
    ARABIC,
    HINDI,
    CHINESE,
)


def run(name, *arguments):
    return subprocess.run([tool(name), *map(str, arguments)], check=True, capture_output=True).stdout


def draw(played, name, *strokes, **details):
    played.do(AddInk(strokes), NameMark(name, **details))
    return played.table.world.marks[-1]


def loop(x, y, size, ink="sea"):
    return Stroke(
        pack([(x - size, y - size), (x + size, y - size), (x + size, y + size), (x - size, y + size)]), ink, pen="wash"
    )


def bar(x, y, ink="ink"):
    """Thick enough to find again in a small picture."""
    return Stroke(pack([(x - 100, y), (x, y), (x + 100, y)]), ink, width=80)


def until_turn(number):
    return lambda table: table.turn >= number and not table.play.mid_turn


def valley(game="quiet-year"):
    """A lake and a mill from set-up, then a ruin that changes the mill, a few turns in."""
    played = Played(year_opening() if game == "quiet-year" else ages_opening())
    draw(played, "Still Water", loop(900, 600, 300))
    mill = draw(played, "The Mill", bar(1400, 600))
    played.do(CorrectMark.of(mill, note="It grinds by night."))
    draw(played, "Far Tower", bar(3500, 1900, "rust"))
    played.play(until_turn(2))
    draw(played, "Burnt Mill", bar(1400, 760, "plum"), changes=mill.id)
    return played


def terrain(pen, *points, ink="ink"):
    return Stroke(pack(points), ink, pen=pen, seed=round(sum(points[0])))


def ring(pen, x, y, across, down, ink="ink"):
    turns = np.linspace(0, 2 * np.pi, 48)
    wobble = 1 + 0.07 * np.sin(3 * turns + x) + 0.04 * np.sin(7 * turns)
    return terrain(
        pen, *zip(x + across * wobble * np.cos(turns), y + down * wobble * np.sin(turns), strict=True), ink=ink
    )


TOWN, FLOODED = (1500, 900), (2900, 1250)


@cache
def saga(game="quiet-year"):
    """A town grows, burns and is rebuilt, a people moves twice, a port drowns, and there is an afterword."""
    played = Played(year_opening() if game == "quiet-year" else ages_opening())
    draw(played, "Orrin", ring("coast", 1900, 1080, 1550, 850))
    draw(played, "", ring("forest", 1000, 750, 300, 200, "moss"))
    draw(played, "The Teeth", terrain("ridge", (1700, 500), (2100, 480), (2500, 620)))
    town = draw(played, "Saltmarket", stamped("village", *TOWN)).id
    port = draw(played, "Fenn’s Ferry", stamped("tower", *FLOODED)).id
    band = draw(played, "The Reed Folk", stamped("tent", 900, 1400)).id
    played.do(NameMark("Dragon 🐉 Peak", spot=(2300, 800)), AddFigure("Old Marn", note="She keeps Saltmarket’s keys."))
    played.do(AddFigure("The Tide Guild", "faction"))
    bay = ring("flood", 3150, 1300, 520, 260)
    happenings = [
        (AddInk((stamped("house", TOWN[0] + 130, TOWN[1] + 40),)), NameMark("", town, change="grows")),
        (NameMark("", band, change="moves", shift=(500, 150)),),
        (NameMark("", town, change="ruined", note="Old Marn saw the fire from [[fenn's ferry]].\nNobody came."),),
        (AddInk((stamped("castle", *TOWN, 200),)), NameMark("Highkeep", town, change="becomes")),
        (AddInk((bay,)), NameMark("The Hungry Bay", note="The Tide Guild knew.")),
        (NameMark("", band, change="moves", shift=(600, 0), note="They left for [[Nowhere]], they said."),),
        (NameMark("Sunk Ferry", port, change="renamed"),),
    ]
    for turn, commands in enumerate(happenings, 1):
        played.play(until_turn(turn)).do(*commands)
    played.do(FinishEarly())
    played.do(NameMark("", band, change="gone"), WriteNote(played.table.afterword_key, "Highkeep still stands."))
    return played.table


@cache
def hostile():
    played = Played(year_opening()).do(Retitle("</title><b>R&D</b>"), RenamePlayer(0, "<i>Al</i>"))
    for number, name in enumerate(HOSTILE):
        mark = draw(played, name, line(450 + number % 4 * 900, 250 + number // 4 * 500))
        played.do(CorrectMark.of(mark, note=f"{name}\n1. one\n---\n\x0b\uffff"))
    return played.table


def export(table, folder, out, **options):
    folder.mkdir(exist_ok=True)
    export_file(table, None, f"{folder}/{out}", Options(**options))
    return folder / out


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def colour_at(picture, x, y):
    """At a place on the first sheet."""
    return picture[round(y * len(picture) / 2160), round(x * picture.shape[1] / 3840), :3]


def like(colour, name):
    return np.abs(colour - list(bytes.fromhex(name[1:]))).max() <= 14


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class Markup(HTMLParser):
    """The tags in some HTML, and the words that a reader would see."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.words, self._code = [], "", False
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._code = tag in ("script", "style")

    def handle_endtag(self, tag):
        self._code = False

    def handle_data(self, data):
        self.words += "" if self._code else data


def rendered(note):
    return Markup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(note.read_text("utf-8")))


def pdf_pages(path):
    return re.sub("[\u202a-\u202e]", "", run("pdftotext", "-layout", path, "-").decode()).split("\f")[:-1]


def words_of(path):
    """What can be read, or searched for, in an export."""
    match path.suffix:
        case ".pdf":
            words = " ".join(pdf_pages(path))
        case ".svg":
            words = " ".join(ElementTree.parse(path).getroot().itertext())
        case ".html":
            words = Markup(path.read_text("utf-8")).words
        case ".md":
            words = rendered(path).words
        case ".json":
            words = " ".join(_strings(json.loads(path.read_text("utf-8"))))
        case _:
            words = " ".join(rendered(note).words for note in path.rglob("*.md"))
    return " ".join(words.split())


def _strings(value):
    if isinstance(value, dict | list):
        return [text for part in (value.values() if isinstance(value, dict) else value) for text in _strings(part)]
    return [value] if isinstance(value, str) else []
