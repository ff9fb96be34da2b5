"""Times loading, for real maps and for the costliest files within the limits: python -m tests.session.measure"""

import subprocess
import sys
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from indelible.games.core.ink import AddInk, InkDried, LiftMarkVeil, MoveInk, VeilMark
from indelible.games.core.opening import MapInherited
from indelible.games.core.players import RenamePlayer, WriteNote
from indelible.games.core.story import Line, Story
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.world.marks import FIRST_SHEET
from tests.games.tables import year_opening
from tests.session.games import forge, ink

# Memory is Linux's high-water mark for the process, less what it held before loading.
LOAD = """
import pathlib, re, sys, time
from indelible.refusal import Refusal
from indelible.session.reading import read_table
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
before, start, outcome = peak(), time.process_time(), "loads"
try: read_table(pathlib.Path(sys.argv[1]))
except Refusal as refusal: outcome = refusal
print(f"{time.process_time() - start:6.2f} s {peak() - before:5.0f} MB  {outcome}")
"""


def drawn(strokes, per_mark=400, points=60):
    yield from year_opening()
    stroke = ink(points=points)
    for number in range(1, strokes + 1):
        yield stroke
        if number % per_mark == 0:
            yield InkDried("A place", 0)


def cases():
    dot = ink(points=1).strokes
    for strokes in (2_000, 20_000, 100_000, 200_000, 200_001):
        yield f"{strokes:,} strokes", drawn(strokes)
    yield "16 million points, all wet", drawn(200_000, per_mark=10**6, points=80)
    move = MoveInk((1, 0, 0, 1, 1, 0))
    yield "all moved, then dried", chain(drawn(200_000, 10**6, 80), repeat(move, 199_000), [InkDried("All", 0)])
    yield "5,000 Marks, veiled in turn", chain(drawn(5_000, 1), [VeilMark(1), LiftMarkVeil(1)] * 9_999)
    yield "one vast Mark, veiled in turn", chain(drawn(200_000, 200_000), [VeilMark(1), LiftMarkVeil(1)] * 9_999)
    yield "notes", chain(year_opening(), (WriteNote(str(number % 5_000), "x") for number in range(24_990)))
    asides = [ChangeContempt(0), ChangeContempt(0, taken=False)] * 12_000
    yield "asides, then renamings", chain(year_opening(), asides, [RenamePlayer(0, "A"), RenamePlayer(0, "B")] * 150)
    yield "two million dots in one event", chain(year_opening(), [AddInk(dot * 2_100_000)])
    yield "seven such events", chain(year_opening(), [AddInk(dot * 2_100_000)] * 7)
    story = Story("", "", (), opening=(Line(""),) * 5_900_000)
    yield "six million empty lines", [MapInherited(FIRST_SHEET, "plain", None, (), (story,))]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name, events in cases():
            if sys.argv[1:] and sys.argv[1] not in name:
                continue
            path = forge(Path(folder) / "game.indelible", events)
            print(f"{name:32}{path.stat().st_size / 1e6:5.0f} MB file", end="", flush=True)
            subprocess.run([sys.executable, "-c", LOAD, path], check=True, timeout=100)
