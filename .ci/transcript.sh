# shellcheck shell=bash
# Shared by the stages that run `transcript` in an unusual build. Source it from the repository's root.

export CARGO_TARGET_DIR=$PWD/target/probes CARGO_PROFILE_DEV_PANIC=abort CARGO_PROFILE_RELEASE_PANIC=abort
transcript=(--quiet --manifest-path dev/probes/Cargo.toml --bin transcript)

# compare SCALE COMMAND...: runs `COMMAND... SCALE`, and fails unless the reference holds every line that it prints.
# The reference may hold more, since it has the assembly kernels even where the command does not.
compare() {
  local scale=$1 actual reference
  shift
  reference=$(cargo run "${transcript[@]}" -- "$scale" reference)
  if ! actual=$("$@" "$scale" | tr -d '\r') || [[ -z $actual ]]; then
    echo "the program failed; its last finished case was: $(tail -n 1 <<< "${actual:-none}")"
    return 1
  fi
  if grep --invert-match --line-regexp --fixed-strings --max-count 20 --file <(echo "$reference") <<< "$actual"; then
    echo "those cases differ from the reference"
    return 1
  fi
  echo "$(wc -l <<< "$actual") cases agree with the reference"
}
