#!/bin/sh
# Builds dist/Indelible-Setup.exe on Linux, and tries it under Wine: sh packaging/windows/build.sh [--trial-only]
set -eu
. "$(dirname -- "$0")/wine.sh"

set_up_wine nsis xclip poppler-utils imagemagick
cd "$root"
if [ "${1:-}" != --trial-only ]; then
    echo "== the app"
    windows_python 1800 -m PyInstaller --noconfirm --log-level WARN \
        --distpath build/windows --workpath build/windows/work packaging/indelible.spec
    echo "== the installer"
    "$python" packaging/windows/installer.py build/windows/indelible dist/Indelible-Setup.exe
fi
echo "== the trial"
"$python" packaging/windows/trial.py dist/Indelible-Setup.exe build/windows/trial 8>&-
