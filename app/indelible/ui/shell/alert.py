"""Shows why the window could not start, where no terminal would. It uses no Qt, which may be what failed."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

_ERROR_ICON = 0x10
_APPLESCRIPT = ("on run told", 'display alert "Indelible" message (item 1 of told) as critical', "end run")


def alert_if_unseen(message: str) -> None:
    if sys.platform == "win32" and sys.stderr is None:
        ctypes.windll.user32.MessageBoxW(None, message, "Indelible", _ERROR_ICON)
    elif sys.platform == "darwin" and os.getppid() == 1:
        # What the Finder or the Dock opens is a child of launchd, process 1.
        script = [word for line in _APPLESCRIPT for word in ("-e", line)]
        with suppress(OSError):
            subprocess.run(["/usr/bin/osascript", *script, "--", message], capture_output=True, check=False)
