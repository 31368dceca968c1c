# Client and cluster deploy mode, on Spark 4 and on Spark 3.5.

check_spark4() {
  need_reference
  holds logs/reference.out ". == $(<reference.json)"
  if grep -E ' INFO |^\s+at ' logs/reference.err >&2; then fail "a plain spark-submit logged the lines above."; fi
  train_in_cluster_mode 4
}

check_spark3() {
  need_reference
  train_in_cluster_mode 3
  # Routed, so that the executors of one version read the files of the other.
  exits 0 predict-on-3 "${submit[@]}" --conf spark.localsvm.broadcastLimit=0 localsvm.jar \
    predict --model reference --input test.csv --output on-3.csv
  same_predictions on-3.csv
  if grep -E ' INFO |^\s+at ' logs/predict-on-3.err >&2; then fail "a plain spark-submit logged the lines above."; fi
  stop_cluster

  exits 0 predict-on-4 env "SPARK_HOME=$LOCALSVM_SPARK4_HOME" "$LOCALSVM_SPARK4_HOME/bin/spark-submit" \
    --properties-file "$root/conf/local.properties" localsvm.jar \
    predict --model spark3 --input test.csv --output on-4.csv
  same_predictions on-4.csv
}

train_in_cluster_mode() {
  use_cluster "$1"
  training_of "spark$1"
  exits 0 "spark$1" "${submit[@]}" --deploy-mode cluster "${training[@]}"
  same_model "spark$1"
  holds "spark$1/metadata/part-00000" ".sparkVersion | startswith(\"$1.\")"
}
