"""Tries an installed Indelible from an empty folder, with nothing on the PATH: smoke.py PROGRAM

Needs Xvfb and xdotool. What it exports must match what the checkout exports, which shows that no font, deck or stamp
was left behind.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import xlsxwriter
from PIL import Image, ImageGrab

CHECKOUT = [sys.executable, "-m", "indelible"]
# In seconds.
TIMEOUT = 120
STARTS = 5


def main(program: str) -> None:
    installed = [str(Path(program).absolute())]
    with TemporaryDirectory() as folder, screen() as display:
        os.chdir(folder)
        try_commands(installed)
        for what, words in ("the start screen", []), ("a game", ["quiet-year.indelible"]):
            seconds = statistics.median(try_window(installed + words, display) for _ in range(STARTS))
            print(f"{what} is on screen after {seconds:.2f} s (median of {STARTS})")
        for log in Path("home", "log").glob("*"):
            sys.exit(f"A fault was logged:\n{log.read_text()}")
    print(f"{program} works")


def try_commands(installed: list[str]) -> None:
    for game in "three-ages", "quiet-year":
        run(installed, "sample", f"{game}.indelible", "--game", game, "--turns", "12")
        run(installed, "check", f"{game}.indelible")
    for out in "map.png", "map.svg", "map.pdf", "map.html", "map.md", "map.gif", "map.json", "wiki/":
        run(installed, "export", "quiet-year.indelible", out)
        expect(Path(out).stat().st_size > 0, f"{out} is empty.")
    run(CHECKOUT, "export", "quiet-year.indelible", "expected.png")
    made, expected = (np.asarray(Image.open(name).convert("L"), dtype=int) for name in ("map.png", "expected.png"))
    # Two builds of FreeType may shade an edge differently. Another typeface changes thousands of pixels outright.
    expect(made.shape == expected.shape and (abs(made - expected) > 128).sum() < 200, "The PNG is not the checkout's.")
    with xlsxwriter.Workbook("deck.xlsx") as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([("card", "text"), ("AH", "A stranger calls."), ("2H", "The well is dry.")]):
            sheet.write_row(number, 0, cells)
    expect("The well is dry." in run(installed, "deck", "check", "deck.xlsx", "--json"), "A spreadsheet was not read.")
    for name, text in ("deck.yaml", "2H: The well is dry."), ("deck.ts", "export default {'2H': 'The well is dry.'};"):
        Path(name).write_text(text, encoding="utf-8")
        expect("The well is dry." in run(installed, "deck", "check", name, "--json"), f"{name} was not read.")
    # Telling this encoding takes chardet's models, which are data files.
    words = "Колодец высох, и никто в деревне не помнит, кто последним брал из него воду."
    Path("deck.csv").write_text(f'card,text\n2H,"{words}"\n', encoding="cp1251")
    read = run(installed, "deck", "check", "deck.csv", "--json")
    expect(json.dumps(words) in read, "A deck in an old encoding was not read.")


def try_window(command: list[str], display: str) -> float:
    """Opens the window and quits it. Gives the seconds until it had been painted."""

    def xdotool(*words: str) -> str:
        only = {"DISPLAY": display, "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *words], env=only, capture_output=True, text=True).stdout.strip()

    def painted() -> bool:
        expect(app.poll() is None, f"The window closed by itself, with status {app.returncode}.")
        greys = np.asarray(ImageGrab.grab(xdisplay=display).reduce(4).convert("L"))
        # A game is mostly paper, and any words at all bring many shades to an empty screen.
        return (greys > 170).mean() > 0.2 if command[1:] else len(np.unique(greys)) > 40

    began = time.monotonic()
    with ended(subprocess.Popen(command, env=environment(DISPLAY=display))) as app:
        wait_until(painted, "Nothing was painted.")
        seconds = time.monotonic() - began
        # Only an open game puts its title before the app's name.
        window = xdotool("search", "--onlyvisible", "--name", ". Indelible$" if command[1:] else "^Indelible$")
        expect(window, "The window does not have the title that it should.")
        xdotool("windowfocus", "--sync", window)
        wait_until(lambda: app.poll() is not None or bool(xdotool("key", "ctrl+q")), "Ctrl+Q did not quit.")
        expect(app.returncode == 0, f"Quitting ended with status {app.returncode}.")
    return seconds


def run(program: list[str], *words: str) -> str:
    done = subprocess.run([*program, *words], env=environment(), capture_output=True, text=True, timeout=TIMEOUT)
    expect(done.returncode == 0 and not done.stderr, f"indelible {' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def environment(**more: str) -> dict[str, str]:
    home = str(Path("home").absolute())
    return {"PATH": "/nowhere", "LANG": "C.UTF-8", "HOME": home, "INDELIBLE_HOME": home, **more}


@contextmanager
def screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with ended(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)) as server:
        number = server.stdout.readline().decode().strip()
        expect(number, "Xvfb did not start.")
        yield f":{number}"


@contextmanager
def ended(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(condition: Callable[[], bool], otherwise: str) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.03)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(otherwise)


if __name__ == "__main__":
    main(*sys.argv[1:])
