import pytest

from indelible.ui.widgets.theme import apply_theme
from tests.ui.canvas.harness import CanvasHarness


@pytest.fixture
def harness(qtbot):
    apply_theme()
    harness = CanvasHarness()
    qtbot.addWidget(harness)
    with qtbot.waitActive(harness):
        harness.show()
        harness.activateWindow()
    harness.canvas.settle()
    return harness


@pytest.fixture
def canvas(harness):
    return harness.canvas
