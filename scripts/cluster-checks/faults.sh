# Kills executors and a driver in the middle of training. A named pipe in place of the last region's checkpoint file
# holds the job there, so that no kill depends on timing.

check_faults() {
  need_reference
  use_cluster 4
  lose_executors
  lose_driver
}

lose_executors() {
  start_held survivor
  local pids code=0
  read -r -a pids <<<"$(executors | xargs)"
  # Frozen first, and with no checkpoint left, so that the job must solve every lost region again.
  kill -STOP "${pids[@]}"
  rm -r survivor-checkpoint/regions
  kill -KILL "${pids[@]}"
  eventually "the job has ended" has_ended
  wait "$background" || code=$?
  background=
  ((code == 0)) || fail "the job exited with $code after it lost its executors."
  same_model survivor
}

lose_driver() {
  start_held resumed
  kill -KILL "$background"
  wait "$background" 2>/dev/null || true
  background=
  eventually "the executors have gone" no_executors
  [[ ! -e resumed ]] || fail "a killed job left a model."
  rm "$gate"
  exits 0 resumed "${submit[@]}" "${training[@]}" --checkpoint resumed-checkpoint
  grep -q "Resumed $((regions - 1)) of $regions regions" logs/resumed.err || fail "the job did not resume."
  same_model resumed
}

# Starts training the model NAME, and returns once only the last region is unsolved.
start_held() {
  eventually "the last job's executors have gone" no_executors
  mkdir -p "$1-checkpoint/regions"
  gate=$(printf '%s-checkpoint/regions/%07d.bin' "$1" $((regions - 1)))
  mkfifo "$gate"
  training_of "$1"
  "${submit[@]}" "${training[@]}" --checkpoint "$1-checkpoint" </dev/null >"logs/$1-held.out" 2>"logs/$1-held.err" &
  background=$!
  eventually "all regions but one are solved" is_held "$1"
}

is_held() {
  ! has_ended || fail "the job ended before it could be interrupted."
  local files=("$1"-checkpoint/regions/*.bin)
  ((${#files[@]} == regions))
}

has_ended() {
  ! kill -0 "$background" 2>/dev/null
}

# Only those of this cluster's workers.
executors() {
  pgrep -P "$(cat cluster/worker-*.pid | paste -s -d, -)" -f CoarseGrainedExecutorBackend || true
}

no_executors() {
  [[ -z $(executors) ]]
}
