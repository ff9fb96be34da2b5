"""Keeps an exception in one of our Qt overrides from taking the process down.

When Python calls Qt and Qt calls back (`show()` asking for a `sizeHint`), PySide leaves an exception from the callback
pending, hands Qt no value, and crashes on the next callback. Seen with PySide 6.12.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """Covers the classes that exist, and those of the pages that are imported later."""
    waiting: list[type] = [QObject]
    while waiting:
        waiting += (cls := waiting.pop()).__subclasses__()
        _guard(cls)
    QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[method-assign, assignment]


def _guard(cls: type, /, **_: object) -> None:
    if not cls.__module__.startswith("indelible."):
        return
    from_qt = [base for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
    for name, method in list(vars(cls).items()):
        ours = isinstance(method, FunctionType) and not name.startswith("_") and not hasattr(method, "__wrapped__")
        if ours and any(hasattr(base, name) for base in from_qt):
            setattr(cls, name, _guarded(method))


def _guarded(method: FunctionType) -> Callable[..., object]:
    # Qt still needs an answer: False, 0 or an empty size, by the method's own annotation.
    returns = method.__annotations__.get("return")

    @wraps(method)
    def guarded(*arguments: object, **named: object) -> object:
        try:
            return method(*arguments, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return returns() if isinstance(returns, type) else None

    return guarded
