#!/bin/bash
# Usage: judge.sh SOURCE WORK-DIR REFERENCE-CLAUSES CANDIDATE-CLAUSES
# Compares two copies of SOURCE, with the given text in place of CLAUSES.
set -eu
sed "s/CLAUSES/${3//&/\\&}/" "$1" >"$2/reference.c"
sed "s/CLAUSES/${4//&/\\&}/" "$1" >"$2/candidate.c"
apb compare "$2/reference.c" "$2/candidate.c"
