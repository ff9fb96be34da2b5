# PyInstaller's recipe for the one-folder app, on Linux, Windows and macOS. contents.py decides what goes in.
import shutil
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import contents

from indelible import __version__

ICON = None if sys.platform == "linux" else str(contents.ROOT / "resources" / "icon.png")

found = Analysis(
    [str(contents.ROOT / "app" / "indelible" / "__main__.py")],
    pathex=[str(contents.ROOT / "app")],
    datas=contents.data_files(),
    hiddenimports=contents.lazy_modules(),
    excludes=contents.UNUSED_MODULES,
)
files = contents.trimmed(found.binaries + found.datas)
code = PYZ(found.pure)


def program(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)


programs = [program("indelible", console=sys.platform == "linux")]
if sys.platform == "win32":
    # A Windows program either opens a console or cannot print to one, so the commands get a program of their own.
    programs.insert(0, program("indelible-console", console=True))
folder = COLLECT(*programs, files, name="indelible", upx=False)

top = Path(DISTPATH, "indelible")
notices = top / "NOTICES.txt"
notices.write_text(contents.all_notices(files), encoding="utf-8")

if sys.platform == "linux":
    shutil.copytree(Path(SPECPATH, "linux"), top / "desktop")
    for icon in (contents.ROOT / "resources").glob("icon.*"):
        shutil.copy(icon, top / "desktop")
elif sys.platform == "darwin":
    game = "app.indelible.game"
    BUNDLE(
        folder,
        [(notices.name, str(notices), "DATA")],
        name="Indelible.app",
        icon=ICON,
        bundle_identifier="app.indelible",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": contents.oldest_macos(),
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Indelible game",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [game],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": game,
                    "UTTypeDescription": "Indelible game",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["indelible"]},
                }
            ],
        },
    )
