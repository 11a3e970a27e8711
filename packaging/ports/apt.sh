# shellcheck shell=bash

# Downloads into FOLDER/archives, by a list of sources on the standard input: from_debian FOLDER APT_ARGUMENTS...
# Any host then gets the same release, and its own lists stay as they are. Binary packages are ARM's.
from_debian() (
  mkdir -p "$1"/{lists/partial,cache,archives}
  sed 's| | [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] |' >"$1/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists"
    -o "Dir::Cache=$1/cache" -o "APT::Sandbox::User=$(id -un)" -o APT::Architecture=arm64 -o APT::Architectures=arm64)
  apt-get "${options[@]}" update
  cd "$1/archives" || exit
  apt-get "${options[@]}" "${@:2}" >/dev/null
)
