#!/bin/bash
# Usage: variants.sh SOURCE REFERENCE-MACROS CANDIDATE-MACROS
# Compares two copies of SOURCE, each with its own macros defined.
set -eu
extension=${1##*.}
define() {
  local macro
  for macro in $2; do
    echo "#define ${macro/=/ }"
  done
  cat "$1"
}
define "$1" "$2" >"reference.$extension"
define "$1" "$3" >"candidate.$extension"
apb compare "reference.$extension" "candidate.$extension"
