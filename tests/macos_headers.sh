#!/bin/sh
# Copies the libraries' headers that lie among this system's own into a folder, for `make check-macos`.
# The compiler must see those, and none of the system's.
set -eu
folder=$1
mkdir -p "$folder/libxml"
# shellcheck disable=SC2046
used=$(printf '#include <%s.h>\n' cmocka csv glib gmp histedit jansson libxml/xmlversion sqlite3 yaml zip |
    cc -M $(pkg-config --cflags glib-2.0 libxml-2.0) -xc - | tr ' ' '\n')

# On macOS, GLib's 64-bit types are `long long`, though `long` has as many bits. ICU is not needed.
for header in cmocka csv glibconfig gmp histedit jansson jansson_config libxml/xmlversion sqlite3 yaml zip zipconf; do
    sed -e 's/ long \(gu*int64;\)/ long long \1/' -e 's/\(G_GU*INT64_[A-Z]* "\)l/\1ll/' \
        -e '/define LIBXML_ICU_ENABLED/d' "$(echo "$used" | grep "/$header.h$" | head -n 1)" >"$folder/$header.h"
done
