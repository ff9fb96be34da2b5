#!/bin/sh
# Runs the tests at both ends of what pyproject.toml allows: sh packaging/versions.sh [floors|newest] [PYTEST ARGUMENTS]
#   floors: the oldest Python, and the oldest release of each dependency
#   newest: the newest Python that conda-forge has, and the newest releases
set -eu
. "$(dirname -- "$0")/setup.sh"

command -v micromamba >/dev/null || fail "micromamba is missing. It fetches the two Pythons: see https://mamba.readthedocs.io"
case ${1:-} in floors | newest) ends=$1 && shift ;; *) ends="floors newest" ;; esac
set_up test $TEST_PROGRAMS
cd "$root"

project() {
    "$venv/bin/python" -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; print($1)"
}

failed=
for end in $ends; do
    prefix=$root/build/versions/$end
    wanted=python pins=
    if [ "$end" = floors ]; then
        wanted=python=$(project "project['requires-python'].removeprefix('>=')")
        pins=$(project "'\n'.join(line.replace('>=', '==') for line in project['dependencies'])")
    fi
    if ! cmp -s pyproject.toml "$prefix/installed.toml"; then
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$wanted" pip
        echo "$pins" >"$prefix/pins.txt"
        "$prefix/bin/python" -m pip install --quiet --constraint "$prefix/pins.txt" --editable ".[test]"
        cp pyproject.toml "$prefix/installed.toml"
    fi
    echo "== $end: $("$prefix/bin/python" -c 'import platform, PySide6; print("Python", platform.python_version(), "with PySide6", PySide6.__version__)')"
    "$prefix/bin/python" -m pytest --require-tools --numprocesses auto "$@" || failed="$failed $end"
done
[ -z "$failed" ] || fail "The tests failed on:$failed"
