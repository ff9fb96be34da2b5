"""The shortcuts that differ by system, for the menus and for the tips that name them."""

import sys

from PySide6.QtGui import QKeySequence


def with_function_key(function_key: str, chord: str) -> tuple[str, str]:
    """Both work everywhere, and the first is shown. A MacBook keeps its F keys for brightness, search and dictation."""
    return (chord, function_key) if sys.platform == "darwin" else (function_key, chord)


def pause_keys() -> tuple[str, ...]:
    return (*with_function_key("F4", "Ctrl+P"), "Pause")


def projector_keys() -> tuple[str, ...]:
    return with_function_key("F5", "Ctrl+T")


def contempt_keys(seat: int, taken: bool) -> tuple[str, ...]:
    if not taken:
        return (f"Ctrl+Alt+{seat + 1}",)
    # On a Mac, Option and a digit type a symbol. Qt calls its Control key Meta.
    return (f"Meta+{seat + 1}",) * (sys.platform == "darwin") + (f"Alt+{seat + 1}",)


def key_name(keys: str | tuple[str, ...]) -> str:
    """The first of them, as this system writes it: Ctrl+P is ⌘P on a Mac."""
    return QKeySequence(keys if isinstance(keys, str) else keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
