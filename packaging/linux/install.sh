#!/bin/sh
# Puts Indelible in this user's menu, and has a double click open .indelible files.
#   sh install.sh [PROGRAM]   PROGRAM is the indelible to start, if not the one in this bundle or checkout
#   sh install.sh --remove
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/indelible.desktop
type=$share/mime/packages/indelible.xml
svg=$share/icons/hicolor/scalable/apps/indelible.svg
png=$share/icons/hicolor/256x256/apps/indelible.png

if [ -e "$here/icon.svg" ]; then
    icons=$here program=${here%/*}/indelible
else
    icons=$here/../../resources program=${here%/*/*}/.venv/bin/indelible
fi

add() {
    if [ ! -f "$program" ] || [ ! -x "$program" ]; then
        echo "There is no program at $program. Give the path of indelible: sh install.sh PROGRAM" >&2
        exit 1
    fi
    case $program in /*) ;; *) program=$PWD/$program ;; esac
    mkdir -p "${entry%/*}" "${type%/*}" "${svg%/*}" "${png%/*}"
    cp "$here/indelible.xml" "$type"
    cp "$icons/icon.svg" "$svg"
    cp "$icons/icon.png" "$png"
    { grep -v '^Exec=' "$here/indelible.desktop" && printf 'Exec=%s %%f\n' "$(quoted "$program")"; } >"$entry"
}

# Exec is unescaped twice: as a string, and then as a command. A plain path is left bare, since xdg-open needs that.
quoted() {
    case $1 in
    *[!A-Za-z0-9/._+-]*) printf '%s\n' "$1" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g; s/.*/"&"/' ;;
    *) printf %s "$1" ;;
    esac
}

refresh() {
    if ! command -v "$1" >/dev/null; then
        echo "Double-clicking a game needs $1. Install the package $2, and run this again." >&2
    elif [ -d "$3" ]; then
        "$1" "$3"
    fi
}

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$svg" "$png"
    outcome="Indelible is out of the menu. Your games have not been touched."
else
    program=${1:-$program}
    add
    outcome="Indelible is in the menu. If you move $program, run this again."
fi
refresh update-mime-database shared-mime-info "$share/mime"
refresh update-desktop-database desktop-file-utils "$share/applications"
# Icon caches go by the date of the theme's folder.
touch -c "$share/icons/hicolor"
echo "$outcome"
