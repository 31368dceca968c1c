# What the checks of scripts/test-cluster share: a scratch folder, data, a cluster, and ways to run and compare.

regions=12
# A grid leaves all the tuning to the executors. The driver here lacks the compiler that its pilot regions would need.
settings=(--regions "$regions" --metric none --gamma "0.1,0.3")
# Only a hang reaches this, however slow the machine.
patience=300
first_port=${LOCALSVM_CLUSTER_PORT:-17077}
running=
background=

set_up() {
  work=$(mktemp -d)
  trap tear_down EXIT
  trap 'exit 1' INT TERM
  cd "$work" || exit
  mkdir logs empty-conf
  # A rebuild during the run must not change the jar under the executors.
  cp "$jar" localsvm.jar
  unset SPARK_HOME
  export SPARK_CONF_DIR=$work/empty-conf SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$work/scratch
  export LOCALSVM_CLUSTER_DIR=$work/cluster XDG_CACHE_HOME=$work/cache LOCALSVM_CLASS_ARCHIVE=off
  # These JVMs end before the optimising compiler, or verifying classes, would repay its time. The executors
  # keep the compiler for our classes.
  local brief='-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote'
  export SPARK_SUBMIT_OPTS=$brief SPARK_DAEMON_JAVA_OPTS=$brief LOCALSVM_JAVA_OPTS=$brief
  generate 3000 1 0 >train.csv
  generate 600 2 0 >test.csv
}

tear_down() {
  local code=$?
  [[ -z $background ]] || kill -KILL "$background" 2>/dev/null || true
  "$root/scripts/cluster" stop
  if ((code == 0)); then
    rm -rf "$work"
  else
    find "$work/logs" "$work/cluster" \( -name '*.err' -o -path '*/driver-*/stderr' \) -exec tail -v -n 20 {} + >&2 || true
    echo "The checks' files are kept in $work." >&2
  fi
}

# generate ROWS SEED SHIFT: a smooth function plus noise, with SHIFT added to the label.
generate() {
  awk -v rows="$1" -v seed="$2" -v shift="$3" 'BEGIN {
    srand(seed)
    print "a,b,c,label"
    for (i = 0; i < rows; i++) {
      a = rand(); b = rand(); c = rand()
      printf "%.5f,%.5f,%.5f,%.5f\n", a, b, c, sin(4 * a) + b * c + 0.4 * (rand() - 0.5) + shift
    }
  }'
}

# use_cluster 3|4: sets spark to that version's home, and submit to the command that submits to its cluster.
use_cluster() {
  [[ $running != "$1" ]] || return 0
  stop_cluster
  local home=LOCALSVM_SPARK$1_HOME url
  spark=${!home}
  url=$(JAVA_TOOL_OPTIONS=$(brief_jvm_options) SPARK_HOME=$spark LOCALSVM_CLUSTER_PORT=$((first_port + 4 * ($1 - 3))) "$root/scripts/cluster" start)
  running=$1
  submit=(env "SPARK_HOME=$spark" "$spark/bin/spark-submit" --properties-file "$root/conf/standalone.properties"
    --master "$url" --conf spark.ui.enabled=false --class localsvm.cli.Main)
}

stop_cluster() {
  "$root/scripts/cluster" stop
  running=
}

# exits CODE NAME COMMAND...: runs the command, with its output in logs/NAME.out and logs/NAME.err.
exits() {
  local wanted=$1 name=$2 code=0
  shift 2
  timeout -k 10 "$patience" "$@" </dev/null >"logs/$name.out" 2>"logs/$name.err" || code=$?
  ((code == wanted)) || fail "$name exited with $code, not $wanted."
}

# eventually WHAT COMMAND...
eventually() {
  local what=$1 deadline=$((SECONDS + patience))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting until $what."
    sleep 0.2
  done
}

# holds FILE FILTER
holds() {
  jq -e "$2" "$1" >/dev/null || fail "$1 does not satisfy $2: $(cat "$1")"
}

# Sets training to the jar and the arguments that save the model NAME, and its metrics as NAME.json.
training_of() {
  training=("$work/localsvm.jar" train --input "$work/train.csv" --test "$work/test.csv" --model "$work/$1"
    --metrics "$work/$1.json" "${settings[@]}")
}

trained_well() {
  holds "$1.json" ".rows == 3000 and .regions == $regions and .simd and .test.rmse < 0.2"
}

# The model that all others must equal, trained in client mode on Spark 4, and its predictions.
need_reference() {
  [[ ! -d reference ]] || return 0
  use_cluster 4
  training_of reference
  exits 0 reference "${submit[@]}" "${training[@]}" --json
  trained_well reference
  score reference
}

score() {
  exits 0 "score-$1" "$java" -cp localsvm.jar "$root/scripts/cluster-checks/consumer/src/main/java/example/Score.java" \
    "$1" test.csv
}

# Compares the last column of a CSV file with the reference's predictions, as doubles and with no tolerance.
same_predictions() {
  paste -d, logs/score-reference.out "$1" |
    awk -F, 'NR > 1 && $1 != "" && $NF != "" && $1 + 0 == $NF + 0 { same++ } END { exit !(same == 600 && NR == 601) }' ||
    fail "$1 differs from the reference's predictions."
}

same_model() {
  trained_well "$1"
  score "$1"
  same_predictions "logs/score-$1.out"
}
