# Keeps the jar and Spark's class path up to date. Needs root and common.sh.

if [[ -d $root/spark-job ]]; then
  jar=$root/spark-job/target/localsvm.jar
  cache=$root/target/launcher
else
  # A release archive may be installed where its users cannot write.
  jar=$root/lib/localsvm.jar
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/localsvm/$(cksum <"$root/pom.xml" | cut -d' ' -f1)
fi

# Maven must not eat the command's stdin, write to its stdout, or inherit the lock.
maven() {
  (cd "$root" && ./mvnw -B -q "$@") </dev/null >&2 9>&-
}

# Runs UPDATE unless CHECK passes. The check is repeated under the lock, since another launcher may have done the work.
update_once() {
  local check=$1 update=$2
  "$check" && return
  mkdir -p "$cache"
  {
    lock_descriptor
    "$check" || "$update"
  } 9>"$cache/build.lock"
}

# Folders count as sources too: deleting a file touches its folder.
jar_is_fresh() {
  [[ -f $jar && ! -e $cache/building ]] || return 1
  [[ -z $(find "$root/pom.xml" "$root/spark-job/pom.xml" "$root/spark-job/src" \
    -name __pycache__ -prune -o -newer "$jar" -print -quit) ]]
}

# The marker outlives an interrupted build, which can leave a jar that is new but not yet shaded.
build_jar() {
  echo "Building localsvm..." >&2
  touch "$cache/building"
  maven -pl spark-job package || fail "the build failed; Maven's output is above."
  rm "$cache/building"
}

ensure_jar() {
  if [[ -d $root/spark-job ]]; then
    update_once jar_is_fresh build_jar
  else
    [[ -f $jar ]] || fail "$jar is missing. Unpack the release archive again."
  fi
}

spark_is_resolved() {
  [[ -s $cache/classpath && ! $root/pom.xml -nt $cache/classpath ]] || return 1
  local entries entry
  IFS=: read -r -a entries <<<"$(<"$cache/classpath")"
  for entry in "${entries[@]}"; do
    [[ -f $entry ]] || return 1
  done
}

resolve_spark() {
  echo "Resolving Spark..." >&2
  rm -f "$cache/classpath.new"
  maven --non-recursive dependency:build-classpath "-Dmdep.outputFile=$cache/classpath.new" ||
    fail "could not resolve Spark. Check the network, or set SPARK_HOME."
  mv "$cache/classpath.new" "$cache/classpath"
}

# Sets classpath.
ensure_spark() {
  update_once spark_is_resolved resolve_spark
  # shellcheck disable=SC2034 # read by the launcher
  classpath=$(<"$cache/classpath")
}
