# shellcheck shell=bash
# Bash completion for engine. It asks the engine for its options, rulesets and parameters.

# The first word of each entry under a heading of --list.
_engine_listed() {
  "$engine" --list 2>/dev/null | sed -n "/^$1:/,/^\$/s/^  \([^ :[]*:\{0,1\}\).*/\1/p"
}

# Only a bundled ruleset is asked: pressing Tab should not run a script that the user only named.
_engine_about_ruleset() {
  local word rulesets ruleset=catmouse
  rulesets=$(_engine_listed Rulesets)
  for word in "${COMP_WORDS[@]:1}"; do
    word=${word##*/}
    [[ $'\n'$rulesets$'\n' != *$'\n'"${word%.lua}"$'\n'* ]] || ruleset=${word%.lua}
  done
  "$engine" "$ruleset" --help 2>/dev/null | sed -n "$1"
}

_engine() {
  local engine=$1 word=$2 previous=$3 words='' files=false
  local numbers='index vertices edges plies rounds cost chance expected code least'
  local keys="$numbers winner solver"
  case $previous in
    --format) words='text code json csv graph6 map' ;;
    --solver) words='auto tile explicit search' ;;
    --symmetry) words='auto on off' ;;
    --input-format) words=$(_engine_listed 'Input formats') ;;
    -p | --param) words=$(_engine_about_ruleset 's/^  -p \([^=]*=\).*/\1/p') ;;
    --least | --each) words=$(_engine_about_ruleset 's/^  -p \([^=]*\)=.*/\1/p') ;;
    --for) words=$(_engine_about_ruleset 's/^Codes: \([^ ]*\) [^ ]* \([^ ]*\) .*/\1 \2/p') ;;
    --where) words="${keys// /= }=" ;;
    --by) words=$keys ;;
    -e | --execute) words=$("$engine" -e help 2>/dev/null </dev/null | sed -n 's/^\([a-z]\+\).*/\1/p') ;;
    --threads | --memory | --timeout | --timeout-each | --top | --seed | --at-least | --columns | --header | = | :) ;;
    --draw | --proof | --save) files=true ;;
    *)
      if ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[COMP_CWORD - 2]} == --top ]]; then
        words=$numbers
      elif [[ $word == -* ]]; then
        words=$("$engine" --help 2>/dev/null | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\).*/\2/p')
      else
        words="$(_engine_listed 'Named graphs')" files=true
        ((COMP_CWORD > 1)) || words+=" $(_engine_listed Rulesets)"
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; $files && compgen -f -- "$word")
  if $files; then compopt -o filenames 2>/dev/null; fi
  if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=:] ]]; then
    compopt -o nospace +o filenames 2>/dev/null
  fi
  return 0
}

complete -F _engine engine
