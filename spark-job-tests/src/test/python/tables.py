"""Small raw tables, and settings that keep a fit quick."""

import math
import random
from typing import Any

from pyspark.sql import DataFrame, SparkSession

ROWS = 240
QUICK: dict[str, Any] = {"labelCol": "indexedLabel", "metric": "none", "numRegions": 2}
LOCAL = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.shuffle.partitions": "2",
}
SUBMIT = ["spark-submit", "--master", "local[2]", *(f"--conf={name}={value}" for name, value in LOCAL.items())]
WRONG_ROW = "row-7"


def table(spark: SparkSession, seed: int = 0, shift: float = 0) -> DataFrame:
    """`price` is a curve in x with a step for the colour, `size` says whether it is high, and `noise` has gaps."""
    draw = random.Random(seed)
    rows = []
    for i in range(ROWS):
        x = draw.uniform(-3, 3)
        colour = draw.choice(["red", "green", "blue"])
        price = math.sin(x) + (colour == "red") + draw.gauss(0, 0.1) + shift
        size = "large" if price > 0.3 else "small"
        if seed == 0 and f"row-{i}" == WRONG_ROW:
            price += 5
        noise = "NULL" if i % 10 == 0 else f"{draw.random():.4f}D"
        rows.append(f"('row-{i}', {x:.4f}D, '{colour}', {noise}, {price:.4f}D, '{size}')")
    # Literal rows need no Python workers, which are slow to start.
    return spark.sql(f"SELECT * FROM VALUES {', '.join(rows)} AS t(name, x, colour, noise, price, size)")


def column(frame: DataFrame, name: str = "prediction") -> list[Any]:
    """A column's values in the order of the rows' names."""
    return [value for _, value in sorted(frame.select("name", name).collect())]
