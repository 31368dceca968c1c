# Four nights of the example job, from the release archive and with no SPARK_HOME.

check_nightly() {
  need_release
  mkdir state
  echo "$work/reference" >state/current
  printf '%s\n' regions=4 metric=none gamma=0.5 lambda=0.001 >state/train.properties

  generate 600 3 0 >calm.csv
  tail -n +2 calm.csv | cat train.csv - >all.csv
  cut -d, -f1-3 test.csv >feed.csv
  awk -F, -v OFS=, 'NR > 1 { $1 *= 12 } 1' feed.csv >wrong-unit.csv
  exits 4 bad-feed env NIGHTLY_FEED=wrong-unit.csv "$release/scripts/nightly" state calm.csv all.csv test.csv --max-rmse 0.2
  [[ -z $(find state -name predictions.csv) ]] || fail "a refused feed was scored."

  exits 0 calm-night env NIGHTLY_FEED=feed.csv "$release/scripts/nightly" state calm.csv all.csv test.csv --max-rmse 0.2
  local served
  served=$(<state/current)
  same_predictions "${served%/model}/predictions.csv"
  holds "${served%/model}/drift.json" '.lossRatio < 1.5'
  holds "${served%/model}/refit.json" ".rows == 3600 and .regions == $regions"
  holds "${served%/model}/evaluate.json" '.rmse < 0.2'

  # A broken feed shifts the labels. That starts a retrain, which the holdout then refuses.
  generate 600 4 3 >shifted.csv
  exits 3 bad-night "$release/scripts/nightly" state shifted.csv shifted.csv test.csv --max-rmse 0.2
  local trained=(state/runs/*/train.json)
  holds "${trained[0]}" '.regions == 4'
  holds "${trained[0]%/*}/drift.json" '.lossRatio > 1.5'
  holds "${trained[0]%/*}/evaluate.json" '.rmse > 2'
  [[ $(<state/current) == "$served" ]] || fail "a refused model was put in service."

  # A column has left the history. The old plan needs it, so refit refuses, and a new model is trained.
  cut -d, -f1,2,4- all.csv >narrower.csv
  exits 0 narrower-night "$release/scripts/nightly" state calm.csv narrower.csv test.csv --max-rmse 2
  holds "$(dirname "$(<state/current)")/train.json" '.rows == 3600'
}
