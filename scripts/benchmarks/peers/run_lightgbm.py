"""LightGBM: up to 2,000 trees of 63 leaves at rate 0.05, stopped early on a tenth of the training rows."""

from time import perf_counter

import lightgbm
import numpy as np

from .problem import Outcome, Problem, serve


def learn(problem: Problem) -> Outcome:
    # LightGBM refuses some characters in column names.
    features = problem.features.set_axis([f"x{i}" for i in range(problem.features.shape[1])], axis=1)
    for name in features.select_dtypes(exclude="number"):
        features[name] = features[name].astype("category")
    held, kept = np.split(np.random.RandomState(0).permutation(problem.train_rows), [problem.train_rows // 10])
    train, validation = [(features.iloc[rows], problem.labels[rows]) for rows in (kept, held)]
    learner = lightgbm.LGBMClassifier if problem.classes else lightgbm.LGBMRegressor
    model = learner(n_estimators=2000, learning_rate=0.05, num_leaves=63, n_jobs=problem.threads, verbose=-1)

    started = perf_counter()
    model.fit(*train, eval_set=[validation], callbacks=[lightgbm.early_stopping(50, verbose=False)])
    fitted = perf_counter()
    predictions = model.predict(features[problem.train_rows :])
    return Outcome(predictions, fitted - started, perf_counter() - fitted)


if __name__ == "__main__":
    serve(learn)
