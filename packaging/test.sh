#!/bin/sh
# Sets up whatever is missing, then runs every check: sh packaging/test.sh [PYTEST ARGUMENTS]
set -eu
. "$(dirname -- "$0")/setup.sh"

set_up test $TEST_PROGRAMS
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
check pytest --require-tools --numprocesses auto "$@"
[ -z "$failed" ] || fail "These checks failed: $failed"
