#!/bin/sh
# Installs the packages that are missing, with apt or on macOS with Homebrew, then runs make with the
# arguments given. The converters for grading documents are left out if the only argument is "run".
# Further packages may be named in EXTRA_PACKAGES.
set -eu
cd "$(dirname "$0")/.."

refuse() {
    echo "setup.sh: $*" >&2
    exit 2
}

if [ "$(uname)" = Darwin ]; then
    command -v brew >/dev/null || refuse "on macOS this needs Homebrew; install that first"
    packages="pkgconf libcsv libedit libyaml glib gmp sqlite jansson libzip libxml2 cmocka jq"
    converters="pandoc poppler"
    is_installed() { brew list --versions "$1" >/dev/null 2>&1; }
    get() { brew install "$@"; }
else
    command -v apt-get >/dev/null ||
        refuse "this needs Debian, Ubuntu or macOS; elsewhere, install the libraries that debian/control lists and run make"
    packages="gcc libc6-dev make pkg-config libcsv-dev libedit-dev libyaml-dev libglib2.0-dev libgmp-dev
              libsqlite3-dev libjansson-dev libzip-dev libxml2-dev libcmocka-dev jq zip unzip"
    converters="pandoc poppler-utils"
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    is_installed() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }
    get() {
        $sudo apt-get update
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
    }
fi

[ "$*" = run ] || packages="$packages $converters"
missing=
for package in $packages ${EXTRA_PACKAGES:-}; do
    is_installed "$package" || missing="$missing $package"
done

# Standard input is kept for the drill.
if [ -n "$missing" ]; then
    echo "Installing:$missing"
    # shellcheck disable=SC2086
    get $missing </dev/null
fi
pkg-config --atleast-version=2.68 glib-2.0 ||
    refuse "floordrill needs GLib 2.68, as in Debian 12 or Ubuntu 22.04; this system's is older"

make -s -j"$(getconf _NPROCESSORS_ONLN)" </dev/null
[ "$#" = 0 ] || exec make -s "$@"
