#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing, then runs make with the arguments given.
# The converters for grading documents are left out if the only argument is "run".
# Further packages may be named in EXTRA_PACKAGES.
set -eu
cd "$(dirname "$0")/.."

packages="gcc libc6-dev make pkg-config libcsv-dev libedit-dev libyaml-dev libglib2.0-dev libgmp-dev
          libsqlite3-dev libjansson-dev libzip-dev libxml2-dev libcmocka-dev jq zip unzip ${EXTRA_PACKAGES:-}"
[ "$*" = run ] || packages="$packages pandoc poppler-utils"
missing=
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done

if [ -n "$missing" ]; then
    echo "Installing:$missing"
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    # Standard input is kept for the drill.
    $sudo apt-get update </dev/null
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing </dev/null
fi

make -s -j"$(nproc)" </dev/null
[ "$#" = 0 ] || exec make -s "$@"
