"""Localized kernel machines for PySpark. Start with `session()`; the stages are in `localsvm.ml`."""

from localsvm._jar import MissingJarError, jar_path
from localsvm._session import session

__all__ = ["MissingJarError", "jar_path", "session"]
