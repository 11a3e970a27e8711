#!/usr/bin/env bash
# The project configures where libraries are installed otherwise than by scripts/install-deps.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# cpp-httplib as a CMake package.
cat >"$scratch/httplibConfig.cmake" <<END
add_library(httplib::httplib INTERFACE IMPORTED)
target_compile_definitions(httplib::httplib INTERFACE HTTPLIB_FROM_CMAKE)
target_link_libraries(httplib::httplib INTERFACE zstd::libzstd)
END
# Open MPI's programs without its headers.
OPAL_INCLUDEDIR=$scratch/absent cmake --preset release -B "$scratch/build" -Dhttplib_DIR="$scratch" >/dev/null

grep --quiet HTTPLIB_FROM_CMAKE "$scratch/build/compile_commands.json"
