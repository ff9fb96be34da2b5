#!/bin/sh
# Builds the app that needs no Python, into dist/: sh packaging/bundle.sh
set -eu
. "$(dirname -- "$0")/setup.sh"

set_up bundle binutils
# Debian ships its Python's shared library apart, and the bundle is built around it.
if [ -e /etc/debian_version ] && grep -qx 'home = /usr/bin' "$venv/pyvenv.cfg"; then
    install_packages "$("$venv/bin/python" -c 'import sys; print("libpython%d.%d" % sys.version_info[:2])')"
fi
cd "$root"
"$venv/bin/pyinstaller" --noconfirm --log-level WARN packaging/indelible.spec
du -sh dist/indelible
