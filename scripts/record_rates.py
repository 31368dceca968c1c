"""Prints small Poisson and Tweedie problems with the scores that scikit-learn and SciPy find, one JSON object a line.

python scripts/record_rates.py > spark-job-tests/src/test/resources/rates/cases.jsonl
"""

import json

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import PoissonRegressor, TweedieRegressor

Floats = NDArray[np.float64]
LAMBDA, GAMMA = 0.01, 0.5


def linear(x: Floats, rate: Floats, exposure: Floats, power: float) -> Floats:
    options = {"alpha": 2 * LAMBDA, "fit_intercept": False, "tol": 1e-12, "solver": "newton-cholesky"}
    model = PoissonRegressor(**options) if power == 1 else TweedieRegressor(power=power, link="log", **options)
    return np.asarray(x @ model.fit(x, rate, sample_weight=exposure).coef_)


def gaussian(x: Floats, rate: Floats, exposure: Floats, power: float, bound: float) -> Floats:
    """The root of the objective's gradient, with the loss's slope clipped at the bound."""
    root = np.linalg.cholesky(np.exp(-GAMMA * ((x[:, None] - x) ** 2).sum(axis=2)) + 1e-12 * np.eye(len(x)))

    def gradient(w: Floats) -> Floats:
        t = root @ w
        slope = np.clip(rate * np.exp((1 - power) * t) - np.exp((2 - power) * t), -bound, bound)
        return np.asarray(2 * LAMBDA * w - root.T @ (exposure * slope) / exposure.sum())

    found = minimize(lambda w: 1e6 * gradient(w) @ gradient(w), np.zeros(len(x)), method="BFGS", jac="3-point")
    assert np.abs(gradient(found.x)).max() < 1e-7
    return np.asarray(root @ found.x)


def main() -> None:
    random = np.random.default_rng(0)
    for power in (1.0, 1.3, 1.5, 2.0):
        x = random.uniform(-1, 1, (30, 2)).round(2)
        exposure = random.integers(1, 9, len(x)) / 4
        counts = random.poisson(exposure * np.exp(x @ [1.0, -0.5])) + (power == 2)
        rate = (counts * (1 if power == 1 else random.gamma(2, 0.5, len(x)))).round(2) / exposure
        case = {"power": power, "x": x.tolist(), "rate": rate.tolist(), "exposure": exposure.tolist()}
        capped = np.minimum(rate, 2)
        print(json.dumps({**case, "kernel": "linear", "cap": 1e6, "scores": linear(x, rate, exposure, power).tolist()}))
        scores = gaussian(x, capped, exposure, power, bound=4).tolist()
        print(json.dumps({**case, "kernel": "gaussian", "cap": 2, "scores": scores}))


if __name__ == "__main__":
    main()
