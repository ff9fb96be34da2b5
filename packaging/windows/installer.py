"""Packs the folder that PyInstaller built into an installer, on Linux or on Windows: installer.py FOLDER OUT"""

import runpy
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main(folder: Path, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    defines = {
        "VERSION": runpy.run_path(str(HERE.parents[1] / "app" / "indelible" / "__init__.py"))["__version__"],
        "FILES": folder / "*",
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 1024,
        "ICON": HERE / "icon.ico",
        "OUT": out,
    }
    options = [f"-D{name}={value}" for name, value in defines.items()]
    if subprocess.run(["makensis", "-V2", "-WX", *options, str(HERE / "installer.nsi")], check=False).returncode:
        sys.exit("The installer could not be built.")
    print(f"{out}: {out.stat().st_size / 1e6:.0f} MB, and {defines['KILOBYTES'] * 1024 / 1e6:.0f} MB once installed")


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
