# Bash completion for apb. It reads the commands and their options from --help.
# shellcheck shell=bash

# Offers those lines of the input that start with $1. After "--option=", its
# value follows with no space.
_apb_offer() {
  local word
  while IFS= read -r word; do
    [[ $word != "$1"* ]] || COMPREPLY+=("$word")
  done
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

_apb() {
  local apb=${1/#\~\//$HOME/} current=$2 command=${COMP_WORDS[1]} option='' at
  COMPREPLY=()
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    _apb_offer "$current" < <(
      "$apb" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
      printf '%s\n' --help --version
    )
    return
  fi

  # What follows "--", or the compiler of `apb cc`, is not ours. Bash makes
  # three words of "--option=value".
  for ((at = 2; at < COMP_CWORD; at++)); do
    case ${COMP_WORDS[at]} in
    --) return ;;
    -* | =) ;;
    *) [[ $command != cc || ${COMP_WORDS[at - 1]} == = ]] || return 0 ;;
    esac
  done

  if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 1]} current=
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if [[ -n $option ]]; then
    _apb_offer "$current" < <(
      "$apb" "$command" --help 2>/dev/null | awk -v option="$option=" '
        /^  -/ { ours = index($1, option) == 1 }
        ours && /^    =/ { print substr($1, 2) }'
    )
  elif [[ $current == -* ]]; then
    _apb_offer "$current" < <(
      "$apb" "$command" --help 2>/dev/null |
        sed -n '/^Options:/,/^$/s/^  \(-[-a-z0-9]*=\?\).*/\1/p'
      echo --help
    )
  elif [[ $command == cc ]]; then
    _apb_offer "$current" < <(compgen -c -- "$current")
  fi
}

complete -o default -F _apb apb
