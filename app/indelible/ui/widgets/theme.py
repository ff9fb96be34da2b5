"""Colours and icons. The app sets all of its own, so it reads the same whatever the system's theme is."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from indelible.bundled import resource
from indelible.games.catalogue import GAMES
from indelible.render.fonts import SANS, font
from indelible.world.stroke import Ink

WidgetT = TypeVar("WidgetT", bound=QWidget)


class Colours(NamedTuple):
    frame: str
    raised: str
    hover: str
    text: str
    muted: str
    # Gold that reads as text or as a focus ring on the frame.
    accent: str
    warning: str
    abundance: str
    scarcity: str
    people: str
    disabled: str = "#857b6c"
    gold: str = "#e3ab3d"
    on_gold: str = "#2b2118"
    # Cards and text fields are paper in both themes.
    card: str = "#fbf5e4"
    on_card: str = "#2b2118"
    faint_on_card: str = "#6b5f50"
    card_hover: str = "#f3e5bd"
    card_choice: str = "#f5ecd3"
    card_edge: str = "#cdb888"


DARK = Colours(
    "#23201d", "#34302b", "#464038", "#f1e9da", "#bdb2a0", "#e3ab3d", "#f5a48c", "#3b5834", "#6b3327", "#35485a"
)
LIGHT = Colours(
    "#e6dfd0", "#f6f1e6", "#d8cdb6", "#2b2118", "#5a4f41", "#70480a", "#8f2f19", "#c5dbb4", "#f0c4b4", "#c3d2de"
)


class MoodLook(NamedTuple):
    """Of a Tone or a season."""

    # As text on a card, and as a bar or a light.
    deep: str
    light: str
    icon: str


MOOD_COLOURS: dict[Ink, tuple[str, str]] = {
    "gold": ("#80560a", "#e3ab3d"),
    "plum": ("#64418a", "#a78bd0"),
    "sea": ("#3b586c", "#8cabc2"),
    "moss": ("#3f6a28", "#85ad5c"),
    "rust": ("#9c3f1c", "#cf7440"),
    "earth": ("#6b4a26", "#b48f62"),
    "ink": ("#2b2118", "#b5aa98"),
}
MOOD_ICONS = {
    "bright": "white-balance-sunny",
    "twilight": "weather-night",
    "bleak": "weather-lightning",
    "Spring": "sprout",
    "Summer": "white-balance-sunny",
    "Autumn": "leaf-maple",
    "Winter": "snowflake",
}
VEIL_ICON = "weather-fog"


def mood_look(mood: str) -> MoodLook:
    """Its game says which ink a mood has. One without an icon of its own gets a card's."""
    ink: Ink = next((game.moods[mood] for game in GAMES.values() if mood in game.moods), "ink")
    return MoodLook(*MOOD_COLOURS[ink], MOOD_ICONS.get(mood, "cards-outline"))


def colours() -> Colours:
    window = QApplication.palette().color(QPalette.ColorRole.Window)
    return LIGHT if window.name() == LIGHT.frame else DARK


def apply_theme(light: bool = False) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    c = LIGHT if light else DARK
    if app.property("theme") == c.frame:
        return
    if not app.property("theme"):
        app.setStyle("Fusion")
        app.setFont(font(SANS, 16))
    app.setProperty("theme", c.frame)
    palette = QPalette(QColor(c.raised), QColor(c.frame))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.ButtonText, role.Text, role.ToolTipText), c.text),
        ((role.Base, role.ToolTipBase), c.raised),
        ((role.Highlight,), c.gold),
        ((role.HighlightedText,), c.on_gold),
        ((role.PlaceholderText,), c.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    QToolTip.setPalette(palette)
    for widget in app.allWidgets():
        if widget.property("styled"):
            widget.setStyleSheet(_style_sheet(c))


def styled(widget: WidgetT) -> WidgetT:
    """Gives the theme's style sheet to one of Qt's own controls, and to all that is inside it.

    On the application, the sheet would slow the making, moving and recolouring of every widget that paints itself.
    """
    widget.setProperty("styled", True)
    widget.setStyleSheet(_style_sheet(colours()))
    return widget


@cache
def _style_sheet(c: Colours) -> str:
    return Template(resource("theme.qss").read_text(encoding="utf-8")).substitute(c._asdict())


@cache
def _icons() -> tuple[str, dict[str, str]]:
    """QtAwesome's Material Design font. Importing QtAwesome would load all seven of its fonts at start-up."""
    spec = find_spec("qtawesome")
    assert spec and spec.submodule_search_locations
    folder = Path(spec.submodule_search_locations[0], "fonts")
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


def paint_icon(painter: QPainter, rect: QRectF, name: str, colour: str) -> None:
    """`name` is a Material Design icon's, such as "undo"."""
    family, codes = _icons()
    face = QFont(family)
    face.setPixelSize(max(1, round(min(rect.width(), rect.height()))))
    painter.save()
    painter.setFont(face)
    painter.setPen(QColor(colour))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
    painter.restore()


def icon(name: str, colour: str = "") -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_icon(painter, QRectF(picture.rect()), name, colour or colours().text)
    return QIcon(picture)
