#!/bin/sh
# Builds the wheel and the bundle, and tries each outside the checkout: sh packaging/smoke.sh
set -eu
. "$(dirname -- "$0")/setup.sh"

set_up "" xvfb xdotool
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo "== the wheel"
"$venv/bin/python" -m pip wheel --quiet --no-deps --wheel-dir "$scratch" "$root"
"$venv/bin/python" -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --constraint "$venv/constraints.txt" "$scratch"/indelible-*.whl
"$venv/bin/python" "$root/packaging/smoke.py" "$scratch/venv/bin/indelible"

echo "== the bundle"
sh "$root/packaging/bundle.sh"
cp -RP "$root/dist/indelible" "$scratch/bundle"
"$venv/bin/python" "$root/packaging/smoke.py" "$scratch/bundle/indelible"
