#!/bin/sh
# Gradescope runs this once, to build its image. `make gradescope` puts the source beside it.
set -eu
cd "$(dirname "$0")"
tar -xzf floordrill-*.tar.gz
cd floordrill-*/
sh drills/setup.sh install
