#!/bin/sh
# Sets up whatever is missing, then runs Indelible: sh packaging/run.sh [ARGUMENTS]
set -eu
. "$(dirname -- "$0")/setup.sh"

set_up ""
exec "$venv/bin/indelible" "$@"
