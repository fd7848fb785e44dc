#!/bin/bash
# cases.sh TEST FOLDER [OPTION...]: splits TEST into programs, and checks each.
# One with CHECK lines must be reported as those say, and any other must pass.
set -u
rm -rf "$2" && split-file "$1" "$2" && cd "$2" || exit 2
shift 2
failed=0
for source in *.c *.cpp; do
  [[ -f $source ]] || continue
  apb check "$@" "$source" -- -include omp.h -include stdio.h -include stdlib.h >report 2>&1
  status=$?
  if grep -q CHECK: "$source"; then
    ((status == 1)) && FileCheck "$source" <report 2>/dev/null && continue
  elif ((status == 0)); then
    continue
  fi
  echo "$source: status $status"
  cat report
  failed=1
done
exit $failed
