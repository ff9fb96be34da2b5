"""Prints the pins that apply on Windows, with another Qt: requirements.py CONSTRAINTS PYTHON_VERSION QT_VERSION

pip judges markers by the system that it runs on, even when it installs for another.
"""

import sys
from pathlib import Path

from packaging.requirements import Requirement

QT_PACKAGES = ("pyside6-essentials", "shiboken6")


def main(constraints: str, python: str, qt: str) -> None:
    windows = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "platform_machine": "AMD64"}
    windows |= {"python_version": python, "python_full_version": f"{python}.0"}
    lines = Path(constraints).read_text(encoding="utf-8").splitlines()
    for pin in (Requirement(line) for line in lines if not line.startswith("#")):
        if pin.marker is None or pin.marker.evaluate(windows):
            print(f"{pin.name}=={qt}" if pin.name in QT_PACKAGES else f"{pin.name}{pin.specifier}")


if __name__ == "__main__":
    main(*sys.argv[1:])
