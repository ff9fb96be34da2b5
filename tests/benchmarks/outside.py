"""What can be measured from outside a program, in the same way for Indelible and for the peer."""

import os
import re
import subprocess
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np

from tests.benchmarks.desk import DRAWING, WIDTH, environment, new_desk
from tests.benchmarks.maps import INDELIBLE

LEFT, WHEEL_UP, WHEEL_DOWN = 1, 4, 5
# In pixels. A stride is long enough that it cannot all fall on ink of the pen's own colour.
STRIDE, STRIDES = 24, 20
# Seconds without a change after which a picture counts as finished, unless the program is still busy.
QUIET = 0.7


def export(document, width):
    """Seconds for the whole process, its peak memory in MB, and its seconds of processor time."""
    began = perf_counter()
    command, home = document.exporting(width), document.path.parent
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} could not export {document.path.name}.")
    return perf_counter() - began, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime


def export_as(ours, suffix):
    """Seconds for the whole process to write one format, with its usual options."""
    with TemporaryDirectory() as folder:
        began = perf_counter()
        command = INDELIBLE, "export", ours.path, f"{folder}/out{suffix}"
        subprocess.run(command, env=environment(Path(folder)), stdout=subprocess.DEVNULL, check=True)
        return perf_counter() - began


@contextmanager
def opened(desk, document):
    """The running program, once it shows all of its drawing."""
    with desk.running(*document.opening()) as process:
        _started(desk, process)
        yield process


def starts(document):
    """Seconds to a fully drawn map: the first time that it is opened, and again after the program has been quit."""
    command, times = document.opening(), []
    with new_desk() as desk:
        for _ in range(2):
            began = perf_counter()
            with desk.running(*command) as process:
                times.append(_started(desk, process) - began)
                with desk.holding("Control_L"):
                    desk.tap("q")
                process.wait(30)
            desk.wait_until_bare()
    return times


def opening_time(document):
    """The processor's seconds from the start to a fully drawn map."""
    with new_desk() as desk, opened(desk, document) as process:
        return _processor_ticks(process) / os.sysconf("SC_CLK_TCK")


def _started(desk, process):
    """Esc skips "Where we left off", which would go on to dim a map that is already whole."""
    return _finished(desk, process, once_drawn=partial(desk.tap, "Escape"))


def _finished(desk, process, once_drawn=None):
    """When the picture last changed. A program that is still working may yet change it, so that is waited out."""
    changed = desk.last_change(QUIET, once_drawn=once_drawn)
    while True:
        before, shown = _processor_ticks(process), desk.pixels[DRAWING].copy()
        latest = desk.last_change(0.3)
        if not np.array_equal(shown, desk.pixels[DRAWING]):
            changed = latest
        elif _processor_ticks(process) - before < 5:
            return changed


def _processor_ticks(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def draw(desk, rows):
    """Draws a line along each row. Milliseconds from each move of the pointer to its ink, or None if none showed."""
    times = []
    for y in rows:
        desk.move(500, y)
        sleep(0.05)
        with desk.pressing(LEFT):
            for x in range(500 + STRIDE, 501 + STRIDE * STRIDES, STRIDE):
                # Out of step with any 60 Hz clock.
                sleep(0.021)
                ahead = np.s_[y - 3 : y + 4, x - STRIDE + 8 : x + 1]
                times.append(desk.reaction(ahead, partial(desk.move, x, y), patience=0.25))
    return times


def zoom(desk, process):
    """Milliseconds from each click of the wheel, in and out by turns, to a change in the drawing."""
    times = []
    desk.move(800, 520)
    with desk.holding("Control_L"):
        for button in (WHEEL_UP, WHEEL_DOWN) * 2:
            sleep(0.05)
            times.append(desk.reaction(np.s_[300:420:4, 400:700], partial(desk.click, button), patience=20))
            _finished(desk, process)
    if None in times:
        raise SystemExit("The wheel did not zoom.")
    return times


def controller(document, photograph=None):
    """Opens a map, draws on it and zooms it."""
    with new_desk() as desk, opened(desk, document) as process:
        pen = draw(desk, range(330, 700, 65))
        _finished(desk, process)
        wheel = zoom(desk, process)
        if photograph:
            desk.photograph(photograph)
        return {"pen": pen, "wheel": wheel, "memory": [peak_megabytes(process)]}


def with_projector(document):
    """The pen's times with the projector off and on, by turns in one sitting."""
    times = {False: [], True: []}
    with new_desk(displays=2) as desk, opened(desk, document) as process:
        for lap, on in enumerate((False, True) * 2):
            projected = desk.pixels[::8, WIDTH:].copy()
            times[on] += draw(desk, range(330 + 22 * lap, 700, 90))
            if on == np.array_equal(projected, desk.pixels[::8, WIDTH:]):
                raise SystemExit("The projector was not as it should be.")
            with nullcontext() if on else desk.holding("Shift_L"):
                desk.tap("F5")
            _finished(desk, process)
    return times[False], times[True]


def typical(times):
    return median(time for time in times if time is not None)


def slow(times):
    return float(np.percentile([time for time in times if time is not None], 95))
