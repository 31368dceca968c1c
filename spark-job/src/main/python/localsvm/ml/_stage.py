"""What ties a Python stage to the Java class of the same name."""

import difflib
import inspect
from typing import TYPE_CHECKING, Any, TypeVar

from pyspark.ml.param import Param
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams
from pyspark.sql import DataFrame
from pyspark.sql.utils import is_remote

from localsvm._jar import MissingJarError, require_jar
from localsvm.ml import _remote

if TYPE_CHECKING:
    from typing_extensions import Self

M = TypeVar("M", bound=JavaModel)

_PACKAGE = "localsvm.ml"


class Stage(JavaParams, JavaMLWritable, JavaMLReadable[Any]):
    """A stage that Java saves and loads."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # PySpark takes a stage's Java name from its module.
        if cls.__module__.startswith(_PACKAGE + "."):
            cls.__module__ = _PACKAGE

    @classmethod
    def read(cls) -> "JavaMLReader[Self]":
        """A reader of what Python, Java or the command line saved."""
        require_jar()
        return super().read()

    @classmethod
    def load(cls, path: str) -> "Self":
        """Loads what Python, Java or the command line saved."""
        return cls.read().load(path)

    def clear(self, param: "Param[Any]") -> None:
        """Puts a param back to its default."""
        if is_remote():
            # PySpark's own does nothing under Spark Connect.
            self._paramMap.pop(self._resolveParam(param), None)
        else:
            super().clear(param)

    def _transfer_params_to_java(self) -> None:
        # PySpark would send its defaults too. Java's stay in force, as they do under Spark Connect.
        assert self._java_obj is not None
        for param, value in self._paramMap.items():
            self._java_obj.set(self._make_java_param_pair(param, value))


class EstimatorStage(Stage, JavaEstimator[M]):
    """An estimator that takes each of its params as a keyword argument."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Notebooks complete keyword arguments from the signature.
        names = [name for name in dir(cls) if isinstance(getattr(cls, name, None), Param)]
        keywords = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in names]
        cls.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]

    def __init__(self, **params: Any) -> None:
        super().__init__()
        require_jar()
        # A user's subclass has no Java class of its own.
        name = next(cls.__name__ for cls in type(self).__mro__ if cls.__module__ == _PACKAGE)
        self._java_obj = self._new_java_obj(f"{_PACKAGE}.{name}", self.uid)
        self.setParams(**params)

    def setParams(self, **params: Any) -> "Self":
        """Sets params by keyword. None puts one back to its default."""
        for name, value in params.items():
            if not self.hasParam(name):
                close = difflib.get_close_matches(name, [param.name for param in self.params], 1)
                hint = f"Did you mean '{close[0]}'?" if close else "See explainParams()."
                raise TypeError(f"{type(self).__name__} has no param '{name}'. {hint}")
            if value is not None:
                self._set(**{name: value})
            else:
                self.clear(self.getParam(name))
        return self

    def _fit(self, dataset: DataFrame) -> M:
        try:
            return super()._fit(dataset)
        except Exception as error:
            if is_remote() and f"Unsupported ML operator, found {self._java_obj}" in str(error):
                raise MissingJarError(
                    "The Spark Connect server does not have the localsvm jar. Start it with `--jars localsvm.jar`; "
                    "`localsvm.jar_path()` gives this package's copy."
                ) from error
            raise


class ModelStage(Stage, JavaModel):
    """A fitted stage."""

    def _call_java(self, name: str, *args: Any) -> Any:
        if not is_remote():
            # PySpark hands params over only to transform and save, so predict would miss new thresholds.
            self._transfer_params_to_java()
        return super()._call_java(name, *args)

    def _call_own(self, name: str, *args: Any) -> Any:
        """Calls a method that Spark's own models lack."""
        return _remote.call(self, name, *args) if is_remote() else self._call_java(name, *args)
