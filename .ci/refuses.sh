# shellcheck shell=bash
# Sourced by the checks of the examples, which run it in a scratch folder.

# refuses MESSAGE COMMAND...: one line that names the cause, and nothing left behind or changed.
# The command's output, if it has one, is the file `out`.
refuses() {
  local message=$1 before output
  shift
  echo earlier > out
  before=$(ls -A)
  if output=$("$@" 2>&1); then echo "should have failed: $*"; exit 1; fi
  if [[ $output != *"$message"* || $output == *$'\n'* || $(< out) != earlier || $(ls -A) != "$before" ]]; then
    echo "expected one line with '$message' and no change from: $*"$'\n'"got: $output"
    exit 1
  fi
}
