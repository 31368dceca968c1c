"""Declares a typed param, its getter and its setter in a line each."""

from collections.abc import Callable
from typing import Any, TypeVar

from pyspark.ml.param import Param, Params, TypeConverters

T = TypeVar("T")
P = TypeVar("P", bound=Params)


def _param(name: str, doc: str, convert: Callable[[Any], T]) -> "Param[T]":
    return Param(Params._dummy(), name, doc, convert)


def text(name: str, doc: str) -> "Param[str]":
    return _param(name, doc, TypeConverters.toString)


def texts(name: str, doc: str) -> "Param[list[str]]":
    return _param(name, doc, TypeConverters.toListString)


def number(name: str, doc: str) -> "Param[float]":
    return _param(name, doc, TypeConverters.toFloat)


def numbers(name: str, doc: str) -> "Param[list[float]]":
    return _param(name, doc, TypeConverters.toListFloat)


def integer(name: str, doc: str) -> "Param[int]":
    return _param(name, doc, TypeConverters.toInt)


def flag(name: str, doc: str) -> "Param[bool]":
    return _param(name, doc, TypeConverters.toBoolean)


def getter(param: "Param[T]") -> Callable[[Params], T]:
    def get(self: Params) -> T:
        value: T = self.getOrDefault(param.name)
        return value

    get.__doc__ = f"Gets {param.name}. {param.doc}"
    return get


def setter(param: "Param[T]") -> Callable[[P, T], P]:
    def set_(self: P, value: T) -> P:
        return self._set(**{param.name: value})

    set_.__doc__ = f"Sets {param.name}. {param.doc}"
    return set_
