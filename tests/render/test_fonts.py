import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from indelible.render import fonts

SET_TYPE = """
from PySide6.QtGui import QTextLayout
from indelible.render import fonts
fonts.start_headless()
layout = QTextLayout("\\u9f8d\\u9580 \\u0645\\u064a\\u0646\\u0627\\u0621", fonts.font(fonts.SERIF, 20))
layout.beginLayout()
layout.createLine()
layout.endLayout()
print(min(glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()))
"""


def test_the_command_line_finds_the_systems_fonts_for_chinese_and_arabic():
    """Glyph 0 is the box that stands for a missing character."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    assert int(subprocess.check_output([sys.executable, "-c", SET_TYPE], env=plain)) > 0


@pytest.mark.parametrize(
    ("system", "platform"), [("win32", "windows"), ("darwin", "offscreen"), ("linux", "offscreen")]
)
def test_only_windows_needs_its_own_platform_for_that(monkeypatch, system, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", "whatever was set")
    monkeypatch.setattr(fonts, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(fonts, "QGuiApplication", Mock(instance=lambda: None))
    for name in "allow_for_wine", "load_fonts":
        monkeypatch.setattr(fonts, name, Mock())
    fonts.start_headless()
    assert os.environ["QT_QPA_PLATFORM"] == platform
