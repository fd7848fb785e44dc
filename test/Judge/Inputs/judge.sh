#!/bin/bash
# Usage: judge.sh SOURCE WORK-DIR REFERENCE-CLAUSES CANDIDATE-CLAUSES [OPTION...]
# Compares two copies of SOURCE, with the given text in place of CLAUSES. In that
# text, " ; " starts another directive.
set -eu
fill() {
  local text=${2//&/\\&}
  sed "s/CLAUSES/${text// ; /\\n#pragma }/" "$1"
}
fill "$1" "$3" >"$2/reference.c"
fill "$1" "$4" >"$2/candidate.c"
apb compare "${@:5}" "$2/reference.c" "$2/candidate.c"
