"""Type sizes for the projector and table mode, in pixels on a screen 1080 high."""

from indelible.ui.settings import Settings

# EB Garamond's capitals are 0.65 of its size, so these are over 28 pixels: legible at three metres on a 50-inch TV.
LARGE_CARD = 46
LARGE_NAMES = 24


def large_type_scale(height: int, settings: Settings) -> float:
    return height / 1080 * settings.text_size / 100
