#!/bin/bash
# Stands in for flambeau in the manual's examples, and keeps their pictures small: the last of an option counts.
small=()
case $1 in
  render) small=(--size 96x64 --quality 2) ;;
  animate) small=(--size 32x24 --quality 1) ;;
  breed) small=(--tries 1 --thumbnail 32x24 --thumbnail-quality 2) ;;
  bench) small=(--size 32x24 --seconds 0.001) ;;
esac
[[ " $* " != *" --crop "* ]] || small+=(--crop "4,2,8,6")
exec "$FLAMBEAU_PREFIX/bin/flambeau" "$@" "${small[@]}"
