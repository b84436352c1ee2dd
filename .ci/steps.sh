# Timed steps for .ci/run, and a scratch folder that is removed at the end.
scratch=$(realpath "$(mktemp -d)")
export TMPDIR=$scratch
declare -A running

clean_up() {
  local job
  for job in "${running[@]}"; do kill -- "-$job" 2> /dev/null || true; done
  # Removing several environments can take minutes, which the result need not wait for.
  rm -rf "$scratch" &> /dev/null &
}
trap clean_up EXIT

step() {
  local start=$SECONDS
  echo "== $1"
  "$1"
  echo "$1: $((SECONDS - start)) s" >> "$scratch/timings"
}

# In a process group of its own, so that clean_up can stop all of it.
in_background() {
  set -m
  step "$1" < /dev/null > "$scratch/$1.log" 2>&1 &
  set +m
  running[$1]=$!
}

# Prints each background step's output, and fails if any of them did.
finish() {
  local name failed=
  for name in "${!running[@]}"; do
    wait "${running[$name]}" || failed+=" $name"
    unset "running[$name]"
    cat "$scratch/$name.log"
  done
  echo "== $SECONDS s in all"
  cat "$scratch/timings"
  [ -z "$failed" ] || { echo "failed:$failed" && return 1; }
}
