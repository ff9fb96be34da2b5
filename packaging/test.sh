#!/bin/sh
# Sets up whatever is missing, then runs every check: sh packaging/test.sh [PYTEST ARGUMENTS]
set -eu
. "$(dirname -- "$0")/setup.sh"

# Playwright's driver needs libatomic1.
set_up test chromium libatomic1 poppler-utils librsvg2-bin imagemagick fonts-noto-core fonts-noto-cjk \
    xvfb openbox xdotool x11-xserver-utils desktop-file-utils shared-mime-info libglib2.0-bin
cd "$root"
PATH=$venv/bin:$PATH

failed=
check() {
    echo "== $*"
    "$@" || failed="$failed${failed:+, }$*"
}
check ruff check
check ruff format --check
check mypy
check lint-imports
check pytest "$@"
[ -z "$failed" ] || fail "These checks failed: $failed"
