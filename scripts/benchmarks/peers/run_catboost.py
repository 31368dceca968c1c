"""CatBoost: its defaults, with a tenth of the training rows to pick the best iteration."""

from time import perf_counter

import catboost

from .problem import Outcome, Problem, serve


def learn(problem: Problem) -> Outcome:
    features = problem.plainly_named_features()
    text = list(features.select_dtypes(exclude="number"))
    for name in text:
        features[name] = features[name].fillna("").astype(str)
    labels = problem.labels.astype(int) if problem.classes else problem.labels
    learner = catboost.CatBoostClassifier if problem.classes else catboost.CatBoostRegressor
    model = learner(thread_count=problem.threads, verbose=0, allow_writing_files=False)
    if problem.variant == "robust":
        model.set_params(loss_function="MAE", learning_rate=0.1)

    started = perf_counter()
    train, validation = [catboost.Pool(features.iloc[rows], labels[rows], text) for rows in problem.stopping_split()]
    model.fit(train, eval_set=validation, early_stopping_rounds=100)
    return problem.score(model, features, perf_counter() - started)


if __name__ == "__main__":
    serve(learn)
