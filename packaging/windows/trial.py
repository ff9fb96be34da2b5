"""Tries the Windows installer under Wine, as a person would: trial.py INSTALLER FOLDER

build.sh runs it, having set up Wine and a screen. Pictures of the window and every export are left in FOLDER. It knows
nothing of the window's layout, except that the map lies a little left of the middle.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Indelible"
FILE_TYPE = r"HKCU\Software\Classes\.indelible"
TYPED, CHINESE, ARABIC = "Gull Rock", "龍門港", "ميناء القمر"
EXPORTS = ("map.png", "map.svg", "map.pdf", "map.html", "map.md", "map.gif", "map.json", "wiki/")
# In seconds.
TIMEOUT = 300


class Trial:
    def __init__(self, installer: Path, results: Path) -> None:
        self.installer, self.results = installer, results
        self.user = next(folder for folder in (DRIVE / "users").iterdir() if folder.name != "Public")
        self.program = self.user / "AppData/Local/Programs/Indelible"
        self.data = self.user / "AppData/Local/Indelible"
        self.folder = self.user / "Documents" / "D&D night"
        self.game = self.folder / "地图 100%.indelible"

    def run(self) -> None:
        for folder in self.program, self.data, self.folder, self.results:
            shutil.rmtree(folder, ignore_errors=True)
        for folder in self.folder, self.results:
            folder.mkdir(parents=True)
        for step in self.install, self.play_and_kill, self.reopen, self.export, self.upgrade, self.uninstall:
            began = time.monotonic()
            try:
                step()
                for log in self.data.rglob("*fault*"):
                    sys.exit(f"A fault was logged:\n{log.read_text(encoding='utf-8')}")
            except SystemExit:
                self.shoot("failure")
                raise
            print(f"{step.__doc__} ({time.monotonic() - began:.0f} s)", flush=True)
        print(f"{self.installer.name} works under Wine. The pictures and exports are in {self.results}")

    def install(self) -> None:
        """It installs, with a Start menu entry and the file type."""
        wine(self.installer, "/S")
        expect(self.start_menu(), "There is no Start menu entry.")
        expect(in_registry(LISTING) and in_registry(FILE_TYPE), "It is not in the registry.")
        self.command("sample", self.game, "--game", "quiet-year", "--turns", "12")

    def play_and_kill(self) -> None:
        """A game opens by its file, takes a line and a typed name, and keeps both through a kill."""
        self.open_game()
        self.mark(TYPED, 0.36, 0.36)
        self.shoot("named")
        wine(self.installer, "/S", status=2)
        for process in running():
            os.kill(process, signal.SIGKILL)
        wait_until(lambda: not running(), "It outlived a kill.")
        expect(TYPED in self.record(), "The Mark was lost in the kill.")

    def reopen(self) -> None:
        """It reopens, takes Chinese and Arabic names, and quits."""
        self.open_game()
        self.mark(CHINESE, 0.30, 0.52)
        self.mark(ARABIC, 0.46, 0.58)
        self.shoot("reopened")
        x("xdotool", "key", "ctrl+q")
        wait_until(lambda: not running(), "Ctrl+Q did not quit.")

    def export(self) -> None:
        """Every format exports, with those names."""
        for name in EXPORTS:
            self.command("export", self.game, windows_path(self.results / name) + "\\" * name.endswith("/"))
            out = self.results / name
            files = list(out.rglob("*.md")) if out.is_dir() else [out]
            expect(files and all(file.stat().st_size for file in files), f"{name} is empty.")
            if out.suffix in (".png", ".gif"):
                expect(colours(f"{out}[-1]") > 30, f"{name} is blank.")
            elif out.suffix == ".pdf":
                # A character with no font is set as a box, which reads back as nothing.
                words = x("pdftotext", str(out), "-")
                expect(set(TYPED + CHINESE + ARABIC) <= set(words), "The PDF lacks a font for some name.")
            else:
                words = "".join(file.read_text(encoding="utf-8") for file in files)
                words = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), words)
                expect(all(each in words for each in (TYPED, CHINESE, ARABIC)), f"{name} lacks a name.")

    def upgrade(self) -> None:
        """Installing again replaces the program in place, and leaves nothing of the old one."""
        stale = self.program / "_internal" / "of an earlier version.dll"
        stale.touch()
        wine(self.installer, "/S")
        expect(not stale.exists(), "An old file was left.")
        expect(len(self.start_menu()) == 1, "There is not just one Start menu entry.")
        self.command("check", self.game)

    def uninstall(self) -> None:
        """It uninstalls, and every game and setting is as it was."""
        beside_the_program = Path(shutil.copy(self.game, self.program))
        theirs = [beside_the_program, self.game, *filter(Path.is_file, self.data.rglob("*"))]
        expect(self.data / "settings.json" in theirs, f"No settings were kept in {self.data}.")
        before = [file.read_bytes() for file in theirs]
        wine(self.program / "Uninstall.exe", "/S")
        # The uninstaller returns at once, having started a copy of itself.
        wait_until(lambda: not in_registry(LISTING), "It is still listed as installed.")
        expect(not in_registry(FILE_TYPE) and not self.start_menu(), "The file type or the menu entry was left.")
        expect(list(self.program.iterdir()) == [beside_the_program], "The program's folder is not as it should be.")
        expect([file.read_bytes() for file in theirs] == before, "A game or a setting was changed.")

    def open_game(self) -> None:
        # Wine 8 looks for file types only among those of all users, where Windows merges in this user's.
        for key in ".indelible", "Indelible.Game":
            wine("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f")
        wine("start", windows_path(self.game))
        for key in ".indelible", "Indelible.Game":
            wine("reg", "delete", rf"HKLM\Software\Classes\{key}", "/f")
        wait_until(window, "The game did not open.")
        x("xdotool", "windowactivate", "--sync", window())
        # Only the middle of the screen, since the controls alone have thousands of colours.
        middle = "-gravity", "center", "-crop", "40%x40%+0+0"
        wait_until(lambda: colours(self.shoot("opened"), *middle) > 2000, "No map was painted.")
        time.sleep(2)

    def mark(self, name: str, across: float, down: float) -> None:
        """Draws at those shares of the screen. Wine cannot be sent keys that its layout lacks, so those are pasted."""
        width, height = map(int, x("xdotool", "getdisplaygeometry").split())
        left, top = round(width * across), round(height * down)
        x("xdotool", "mousemove", str(left), str(top), "sleep", "0.3", "mousedown", "1")
        for step in range(1, 13):
            x("xdotool", "mousemove", str(left + 5 * step), str(top - 8 * abs(step % 6 - 3)), "sleep", "0.03")
        x("xdotool", "mouseup", "1", "sleep", "2")
        if name.isascii():
            x("xdotool", "type", "--delay", "80", name)
        else:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.run(["xclip", "-selection", "clipboard"], input=name.encode(), check=True, **quiet)
            x("xdotool", "sleep", "3", "key", "ctrl+v")
        x("xdotool", "sleep", "1", "key", "Return")
        wait_until(lambda: name in self.record(), f"No Mark called {name} was saved.", 90)

    def record(self) -> list[str]:
        """The names of the Marks, as the file has them."""
        out = self.folder / "record.json"
        self.command("export", self.game, out)
        return [mark["name"] for mark in json.loads(out.read_bytes())["marks"]]

    def command(self, *words: Path | str) -> None:
        said = wine(self.program / "indelible-console.exe", *words)
        expect(words[0] == "check" or not said, f"indelible {words[0]} said:\n{said}")

    def start_menu(self) -> list[Path]:
        return list(self.user.glob("AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Indelible*.lnk"))

    def shoot(self, name: str) -> str:
        path = str(self.results / f"window-{name}.png")
        x("import", "-window", "root", path)
        return path


def windows_path(path: Path) -> str:
    spelt = f"C:/{path.relative_to(DRIVE)}" if path.is_relative_to(DRIVE) else f"Z:{path}"
    return spelt.replace("/", "\\")


def wine(*words: Path | str, status: int = 0) -> str:
    code, said = try_wine(*words)
    expect(code == status, f"{' '.join(map(str, words))} ended with status {code}, not {status}:\n{said}")
    return said


def try_wine(*words: Path | str) -> tuple[int, str]:
    command = ["wine", *(windows_path(word) if isinstance(word, Path) else word for word in words)]
    # Under Wine, Python needs pipes for its streams. Whatever Wine starts holds them open, so their end is not awaited.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            process.wait(TIMEOUT)
        except subprocess.TimeoutExpired:
            process.kill()
        os.set_blocking(process.stdout.fileno(), False)
        return process.wait(), (process.stdout.read() or b"").decode(errors="replace")


def in_registry(key: str) -> bool:
    return try_wine("reg", "query", key)[0] == 0


def running() -> list[int]:
    """The windows of this Wine alone."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            program = (process / "cmdline").read_bytes().partition(b"\0")[0]
            ours = os.fsencode(f"WINEPREFIX={DRIVE.parent}") in (process / "environ").read_bytes().split(b"\0")
            found += [int(process.name)] * (ours and program.endswith(b"\\indelible.exe"))
    return found


def window() -> str:
    """Only an open game puts its title before the app's name."""
    return x("xdotool", "search", "--onlyvisible", "--name", ". Indelible$").strip()


def colours(picture: str, *operations: str) -> int:
    return int(x("convert", picture, *operations, "-format", "%k", "info:") or 0)


def x(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT).stdout


def wait_until(condition: Callable[[], object], otherwise: str, seconds: float = TIMEOUT) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.5)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(otherwise)


if __name__ == "__main__":
    Trial(*(Path(word).resolve() for word in sys.argv[1:])).run()
