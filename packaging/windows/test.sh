#!/bin/sh
# Runs the tests with the Windows Python, under Wine: sh packaging/windows/test.sh [PYTEST ARGUMENTS]
set -eu
. "$(dirname -- "$0")/wine.sh"

set_up_wine
cd "$root"
[ $# -gt 0 ] || set -- @tests/portable.txt
# The tests read what was exported without naming its encoding.
export PYTHONUTF8=1
windows_python 7200 -m pytest -p no:cacheprovider -rfEs "$@"
