"""Real displays, for tests that run the app in a process of its own and reach it as a keyboard and a mouse do."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.tools import tool


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_display(width=1366, height=768):
    screen = ["-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp", "-noreset"]
    with running(tool("Xvfb"), "-displayfd", "1", *screen, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


def run_module(name, *words, **variables):
    """What it printed. It must end well, and Qt must have had nothing to warn of."""
    done = subprocess.run(
        [sys.executable, "-m", name, *map(str, words)],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"LC_ALL": "C.UTF-8"} | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[-3000:]
    return done.stdout
