# shellcheck shell=bash

# loop PRAGMA [MEMBERS] prints an AutoParBench file with one loop in f.
loop() {
  echo '{"atomic - object id : 1": {"pragma type": "atomic write", "file": "k.c",'
  echo '  "snippet line": "0", "snippet column": "0"},'
  echo '"loop - object id : 2": {"file": "k.c", "function": "f", "loop id": "1",'
  echo "  \"loop line\": \"3\", \"loop column\": \"3\", \"pragma type\": \"$1\""
  echo "  ${2:+, $2}}}"
}

# judge PRAGMA MEMBERS PRAGMA MEMBERS prints the verdict and the reasons.
judge() {
  loop "$1" "$2" > reference.json
  loop "$3" "$4" > candidate.json
  { apb compare --rules=autoparbench --format=json reference.json candidate.json ||
    (($? == 1)); } | grep -E '"(verdict|reason)"'
}
