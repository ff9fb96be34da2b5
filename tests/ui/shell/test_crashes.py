import subprocess
import sys
import threading

import pytest

from indelible.refusal import Refusal
from indelible.ui.shell import crashes

pytestmark = pytest.mark.qt_no_exception_capture

FAULTY_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QPushButton
from indelible.ui.shell.crashes import report_crashes

class Faulty(QPushButton):
    paints = 0
    def paintEvent(self, event):
        self.paints += 1
        QTimer.singleShot(0, self.update if self.paints < 50 else finish)
        painter = QPainter(self)
        raise ValueError("in a paint")

def finish():
    button.click()
    QTimer.singleShot(0, lambda: app.exit(7))

app = QApplication([])
button = Faulty()
button.clicked.connect(lambda: {}["in a click"])
report_crashes(print)
button.show()
raise SystemExit(app.exec())
"""


@pytest.fixture
def listen(qapp, monkeypatch):
    """Called by the test itself, since pytest swaps the hooks between set-up and the test."""

    def install():
        for module, hook in (sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook"):
            monkeypatch.setattr(module, hook, getattr(module, hook))
        told = []
        crashes.report_crashes(lambda words: told.append((words, threading.current_thread())))
        return told

    return install


def escape(error):
    try:
        raise error
    except Exception:
        sys.excepthook(*sys.exc_info())


def test_a_window_outlives_faults_in_every_paint_and_in_a_click_and_tells_each_once(home):
    done = subprocess.run([sys.executable, "-c", FAULTY_WINDOW], capture_output=True, text=True, timeout=60)
    log = home / "log" / "faults.log"
    assert done.returncode == 7, done.stderr
    assert [line.endswith(f"play on. The details are in {log}.") for line in done.stdout.splitlines()] == [True, True]
    assert log.read_text().count("Traceback") == 2
    assert "in a paint" in log.read_text()
    assert "KeyError: 'in a click'" in log.read_text()


def test_a_fault_on_another_thread_is_told_on_ours(listen, qtbot):
    told = listen()
    threading.Thread(target=lambda: 1 / 0).start()
    qtbot.waitUntil(lambda: bool(told))
    assert told[0][1] is threading.main_thread()


def test_a_refusal_that_escapes_is_told_in_its_own_words_but_not_at_once(listen, qapp):
    told = listen()
    escape(Refusal("Name your drawing first."))
    assert not told
    qapp.processEvents()
    assert told[0][0] == "Name your drawing first."


def test_the_log_stays_small_and_keeps_the_latest(listen, home, monkeypatch, qapp):
    monkeypatch.setattr(crashes, "QUIET", -1)
    listen()
    for number in range(100):
        escape(ValueError(f"{'x' * 100_000}\udc80 number {number}"))
    qapp.processEvents()
    assert sum(file.stat().st_size for file in (home / "log").iterdir()) < 600_000
    assert "number 99" in (home / "log" / "faults.log").read_text()


def test_a_log_that_cannot_be_written_is_not_mentioned(listen, home, qapp):
    (home / "log").write_text("a file where the folder should be")
    told = listen()
    escape(ValueError())
    qapp.processEvents()
    assert told[0][0].endswith("You can play on.")
