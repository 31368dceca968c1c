"""Spark ML stages. They hold params, and leave all the work to the Java classes of the same names."""

from localsvm.ml._classification import LocalSvmClassificationModel, LocalSvmClassifier
from localsvm.ml._encoder import ColumnEncoder, ColumnEncoderModel
from localsvm.ml._model import LocalSvmModel
from localsvm.ml._regression import LocalSvmRegressionModel, LocalSvmRegressor
from localsvm.ml._report import Report
from localsvm.ml._robustness import Robustness

__all__ = [
    "ColumnEncoder",
    "ColumnEncoderModel",
    "LocalSvmClassificationModel",
    "LocalSvmClassifier",
    "LocalSvmModel",
    "LocalSvmRegressionModel",
    "LocalSvmRegressor",
    "Report",
    "Robustness",
]
