"""liquidSVM through its C bindings: min-max scaling, regions of at most 2,000 rows, and its own 5-fold tuning."""

import ctypes
import resource
from time import perf_counter

import numpy as np

from .problem import Floats, Outcome, Problem, serve

DOUBLES = ctypes.POINTER(ctypes.c_double)
TRAIN, SELECT, TEST = 1, 2, 3
# What its PARTITION_CHOICE 6 stands for: recursive Voronoi cells.
PARTITION = "6 2000 1 50000 2.0 20 4"
# Native code has no heap limit. A runaway must end this run, and not exhaust the machine.
MAX_BYTES = 8 * 2**30


class LiquidSvm:
    def __init__(self, library: str, x: Floats, y: Floats, settings: dict[str, str]) -> None:
        self._api = ctypes.CDLL(library)
        self._api.liquid_svm_get_config_line.restype = ctypes.c_char_p
        self._model = self._api.liquid_svm_init(x.ctypes.data_as(DOUBLES), *x.shape, y.ctypes.data_as(DOUBLES))
        for name, value in settings.items():
            self._api.liquid_svm_set_param(self._model, name.encode(), value.encode())

    def fit(self) -> None:
        self._call("liquid_svm_train", TRAIN)
        self._call("liquid_svm_select", SELECT)

    def predict(self, x: Floats, y: Floats) -> Floats:
        errors = DOUBLES()
        data = (x.ctypes.data_as(DOUBLES), *x.shape, y.ctypes.data_as(DOUBLES))
        return self._call("liquid_svm_test", TEST, *data, ctypes.byref(errors))[:, 0]

    def _call(self, name: str, stage: int, *more: object) -> Floats:
        """Each stage takes a command line, and returns a matrix preceded by its two dimensions."""
        words = [b"liquidSVM", *self._api.liquid_svm_get_config_line(self._model, stage).split()]
        function = self._api[name]
        function.restype = DOUBLES
        result = function(self._model, len(words), (ctypes.c_char_p * len(words))(*words), *more)
        if not result:
            raise RuntimeError(f"{name} failed")
        rows, columns = int(result[0]), int(result[1])
        return np.ctypeslib.as_array(result, (2 + rows * columns,))[2:].reshape(rows, columns)


def learn(problem: Problem) -> Outcome:
    n = problem.train_rows
    x = problem.numeric_features()
    width = np.ptp(x[:n], axis=0)
    x = np.ascontiguousarray((x - x[:n].min(axis=0)) / np.where(width > 0, width, 1))
    # Two classes must be -1 and 1; more are counted from 1.
    y = 2 * problem.labels - 1 if problem.classes == 2 else problem.labels + (1 if problem.classes else 0)
    scenario = "MC AvA_hinge" if problem.classes else "LS"
    settings = {"SCENARIO": scenario, "THREADS": str(problem.threads), "VORONOI": PARTITION, "FOLDS": "5"}

    started = perf_counter()
    machine = LiquidSvm(problem.variant, x[:n], y[:n], settings)
    machine.fit()
    fitted = perf_counter()
    output = machine.predict(x[n:], y[n:])
    scored = perf_counter()
    predictions = (output >= 0).astype(float) if problem.classes == 2 else output - (1 if problem.classes else 0)
    return Outcome(predictions, fitted - started, scored - fitted)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    serve(learn)
