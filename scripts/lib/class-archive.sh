# An AppCDS archive of Spark's classes, which shortens every start. Needs build.sh.
#
# The first `train` only lists the classes that it loads; the archive is written in the background after that run
# has ended, so no run waits for it. It holds none of our own classes, and so outlives a rebuild of the jar.

# Adds the JVM flags for COMMAND to options.
use_class_archive() {
  local command=$1 mode=${LOCALSVM_CLASS_ARCHIVE:-auto} archive
  [[ $mode =~ ^(auto|read|off)$ ]] || refuse "LOCALSVM_CLASS_ARCHIVE is '$mode'; give auto, read or off."
  [[ $mode == off ]] && return
  archive=$cache/spark-$(cksum <<<"$java_version $classpath" | cut -d' ' -f1).jsa
  if [[ -f $archive ]]; then
    options+=("-XX:SharedArchiveFile=$archive" -Xshare:auto)
  elif [[ $mode == auto && $command == train && -w $cache && ! -e $archive.failed ]]; then
    options+=("-XX:DumpLoadedClassList=$cache/classes.$$" -Dlocalsvm.listingClasses=true)
    (write_class_archive "$archive" "$cache/classes.$$" </dev/null >/dev/null 2>&1 &)
  fi
}

# Waits for the launcher's process, which by then is the JVM, and archives the classes in LIST.
write_class_archive() {
  local archive=$1 list=$2
  while kill -0 $$; do sleep 1; done
  {
    lock_descriptor
    # A run that stopped before its first job has listed too little.
    if [[ ! -f $archive ]] && grep -q '^org/apache/spark/scheduler/ShuffleMapTask' "$list"; then
      rm -f "$cache"/spark-*.jsa*
      # JDK 17 crashes on archived method-handle classes when an agent or the flight recorder is attached.
      grep -v '^@lambda-form-invoker' "$list" >"$list.safe"
      if nice "$java" "@$root/conf/jvm.options" -XX:+UseParallelGC -Xshare:dump "-XX:SharedClassListFile=$list.safe" \
        "-XX:SharedArchiveFile=$archive.new" -cp "$classpath"; then
        mv "$archive.new" "$archive"
      else
        touch "$archive.failed"
      fi
    fi
    rm -f "$list" "$list.safe" "$archive.new"
  } 9>"$cache/archive.lock"
}
