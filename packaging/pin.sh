#!/bin/sh
# Rewrites constraints.txt from pyproject.toml: sh packaging/pin.sh [--upgrade | --upgrade-package NAME]
# With no argument, every pin that still fits is kept.
set -eu
. "$(dirname -- "$0")/setup.sh"

cd "$root"
find_python || fail "Python 3.11 or later is needed, with its venv module. Install it, and run this again."
# uv resolves for every system and Python at once, which pip cannot.
"$python" -m venv --clear build/uv
build/uv/bin/python -m pip install --quiet --disable-pip-version-check uv
# It would otherwise fetch each Python that is named below, and resolving needs none of them.
export UV_PYTHON_DOWNLOADS=never
build/uv/bin/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
    --custom-compile-command "sh packaging/pin.sh" --output-file packaging/constraints.txt "$@"

# A pin with no wheel for some system would need a compiler there.
lacking=
for version in $PYTHONS; do
    for system in x86_64-manylinux_2_34 aarch64-manylinux_2_39 x86_64-apple-darwin aarch64-apple-darwin \
        x86_64-pc-windows-msvc aarch64-pc-windows-msvc; do
        # Windows on ARM has no wheel of PyYAML for 3.11, nor of python-calamine for 3.15.
        case $system/$version in aarch64-pc-*/3.11 | aarch64-pc-*/3.15) continue ;; esac
        MACOSX_DEPLOYMENT_TARGET=14.0 build/uv/bin/uv pip compile --quiet packaging/constraints.txt \
            --no-deps --only-binary :all: --python-version "$version" --python-platform "$system" >/dev/null ||
            lacking="$lacking $system/$version"
    done
done
[ -z "$lacking" ] || fail "The new pins lack a wheel for:$lacking"
