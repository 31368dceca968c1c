# What every shell script here needs: errors, a JDK and a file lock.

# Exit code 2 means bad arguments, as on the command line itself.
refuse() {
  echo "error: $*" >&2
  exit 2
}

fail() {
  echo "error: $*" >&2
  exit 1
}

# Sets java and java_version.
find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java_version=$("$java" -version 2>&1) || fail "cannot run '$java'. Install a JDK 17 or later, or set JAVA_HOME."
  local pattern='version "([0-9]+)[^"]*"'
  if [[ $java_version =~ $pattern ]] && ((BASH_REMATCH[1] < 17)); then
    fail "'$java' is ${BASH_REMATCH[0]}. Set JAVA_HOME to a JDK 17 or later."
  fi
}

# Waits for a lock on descriptor 9. The kernel frees it however its holder ends. macOS has perl but no flock.
lock_descriptor() {
  if command -v flock >/dev/null; then flock 9; else perl -e 'flock(STDIN, 2) or die "$!\n"' <&9; fi
}

# For a test's JVM, which ends before optimising or verifying the libraries' classes would repay its time. Needs root.
brief_jvm_options() {
  # shellcheck disable=SC2154 # set by the caller
  echo "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:+DisplayVMOutputToStderr" \
    "-XX:CompilerDirectivesFile=$root/spark-job-tests/src/test/compiler-directives.json"
}
