"""python -m tests.benchmarks [STROKES ...] prints the tables of docs/speed.md. It needs Linux."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import indelible
from indelible.export.dispatch import FORMATS
from indelible.ui.exporting import format_list
from indelible.world.marks import MAX_TERRAIN
from tests.benchmarks import outside
from tests.benchmarks.desk import new_desk
from tests.benchmarks.maps import CROWDED, DRAWN, Ours, Peer
from tests.benchmarks.outside import slow, typical

NEEDS = {"Xvfb": "xvfb", "openbox": "openbox", "xournalpp": "xournalpp"}
# Those that are run at each number of strokes, and those that make their own maps.
SIZED = ("peer", "projector", "frames", "poster", "terrain")
PARTS = (*SIZED, "growth", "exports", "naming", "sharpening", "stalls", "soak")
# What --quick runs, at 2,000 strokes.
QUICK = ("peer", "terrain", "naming", "sharpening", "stalls")
KINDS = ("world", "village", "city", "stars")
NEARLY_EMPTY = 20
EVENING_MARKS = 80


def table(*heads):
    row(f"\n| {heads[0]}", *heads[1:], start="")
    row(*["---"] * len(heads))


def row(*cells, start="| "):
    print(start + " | ".join(map(str, cells)) + " |", flush=True)


def versus(figure, ours, other, digits=1):
    row(figure, f"{ours:,.{digits}f}", f"{other:,.{digits}f}", f"{ours / other:.2f}×")


def in_window(module, *words):
    """Runs one of the measures that live inside the window, and returns what it printed."""
    with new_desk(displays=2 if module == "soak" else 1) as desk:
        command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, words)]
        return json.loads(subprocess.run(command, env=desk.env, stdout=subprocess.PIPE, check=True).stdout)


def beside_the_peer(ours, empty, call):
    """The programs take turns, so that a busy moment falls on each alike."""
    peer = Peer.copy_of(ours)
    us, them, bare = figures = [defaultdict(list) for _ in range(3)]
    for _ in range(call.runs):
        for document, found in zip((ours, peer, empty) if empty else (ours, peer), figures, strict=False):
            photograph = call.photographs and call.photographs / f"{document.path.name}.png"
            for figure, values in outside.controller(document, photograph).items():
                found[figure] += values
        for document, found in (ours, us), (peer, them):
            for figure, seconds in zip(("start", "reopen"), outside.starts(document), strict=True):
                found[figure].append(seconds)
        for document, found in [(ours, us), (peer, them)] * 2:
            found["export"].append(outside.export(document, 3840)[0])
    table("Beside Xournal++", "Indelible", "Xournal++", "Ratio")
    versus("pointer to pixel, median (ms)", typical(us["pen"]), typical(them["pen"]), 2)
    versus("pointer to pixel, 95th percentile (ms)", slow(us["pen"]), slow(them["pen"]), 2)
    row(f"moves that showed no ink, of {len(us['pen'])}", us["pen"].count(None), them["pen"].count(None), "")
    versus("wheel to pixel, median (ms)", median(us["wheel"]), median(them["wheel"]))
    versus("export to a 3840-pixel PNG (s)", median(us["export"]), median(them["export"]), 2)
    versus("first start to a fully drawn map (s)", median(us["start"]), median(them["start"]), 2)
    versus("the same, on a map that was open before (s)", median(us["reopen"]), median(them["reopen"]), 2)
    versus("peak memory (MB)", max(us["memory"]), max(them["memory"]), 0)
    if empty:
        table("Beside a nearly empty map", "This map", f"{empty.strokes} strokes", "Ratio")
        versus("pointer to pixel, median (ms)", typical(us["pen"]), typical(bare["pen"]), 2)


def projector(ours):
    off, on = outside.with_projector(ours)
    table("Projector", "On", "Off", "Ratio")
    versus("pointer to pixel, median (ms)", typical(on), typical(off), 2)
    versus("pointer to pixel, 95th percentile (ms)", slow(on), slow(off), 2)


def frames(ours):
    table("In the event loop (ms)", "Median", "95th percentile", "Worst", "Samples")
    for figure, times in in_window("inside", ours.fresh()).items():
        row(figure, f"{median(times):.1f}", f"{slow(times):.1f}", f"{max(times):.1f}", len(times))


def poster(ours):
    seconds, megabytes, _ = outside.export(ours, 16_384)
    print(f"\nA 16,384-pixel PNG: {seconds:.1f} s, and {megabytes:,.0f} MB at its peak.")


def terrain(folder, size, runs):
    maps = [Ours.drawn(folder, name, size) for name in DRAWN]
    table(f"Seconds, {size:,} strokes", "This map", "Plain pen", "Ratio")
    measures = {
        "export, processor time": lambda ours: outside.export(ours, 3840)[2],
        "first start to a fully drawn map": lambda ours: outside.starts(ours)[0],
        "first start, processor time until idle": outside.opening_time,
    }
    for figure, measure in measures.items():
        times = zip(*([measure(ours) for ours in maps] for _ in range(runs)), strict=True)
        found = dict(zip(DRAWN, map(median, times), strict=True))
        pen = found.pop("pen")
        for name, seconds in found.items():
            versus(f"{name}: {figure}", seconds, pen, 2)


def growth(folder):
    table("Export, seconds of processor time", f"{MAX_TERRAIN:,} strokes", f"{MAX_TERRAIN // 10:,}", "Ratio")
    for sharing, singly in ("100 Marks", False), ("a Mark each", True):
        for name in CROWDED:
            maps = (Ours.drawn(folder, name, size, singly) for size in (MAX_TERRAIN, MAX_TERRAIN // 10))
            versus(f"{name}, {sharing}", *(outside.export(ours, 3840)[2] for ours in maps))


def exports(folder):
    """Every format, on an evening's Marks and on ten times as many. None should take over ten times as long."""
    few, many = (Ours.named(folder, marks) for marks in (EVENING_MARKS, 10 * EVENING_MARKS))
    table("Export (s)", f"{10 * EVENING_MARKS} Marks", f"{EVENING_MARKS} Marks", "Growth")
    for suffix, name in FORMATS.items():
        versus(f"{name}, command line", *(outside.export_as(ours, suffix) for ours in (many, few)), 2)
        if any(kind.suffix == suffix for kind in format_list.KINDS):
            versus(f"{name}, window", *(in_window("exports", suffix, ours.fresh()) for ours in (many, few)), 2)


def stalls(folder):
    """The first kind's start page also has two large maps of terrain among its recent games."""
    large = [Ours.drawn(folder, "terrain", size).path for size in (2_000, 20_000)]
    found = [in_window("stalls", kind, Ours.evening(folder, kind).path, *large * (kind == KINDS[0])) for kind in KINDS]
    table("Longest stall (ms), and its processor time", *KINDS)
    for action in found[0]:
        row(action, *("{:.0f} ({:.0f})".format(*longest[action]) for longest in found))


def naming(folder):
    found = [in_window("naming", kind, Ours.evening(folder, kind).path) for kind in KINDS]
    table("From the last key until it shows, and until the ground has made room (ms)", *KINDS)
    for gesture in found[0]:
        row(gesture, *(times[gesture] for times in found))


def sharpening(folder):
    found = [in_window("sharpening", kind, Ours.evening(folder, kind).path) for kind in KINDS]
    table("Until the map is sharp (ms)", *KINDS)
    for change in found[0]:
        row(change, *(times[change] for times in found))


def soak(games):
    rows = in_window("soak", games)
    table(*rows[0])
    for figures in rows:
        row(*figures.values())


def main():
    parser = ArgumentParser("python -m tests.benchmarks", description="Time Indelible beside Xournal++.")
    parser.add_argument("sizes", metavar="STROKES", type=int, nargs="*", help="(default: 2000 20000)")
    parser.add_argument("--quick", action="store_true", help=f"only {', '.join(QUICK)}, at 2,000 strokes")
    parser.add_argument("--runs", type=int, help="sittings of each program (default: 3)")
    parser.add_argument("--games", type=int, default=10, help="in the soak (default: 10)")
    parser.add_argument("--only", choices=PARTS, action="append", help="just this part; can be repeated")
    parser.add_argument("--photographs", metavar="FOLDER", type=Path, help="keep a picture of each program's screen")
    call = parser.parse_args()
    parts = call.only or (QUICK if call.quick else PARTS)
    sizes = call.sizes or ([2_000] if call.quick else [2_000, 20_000])
    terrain_runs, call.runs = call.runs or (1 if call.quick else 3), call.runs or (2 if call.quick else 3)
    if missing := [package for program, package in NEEDS.items() if not shutil.which(program)]:
        parser.error(f"first run: sudo apt install {' '.join(missing)}")
    # As installing does. Otherwise a checkout that may not write bytecode would compile itself at every start.
    compileall.compile_dir(Path(indelible.__file__).parent, quiet=1)
    print(f"{os.cpu_count()} cores; load average {os.getloadavg()[0]:.2f}")
    with TemporaryDirectory() as folder:
        empty = None if call.quick else Ours.sample(Path(folder), NEARLY_EMPTY, turns=0)
        for size in sizes if set(parts) & set(SIZED) else ():
            ours = Ours.sample(Path(folder), size)
            print(f"\n## {ours.strokes:,} strokes")
            if "peer" in parts:
                beside_the_peer(ours, empty, call)
            for part in (projector, frames, poster):
                if part.__name__ in parts:
                    part(ours)
            if "terrain" in parts:
                terrain(Path(folder), size, terrain_runs)
        for part in (growth, exports, naming, sharpening, stalls):
            if part.__name__ in parts:
                part(Path(folder))
    if "soak" in parts:
        soak(call.games)
    print(f"\nload average {os.getloadavg()[0]:.2f}")


if __name__ == "__main__":
    main()
