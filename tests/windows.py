"""The tests that Windows or Wine cannot run, each by name and with its reason."""

import ctypes
import sys

import pytest

# Windows allows none in a file's name.
QUESTION_MARK = "" if sys.platform == "win32" else "?"

LINKS = "Windows lets only an administrator make a symbolic link, and Wine nobody"
LONG_PATHS = "Windows, as installed, cannot make so long a path, and Wine cannot resolve one"
NOT_ON_WINDOWS = {
    "test_its_own_path_however_spelt_loses_nothing": LINKS,
    "test_a_link_to_an_open_file_is_the_same_file": LINKS,
    "test_a_manifest_cannot_reach_outside_its_folder": LINKS,
    "test_a_link_with_a_drafts_name_is_not_ours": LINKS,
    "test_no_session_is_overwritten_under_any_name[symlink]": LINKS,
    "test_awkward_paths_save_and_open[what?mode=memory]": "Windows allows no ? in a file's name",
    "test_a_path_too_long_to_save_in_is_refused_for_saving_but_can_be_viewed": LONG_PATHS,
}
NOT_UNDER_WINE = {"test_both_exports": "The spreadsheet reader needs bcryptprimitives.dll, which Wine 8 lacks"}


def skip_what_cannot_run(items):
    """A name stands for all of a test's cases, unless it has one in brackets."""
    if sys.platform != "win32":
        return
    reasons = NOT_ON_WINDOWS | (NOT_UNDER_WINE if hasattr(ctypes.windll.ntdll, "wine_get_version") else {})
    for item in items:
        if reason := reasons.get(item.name) or reasons.get(item.originalname):
            item.add_marker(pytest.mark.skip(reason))
