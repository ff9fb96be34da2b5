import os

# INDELIBLE_TEST_PLATFORM=xcb shows the windows on a real X display.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("INDELIBLE_TEST_PLATFORM", "offscreen")
if "WINDIR" in os.environ:
    # On Windows the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")

import pytest
from hypothesis import HealthCheck, settings

from indelible import worker
from tests import tools, windows

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--require-tools", action="store_true", help="fail, not skip, a test whose program is missing")


def pytest_configure(config):
    tools.required = config.getoption("--require-tools")


def pytest_collection_modifyitems(items):
    windows.skip_what_cannot_run(items)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's games, decks or settings, or leaves the worker a job that would."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("INDELIBLE_HOME", str(folder))
    yield folder
    worker.cancel_all()
