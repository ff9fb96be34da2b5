#!/bin/sh
# Runs the tests on other versions than test.sh does: sh packaging/versions.sh [floors|pinned|newest] [PYTEST ARGUMENTS]
#   floors: the oldest Python, and the oldest release of each dependency that pyproject.toml allows
#   pinned: the newest Python that conda-forge has, and constraints.txt
#   newest: that Python, and the newest releases
set -eu
. "$(dirname -- "$0")/setup.sh"

command -v micromamba >/dev/null || fail "micromamba is missing. It fetches the Pythons: see https://mamba.readthedocs.io"
case ${1:-} in floors | pinned | newest) runs=$1 && shift ;; *) runs="floors pinned newest" ;; esac
set_up test $TEST_PROGRAMS
cd "$root"

project() {
    "$venv/bin/python" -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; print($1)"
}

failed=
for run in $runs; do
    prefix=$root/build/versions/$run
    wanted=python pins=
    case $run in
    floors)
        wanted=python=$(project "project['requires-python'].removeprefix('>=')")
        pins=$(project "'\n'.join(line.replace('>=', '==') for line in project['dependencies'])")
        ;;
    pinned) pins=$(cat "$constraints") ;;
    esac
    # Made afresh each time, since what is newest changes while the checkout does not.
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$wanted" pip
    echo "$pins" >"$prefix/pins.txt"
    "$prefix/bin/python" -m pip install --quiet --constraint "$prefix/pins.txt" --editable ".[test]"
    echo "== $run: $("$prefix/bin/python" -c 'import platform, PySide6; print("Python", platform.python_version(), "with PySide6", PySide6.__version__)')"
    "$prefix/bin/python" -m pytest --require-tools --numprocesses auto "$@" || failed="$failed $run"
done
[ -z "$failed" ] || fail "The tests failed on:$failed"
