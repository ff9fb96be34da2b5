"""Takes PySide's hook off Python's `import`."""

import builtins


def unhook_imports() -> None:
    """Shiboken wraps `__import__` to serve `from __feature__ import`, which we never use.

    The wrapper reads the source of every new module and slows every import inside a function: a twentieth of a start.
    """
    import PySide6  # noqa: F401

    if original := getattr(builtins, "__orig_import__", None):
        builtins.__import__ = original
