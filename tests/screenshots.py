"""Makes the pictures in the README, the docs and the start page: python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path
from time import sleep

from PIL import Image
from PySide6.QtWidgets import QApplication

from indelible.cli import main
from indelible.ui.settings import Settings
from indelible.ui.shell.window import Window
from indelible.ui.widgets.theme import apply_theme
from tests.ui.hand import Hand, settle

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
MAPS = {
    "world": ("three-ages", "5"),
    "village": ("quiet-year", "2"),
    "city": ("three-ages", "0"),
    "stars": ("three-ages", "0"),
}


def keep(png, name):
    with Image.open(png) as picture:
        picture.convert("RGB").save(PICTURES / f"{name}.jpg", quality=86, subsampling=0)


def shoot(widget, surface, folder, name):
    settle()
    surface.settle()
    # Swatches are asked for as they are first painted.
    for _ in range(4):
        widget.grab()
        settle()
        sleep(0.15)
        settle()
    widget.grab().save(str(folder / "shot.png"))
    keep(folder / "shot.png", name)


def sample(folder, name, *arguments):
    path = folder / f"{name}.indelible"
    assert main(["sample", str(path), *arguments]) == 0
    return path


def export(folder, name, *arguments):
    assert main(["export", str(folder / f"{name}.indelible"), str(folder / "map.png"), *arguments]) == 0
    with Image.open(folder / "map.png") as picture:
        return picture.convert("RGB")


def at_the_table(path):
    window = Window(Settings(hints=False, reduced_motion=True), path)
    window.showNormal()
    window.resize(1600, 900)
    settle()
    hand = Hand(window)
    hand.activate()
    hand.press("Escape")
    hand.play(until=lambda hand: hand.table.play.mid_turn)
    hand.page.controller.session.flush()
    hand.page.refresh()
    return hand


def make(folder):
    year = at_the_table(sample(folder, "year", "--game", "quiet-year", "--turns", "30"))
    shoot(year.window, year.page.canvas, folder, "quiet-year")
    year.press("Shift+F5")
    year.activate()
    year.take_step()
    screen = year.window.handlers.displays.projector
    screen.resize(1600, 900)
    shoot(screen, screen.mirror, folder, "projector")
    year.window.close()

    ages = at_the_table(sample(folder, "ages", "--game", "three-ages", "--seed", "2", "--turns", "6"))
    corners = (2950, 1750), (3250, 1680), (3520, 1800), (3380, 2000), (3020, 1980), (2950, 1780)
    ages.drag(ages.page.canvas, *(ages.on_map(*corner) for corner in corners))
    ages.type("Lake Sorrow")
    ages.page.controller.session.flush()
    ages.page.refresh()
    shoot(ages.window, ages.page.canvas, folder, "three-ages")
    ages.window.close()

    for kind, (game, seed) in MAPS.items():
        sample(folder, kind, "--game", game, "--map", kind, "--seed", seed)
        export(folder, kind, "--width", "1800")
        keep(folder / "map.png", kind)

    # The start page's maps.
    for game, kind, when in ("three-ages", "world", ()), ("quiet-year", "village", ("--season", "autumn")):
        export(folder, kind, "--width", "1100", "--no-ghosts", *when).crop((20, 20, 1080, 599)).save(
            PICTURES.parents[1] / "resources" / "help" / f"{game}.jpg", quality=84
        )

    year = Image.new("RGB", (1800, 1012))
    for place, season in enumerate(("spring", "summer", "autumn", "winter")):
        picture = export(folder, "village", "--width", "1800", "--season", season, "--turn", "26")
        year.paste(picture.reduce(2), (place % 2 * 900, place // 2 * 506))
    year.save(PICTURES / "seasons.jpg", quality=88, subsampling=0)
    export(folder, "world", "--width", "1800", "--style", "ink", "--title", "--frame", "--no-ghosts")
    keep(folder / "map.png", "ink")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", INDELIBLE_HOME=home)
        app = QApplication([])
        apply_theme()
        PICTURES.mkdir(exist_ok=True)
        make(Path(home))
