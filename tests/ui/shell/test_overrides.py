"""Each of these faults would crash the interpreter, so each runs in a process of its own."""

import subprocess
import sys

import pytest

PLAY = """
import sys
from indelible.ui.shell import app, crashes
from indelible.ui.widgets import controls, layouts, typeset
from indelible.ui.play import card, field_keys
from tests.ui.tables import year
from tests.ui.hand import Hand

owner, name = eval(sys.argv[1])
sound, broken = getattr(owner, name), []
def faulty(*arguments):
    return 1 / 0 if broken else sound(*arguments)
faulty.__annotations__ = sound.__annotations__
setattr(owner, name, faulty)

window = app.open_window(None)
crashes.report_crashes(window.recover)
window.begin(year("choose").events)
hand = Hand(window)
hand.activate()
broken.append(True)
hand.press("Ctrl+B", "Return", "Alt+1", "F3", "Tab")
broken.clear()
assert "You can play on" in hand.words(window.banner)
hand.click("Dismiss", "Close")
for _ in range(12):
    hand.take_step()
print("played on:", hand.table.turn > 1)
window.close()
"""


@pytest.mark.parametrize(
    "fault",
    [
        "typeset.TextBlock, 'paint'",
        "controls.Text, 'heightForWidth'",
        "controls.Button, 'sizeHint'",
        "layouts.RoundedPanel, 'paintEvent'",
        "field_keys.FieldKeys, 'eventFilter'",
        "card.CardWidget, '__init__'",
    ],
)
def test_the_table_goes_on_after_a_fault_in_a_call_from_qt(fault, request):
    ran = subprocess.run(
        [sys.executable, "-c", PLAY, fault], cwd=request.config.rootpath, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout) == (0, "played on: True\n"), ran.stderr[-2000:]
