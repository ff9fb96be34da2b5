#!/bin/sh
# On a Mac, builds dist/Indelible.dmg: sh packaging/macos/build.sh
set -eu
checkout=$(dirname -- "$0")/../..
. "$checkout/packaging/setup.sh"

command -v hdiutil >/dev/null || fail "A disk image can only be built on macOS."
set_up bundle
cd "$root"
"$venv/bin/pyinstaller" --noconfirm --log-level WARN packaging/indelible.spec

# The app beside a link to Applications, to drag it onto. ditto keeps the links that its signature covers.
rm -rf build/image
mkdir -p build/image
ditto dist/Indelible.app build/image/Indelible.app
ln -s /Applications build/image/Applications
hdiutil create -volname Indelible -srcfolder build/image -format UDZO -ov dist/Indelible.dmg
