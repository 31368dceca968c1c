# Use outside the checkout, from what scripts/release makes.

# Sets release to the unpacked archive, and version. The Maven repository is the folder "repository".
need_release() {
  need_reference
  stop_cluster
  [[ ! -d repository ]] || return 0
  exits 0 release "$root/scripts/release" --repository repository
  tar -xzf "$(<logs/release.out)"
  release=$work/$(basename "$(<logs/release.out)" .tar.gz)
  version=${release##*/localsvm-}
}

check_packages() {
  need_release
  # Ivy is given this repository alone, so that nothing else can supply the package.
  cat >ivy.xml <<XML
<ivysettings>
  <settings defaultResolver="release"/>
  <resolvers><ibiblio name="release" m2compatible="true" root="file://$work/repository"/></resolvers>
</ivysettings>
XML
  # spark-submit wants an application jar, even when the package holds the main class.
  "${JAVA_HOME:+$JAVA_HOME/bin/}jar" --create --file application.jar ivy.xml
  exits 0 packages env "SPARK_HOME=$LOCALSVM_SPARK4_HOME" "$LOCALSVM_SPARK4_HOME/bin/spark-submit" \
    --properties-file "$release/conf/local.properties" --packages "localsvm:localsvm:$version" \
    --conf "spark.jars.ivySettings=$work/ivy.xml" --conf "spark.jars.ivy=$work/ivy" \
    --class localsvm.cli.Main application.jar predict --model reference --input test.csv --output packages.csv
  same_predictions packages.csv
}

check_maven() {
  need_release
  cp -R "$root/scripts/cluster-checks/consumer" consumer
  # The user's own repository only lends its plugins, and is never written to.
  exits 0 maven "$release/mvnw" -B -q -f consumer/pom.xml compile dependency:build-classpath \
    "-Dlocalsvm.version=$version" "-Dmdep.outputFile=$work/consumer/classpath" \
    "-Dmaven.repo.local=$work/repository" "-Dmaven.repo.local.tail=$HOME/.m2/repository"
  [[ $(<consumer/classpath) == "$work/repository/localsvm/localsvm/$version/localsvm-$version.jar" ]] ||
    fail "a project that depends on localsvm got the class path $(<consumer/classpath)."
  exits 0 consumer "$java" -cp "consumer/target/classes:$(<consumer/classpath)" example.Score reference test.csv
  same_predictions logs/consumer.out
}
