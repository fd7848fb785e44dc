# Compares a run's output with the file that EXPECTED names, word by word.
# Prints the first difference, and then fails.

function is_number(word) {
  return word ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/
}

function magnitude(x) { return x < 0 ? -x : x }

function agree(word, wanted) {
  if (word "" == wanted "") return 1
  if (!is_number(word) || !is_number(wanted)) return 0
  return magnitude(word - wanted) <= tolerance * magnitude(wanted) + 1e-12
}

function differ(found, wanted) {
  printf "prints '%s' instead of '%s'\n", found, wanted
  failed = 1
  exit 1
}

{
  if ((getline line < ENVIRON["EXPECTED"]) <= 0) differ($0, "")
  if (split(line, words) != NF) differ($0, line)
  for (i = 1; i <= NF; i++)
    if (!agree($i, words[i])) differ($0, line)
}

END {
  if (!failed && (getline line < ENVIRON["EXPECTED"]) > 0) differ("", line)
}
