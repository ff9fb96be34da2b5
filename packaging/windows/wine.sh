# Sourced by the scripts beside it. Sets up Wine and a Windows Python, in a cache that every checkout shares.

checkout=$(dirname -- "$0")/../..
. "$checkout/packaging/setup.sh"

cache=${INDELIBLE_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/indelible/windows}
# Python 3.12 calls propsys.VariantToString, and Qt after 6.9 needs Windows' own ICU. Wine 8 has neither.
WINDOWS_PYTHON=3.11
WINDOWS_QT=6.9.3
WINE_PACKAGES="wine wine64 xvfb openbox xdotool fontconfig fonts-noto-core fonts-wqy-microhei"

windows_path() {
    printf 'Z:%s' "$1" | tr / '\\'
}

export WINEPREFIX="$cache/prefix" WINEARCH=win64 WINEDEBUG=-all LC_ALL=C.UTF-8
# numpy needs Microsoft's C runtime. The debugger would wait for ever after a crash, Mono and Gecko would ask to be
# downloaded, and the menu builder would write to this user's Linux desktop.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d"
unset WAYLAND_DISPLAY PYTHONPATH QT_QPA_PLATFORM PYTHONDONTWRITEBYTECODE

# set_up_wine [PACKAGE...]: Wine and the Windows Python with the app's dependencies, and these Debian packages.
set_up_wine() {
    [ -e "$cache/python/python.exe" ] || command -v micromamba >/dev/null ||
        fail "micromamba is missing. It fetches the Windows Python: see https://mamba.readthedocs.io"
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        find_python || set -- python3 python3-venv "$@"
        install_packages $WINE_PACKAGES "$@"
    fi
    find_python || fail "Python 3.11 or later is needed, with its venv module. Install it, and run this again."
    command -v wine >/dev/null || fail "Wine is missing. Install it, and run this again."
    mkdir -p "$cache"
    exec 8>"$cache/lock"
    flock --nonblock 8 || { say "Waiting for another run that is using $cache" && flock 8; }
    [ -e "$cache/python/python.exe" ] || fetch_python
    fetch_packages
    start_screen
    [ -e "$WINEPREFIX/ready" ] || make_prefix
}

fetch_python() {
    say "Fetching Python for Windows into $cache"
    rm -rf "$cache/python" "$cache/installed.txt"
    micromamba create --quiet --yes --prefix "$cache/python" --platform win-64 \
        --override-channels --channel conda-forge "python=$WINDOWS_PYTHON" >&2 ||
        { rm -rf "$cache/python" && fail "Python for Windows could not be fetched."; }
}

fetch_packages() {
    { cat "$constraints" && echo "$WINDOWS_PYTHON $WINDOWS_QT"; } >"$cache/wanted.txt"
    ! cmp -s "$cache/wanted.txt" "$cache/installed.txt" || return 0
    say "Installing Python packages for Windows"
    # micromamba leaves a "lib" beside "Lib", and Wine would take either for the other.
    rm -rf "$cache/installed.txt" "$cache/python/lib" "$cache/python/Lib/site-packages"
    "$python" -m venv --clear "$cache/pip" >&2
    "$cache/pip/bin/python" -m pip install --quiet --disable-pip-version-check --constraint "$constraints" packaging >&2
    "$cache/pip/bin/python" "$root/packaging/windows/requirements.py" "$constraints" "$WINDOWS_PYTHON" "$WINDOWS_QT" \
        >"$cache/requirements.txt"
    "$cache/pip/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile --no-deps --only-binary=:all: \
        --platform win_amd64 --python-version "$WINDOWS_PYTHON" --target "$cache/python/Lib/site-packages" \
        --requirement "$cache/requirements.txt" >&2 || fail "The Python packages for Windows could not be installed."
    cp "$cache/wanted.txt" "$cache/installed.txt"
}

# A screen of our own, so that no window opens on the user's. It and Wine end with the script.
start_screen() {
    rm -f "$cache/display"
    Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>"$cache/display" 2>/dev/null 8>&- &
    screen=$!
    trap 'wineserver --kill 2>/dev/null || true; kill $screen 2>/dev/null || true' EXIT
    trap 'exit 130' INT TERM
    until [ -s "$cache/display" ]; do
        kill -0 $screen 2>/dev/null || fail "Xvfb did not start."
        sleep 0.1
    done
    DISPLAY=:$(cat "$cache/display")
    export DISPLAY
    openbox --sm-disable >/dev/null 2>&1 8>&- &
}

make_prefix() {
    say "Setting up Wine"
    rm -rf "$WINEPREFIX"
    timeout 600 wine wineboot --init >/dev/null 2>&1 && timeout 120 wine winecfg -v win10 >/dev/null 2>&1 ||
        fail "Wine could not be set up in $WINEPREFIX."
    wineserver --wait
    cp --remove-destination "$cache/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
    # Wine links these to the user's own folders, which no test may write to.
    find "$WINEPREFIX/drive_c/users" -type l | while read -r link; do rm "$link" && mkdir "$link"; done
    # Qt's offscreen platform, which the tests use, reads fonts from this one folder.
    for language in zh-cn ar he; do
        cp "$(fc-match --format '%{file}' "sans:lang=$language")" "$WINEPREFIX/drive_c/windows/Fonts/"
    done
    touch "$WINEPREFIX/ready"
}

# windows_python SECONDS ARGUMENT...: under Wine, Python cannot start unless its standard streams are pipes.
windows_python() {
    seconds=$1
    shift
    rm -f "$cache/status"
    true | {
        status=0
        WINEPATH="$(windows_path "$cache/python");$(windows_path "$cache/python/Library/bin")" \
            PYTHONPATH=$(windows_path "$root/app") PYTHONPYCACHEPREFIX=$(windows_path "$cache/pyc") \
            timeout "$seconds" wine "$cache/python/python.exe" "$@" 2>&1 8>&- || status=$?
        echo $status >"$cache/status"
        # Wine's own services would hold the pipe open.
        wineserver --kill 2>/dev/null || true
    } | cat
    [ "$(cat "$cache/status")" -ne 124 ] || say "Python was stopped after $seconds s."
    return "$(cat "$cache/status")"
}
