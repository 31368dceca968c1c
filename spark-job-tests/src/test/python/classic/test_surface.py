"""Every released name, param, default and argument remains. The README beside the list says how to add to it."""

import inspect
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from pyspark.ml.param import Param, Params

import localsvm
import localsvm.ml

RELEASED = Path(__file__).parents[2] / "resources/surface/python.txt"


def is_ours(cls: type) -> bool:
    return cls.__module__.split(".")[0] == "localsvm"


def signature(name: str, function: Callable[..., Any]) -> Iterator[str]:
    """The required arguments are one entry and each optional one another, so that an optional one may be added."""
    arguments = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    plain = [p.replace(annotation=p.empty) for p in arguments]
    yield f"{name}({', '.join(str(p) for p in plain if p.default is p.empty)})"
    for position, argument in enumerate(plain, 1):
        if argument.default is not argument.empty:
            place = "keyword" if argument.kind is argument.KEYWORD_ONLY else f"argument {position}"
            yield f"{name} {place} {argument}"


def members(name: str, cls: type) -> Iterator[str]:
    """What PySpark's classes define varies with its version, so only those classes' names are listed."""
    for owner in filter(is_ours, cls.__mro__):
        for base in owner.__bases__:
            if base.__name__ in localsvm.ml.__all__ or not (is_ours(base) or base is object):
                yield f"{name} extends {base.__name__}"
        for member in {*vars(owner), *inspect.get_annotations(owner)}:
            value = getattr(cls, member, None)
            if isinstance(value, Param) or (member.startswith("_") and member != "_repr_html_"):
                continue
            yield from signature(f"{name}.{member}", value) if callable(value) else [f"{name}.{member}"]


def params(name: str, stage: Params) -> Iterator[str]:
    for param in stage.params:
        yield f"{name} param {param.name} {param.typeConverter.__name__}"
        if stage.hasDefault(param):
            yield f"{name} param {param.name} default {stage.getOrDefault(param)!r}"


def surface() -> Iterator[str]:
    for module in (localsvm, localsvm.ml):
        for public in module.__all__:
            name, value = f"{module.__name__}.{public}", getattr(module, public)
            if not inspect.isclass(value):
                yield from signature(name, value)
                continue
            yield from members(name, value)
            if issubclass(value, Params):
                yield from signature(name, value)
                yield from params(name, value())


@pytest.mark.usefixtures("spark")
def test_every_released_name_remains() -> None:
    offered = set(surface())
    lost = [entry for entry in RELEASED.read_text().splitlines() if entry not in offered]
    assert not lost, "Released, and now removed or changed:\n" + "\n".join(lost)
    if os.environ.get("LOCALSVM_RECORD_SURFACE") == "1":
        RELEASED.write_text("".join(f"{entry}\n" for entry in sorted(offered)))
