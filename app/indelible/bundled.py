"""Finds the decks, stamps and templates that come with the app."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A checkout keeps resources/ at its top; a wheel carries it inside the package.
_ROOT = _PACKAGE.parents[1] / "resources" if _PACKAGE.parent.name == "app" else _PACKAGE / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
