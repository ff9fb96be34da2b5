"""The tests that Windows or Wine cannot run, each by name and with its reason."""

import ctypes
import sys

import pytest

# Windows allows none in a file's name.
QUESTION_MARK = "" if sys.platform == "win32" else "?"

LINKS = "Windows lets only an administrator make a symbolic link, and Wine nobody"
NOT_ON_WINDOWS = {}
NOT_UNDER_WINE = {}


def skip_what_cannot_run(items):
    """A name stands for all of a test's cases, unless it has one in brackets."""
    if sys.platform != "win32":
        return
    reasons = NOT_ON_WINDOWS | (NOT_UNDER_WINE if hasattr(ctypes.windll.ntdll, "wine_get_version") else {})
    for item in items:
        if reason := reasons.get(item.name) or reasons.get(item.originalname):
            item.add_marker(pytest.mark.skip(reason))
