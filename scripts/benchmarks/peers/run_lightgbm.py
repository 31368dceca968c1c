"""LightGBM: up to 2,000 trees of 63 leaves at rate 0.05, stopped early on a tenth of the training rows."""

from time import perf_counter

import lightgbm
import numpy as np

from .problem import Outcome, Problem, serve

# Where the Huber loss turns linear, in robust standard deviations of the label.
HUBER_SPREADS = 0.5


def learn(problem: Problem) -> Outcome:
    features = problem.plainly_named_features()
    for name in features.select_dtypes(exclude="number"):
        features[name] = features[name].astype("category")
    train, validation = [(features.iloc[rows], problem.labels[rows]) for rows in problem.stopping_split()]
    learner = lightgbm.LGBMClassifier if problem.classes else lightgbm.LGBMRegressor
    model = learner(n_estimators=2000, learning_rate=0.05, num_leaves=63, n_jobs=problem.threads, verbose=-1)

    if problem.variant == "robust":
        spread = 1.4826 * np.median(np.abs(train[1] - np.median(train[1])))
        model.set_params(objective="huber", alpha=HUBER_SPREADS * spread, metric="l1")

    started = perf_counter()
    model.fit(*train, eval_set=[validation], callbacks=[lightgbm.early_stopping(50, verbose=False)])
    return problem.score(model, features, perf_counter() - started)


if __name__ == "__main__":
    serve(learn)
