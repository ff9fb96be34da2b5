# Sourced by the other scripts; one in a folder below sets `checkout` first.
# Installs what is missing, and says nothing when nothing is.

root=$(CDPATH='' cd -- "${checkout:-$(dirname -- "$0")/..}" && pwd -P)
constraints=$root/packaging/constraints.txt
venv=$root/.venv
if [ "$(uname)" = Darwin ]; then
    # iCloud marks all in a dot-folder hidden, and Python then skips the .pth file that finds the app.
    venv="$HOME/Library/Application Support/Indelible/venvs/$(echo "$root" | cksum | tr ' ' -)"
fi

# The supported versions, newest first.
PYTHONS="3.15 3.14 3.13 3.12 3.11"
QT_LIBRARIES="libegl1 libgl1 libx11-6 libdbus-1-3 libfontconfig1 libfreetype6 libglib2.0-0 libxkbcommon0
    libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-render0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0
    libwayland-client0 libwayland-cursor0"
# For names in scripts that our two typefaces lack. Not worth asking for a password on their own.
FALLBACK_FONTS="fonts-noto-core fonts-droid-fallback"
# What the tests drive. Playwright's driver needs libatomic1.
TEST_PROGRAMS="weston x11-xkb-utils
    firefox-esr webkit2gtk-driver
    chromium libatomic1 poppler-utils librsvg2-bin imagemagick fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
    xvfb openbox xdotool x11-xserver-utils desktop-file-utils shared-mime-info libglib2.0-bin"

say() {
    echo "indelible: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

# set_up EXTRA [PACKAGE...]: the app with one of pyproject.toml's extras (or ""), and these Debian packages.
set_up() {
    extra=$1
    shift
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        venv_works || find_python || set -- python3 python3-venv "$@"
        install_packages $QT_LIBRARIES "$@"
    elif ! venv_is_current "$extra"; then
        say "This system has no apt, so only the Python packages will be installed."
        [ $# -eq 0 ] || say "Install its equivalents of these yourself:" "$@"
    fi
    venv_is_current "$extra" || install_app "$extra"
}

install_packages() {
    # A package that was renamed, like libglib2.0-0, is found among what its successor provides.
    present=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr ',\n' '  ')"
    missing=
    for package; do
        case $present in *" $package "*) ;; *) missing="$missing $package" ;; esac
    done
    [ -n "$missing" ] || return 0
    say "Installing system packages:$missing"
    # One unreachable source fails an update, though the rest may have all we need.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing $FALLBACK_FONTS ||
        say "They could not be installed. Going on without them; as root, run: apt-get install$missing"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        command -v sudo >/dev/null && sudo "$@"
    fi </dev/null >&2
}

find_python() {
    for version in 3 $PYTHONS; do
        python=python$version
        "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    return 1
}

# A virtual environment does not survive a move, the loss of its Python, or being interrupted before it has pip.
venv_works() {
    [ -x "$venv/bin/python" ] && grep -qsF "$venv/bin/python" "$venv/bin/pip"
}

# The pinned Qt has wheels only from macOS 14 and glibc 2.34.
too_old_for_pinned_qt() {
    case $(sw_vers -productVersion 2>/dev/null || getconf GNU_LIBC_VERSION 2>/dev/null) in
    1[0-3].* | "glibc 2."[12]? | "glibc 2.3"[0-3]) return 0 ;;
    *) return 1 ;;
    esac
}

# What an installation follows from. A copy is kept for each extra that has been installed.
install_inputs() {
    cat "$root/pyproject.toml" "$constraints"
}

venv_is_current() {
    venv_works && install_inputs | cmp -s - "$venv/installed-${1:-app}.txt"
}

install_app() {
    if ! venv_works; then
        find_python || fail "Python 3.11 or later is needed, with its venv module. Install it, and run this again."
        "$python" -m venv --clear "$venv" >&2 || fail "Could not make $venv."
    fi
    # New versions for the app may undo what an extra installed.
    venv_is_current "" || rm -f "$venv"/installed-*
    say "Installing Python packages into $venv"
    if too_old_for_pinned_qt; then
        say "The tested Qt needs macOS 14 or glibc 2.34, so this system gets the newest Qt that it can run."
        grep -v -e '^pyside6' -e '^shiboken6' "$constraints"
    else
        cat "$constraints"
    fi >"$venv/constraints.txt"
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$venv/constraints.txt" --editable ".${1:+[$1]}" >&2) ||
        fail "The Python packages could not be installed. Check the connection, and run this again."
    install_inputs >"$venv/installed-app.txt"
    install_inputs >"$venv/installed-${1:-app}.txt"
}
