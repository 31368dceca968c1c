"""Calls a model's own methods through Spark Connect, which lets a client call only fit and transform on them."""

import json
from typing import Any

from pyspark.ml import Transformer
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

# The Java class RemoteCall reads these.
_CALL = "__localsvm_call"
_IS_POINT = "__localsvm_point"


def request(method: str, *args: Any) -> DataFrame:
    """The call's data, with one more column whose metadata names the method and its other arguments."""
    frames = [arg for arg in args if isinstance(arg, DataFrame)]
    if len(frames) == 2:
        points, rows = (frame.withColumn(_IS_POINT, sql.lit(frame_at == 0)) for frame_at, frame in enumerate(frames))
        data = points.unionByName(rows, allowMissingColumns=True)
    else:
        data = frames[0] if frames else SparkSession.active().range(0).drop("id")
    # The union of two frames has the columns of both, so each goes with the names of its own.
    own_columns = [frame.columns for frame in frames] if len(frames) == 2 else []
    arguments = json.dumps(own_columns + [arg for arg in args if not isinstance(arg, DataFrame)])
    return data.select("*", sql.lit(0).alias(_CALL, metadata={"method": method, "arguments": arguments}))


def call(model: Transformer, method: str, *args: Any) -> Any:
    """The method's table, or else its value."""
    answer = model.transform(request(method, *args))
    return json.loads(answer.collect()[0][0]) if answer.columns == ["json"] else answer
