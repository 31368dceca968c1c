"""Saves the tests' small models with a release, and records what that release's commands give for each.

    python scripts/record_models.py CHECKOUT FOLDER [NAME ...]

FOLDER is format-vN in the tests' resources. What it already holds is kept. The pipeline needs pyspark.
"""

import csv
import datetime
import importlib
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

Row = dict[str, object]
COLOURS = ("red", "green", "blue")


def point(random: Random) -> tuple[float, float, str]:
    return round(random.uniform(-2, 2), 2), round(random.uniform(-2, 2), 2), random.choice(COLOURS)


def plane(random: Random) -> Row:
    x, y, colour = point(random)
    label = "yes" if x + y + (colour == "red") + random.gauss(0, 0.5) > 0 else "no"
    return {"x": x, "y": y, "colour": colour, "label": label}


def steps(random: Random) -> Row:
    """Each value of three codes has an effect of its own, which trees fit better than a metric does."""
    codes = {name: random.randrange(60) for name in "abc"}
    score = sum(Random(f"{name}{code}").gauss(0, 2) for name, code in codes.items())
    return {**codes, "noise": round(random.gauss(0, 1), 2), "label": "yes" if score + random.gauss(0, 1) > 0 else "no"}


def sectors(random: Random) -> Row:
    x, y, colour = point(random)
    angle = math.atan2(y, x) + 0.5 * (colour == "red") + random.gauss(0, 0.2)
    return {"x": x, "y": y, "colour": colour, "label": ("east", "north", "west", "south")[round(angle / 1.57) % 4]}


def surface(random: Random) -> Row:
    x, y, colour = point(random)
    label = x + math.sin(y) + (colour == "red") + random.gauss(0, 0.1 + 0.05 * abs(x))
    return {"x": x, "y": y, "noise": round(random.gauss(0, 1), 2), "colour": colour, "label": round(label, 3)}


def orders(random: Random) -> Row:
    day, amount = random.randrange(700), round(random.lognormvariate(3, 0.6), 2)
    city = random.choice(("Köln", "New York", "São Paulo", "東京"))
    cells: Row = {
        "city": city,
        "ordered": (datetime.date(2022, 1, 1) + datetime.timedelta(day)).isoformat(),
        "amount": amount,
        "member": random.choice(("true", "false")),
    }
    label = 0.1 * amount + math.sin(day / 58) + len(city) / 3 + random.gauss(0, 0.2)
    gaps = {name: random.choice(("", "NA")) if random.random() < 0.15 else cell for name, cell in cells.items()}
    return {"order": f"o{random.randrange(10**6)}", **gaps, "label": round(label, 3)}


def shops(random: Random) -> Row:
    """Noisy, with a category that is large enough to be a coordinate."""
    x, y, colour = point(random)
    shop = random.randrange(15)
    score = x * y / 2 + Random(shop).gauss(0, 1) + (colour == "red") + random.gauss(0, 2)
    return {"x": x, "y": y, "colour": colour, "shop": f"s{shop}", "label": "yes" if score > 0 else "no"}


def access(random: Random) -> Row:
    """The label lies in the pairs of two large categories."""
    role = random.randrange(50)
    resource = (role * 7 + random.randrange(4)) % 50
    label = "yes" if Random(f"{role} {resource}").gauss(0, 2) + random.gauss(0, 1) > 0 else "no"
    return {"role": f"r{role}", "resource": f"t{resource}", "label": label}


def requests(random: Random) -> Row:
    """The same with a third category, so that few rows agree in all three."""
    return {"office": f"o{random.randrange(100)}", **access(random)}


def balances(random: Random) -> Row:
    """The label lies in the small gap between two close numbers."""
    owed, gap = random.uniform(0, 100), random.gauss(0, 1)
    label = "yes" if abs(gap) + random.gauss(0, 0.3) > 0.7 else "no"
    return {"owed": round(owed, 2), "paid": round(owed + gap, 2), "label": label}


def claims(random: Random) -> Row:
    x, y, colour = point(random)
    years = random.randint(1, 4) / 4
    label = int(random.expovariate(1) * years * math.exp(x / 2 + math.sin(y)))
    return {"x": x, "y": y, "colour": colour, "customer": f"c{random.randrange(90)}", "years": years, "label": label}


def cells(random: Random) -> Row:
    """Rating cells, whose rows repeat with either label, and whose area is a code written as a number."""
    age, area = random.randrange(10), random.randrange(80)
    label = "yes" if age / 5 + Random(area).gauss(-1, 1) + random.gauss(0, 1) > 0 else "no"
    return {"age": age, "area": area, "label": label}


@dataclass(frozen=True)
class Model:
    row: Callable[[Random], Row]
    rows: int = 0
    """0 for a model that is only recorded, where a folder already has it."""
    flags: str = ""


KEPT_ROWS = 240
MODELS = {
    "classifier": Model(plane),
    "regression": Model(surface),
    "trees": Model(steps),
    "two-classes": Model(steps, 36_000, "--regions 8 --overlap 0.2 --metric global --effort 0.25 --lambda 0.0003"),
    "many-classes": Model(sectors, KEPT_ROWS, "--region-size 120 --regionalizer tree"),
    "quantiles": Model(surface, KEPT_ROWS, "--region-size 120 --quantiles 0.1,0.5,0.9 --interval 0.8"),
    "columns": Model(orders, KEPT_ROWS, "--region-size 120 --id order --loss huber"),
    "pipeline": Model(plane, KEPT_ROWS),
    "landmarks": Model(shops, 3_000, "--regions 2 --landmarks 20"),
    "crosses": Model(access, 1_500, "--regions 2"),
    "differences": Model(balances, 600, "--regions 2 --landmarks 20"),
    "compact": Model(surface, KEPT_ROWS, "--region-size 120 --interval 0.8 --compact"),
    "compact-crosses": Model(requests, 1_500, "--regions 2 --landmarks 20 --compact"),
    "cells": Model(cells, 3_000, "--regions 2 --landmarks 20"),
    "counts": Model(claims, KEPT_ROWS, "--region-size 120 --exposure years --group customer --increasing x"),
}


def write(path: Path, model: Model, rows: int, seed: int, labelled: bool = True) -> Path:
    random = Random(seed)
    table = [model.row(random) for _ in range(rows)]
    with path.open("w", newline="", encoding="utf-8") as file:
        names = [name for name in table[0] if labelled or name != "label"]
        writer = csv.DictWriter(file, names, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(table)
    return path


@dataclass(frozen=True)
class Release:
    launcher: Path
    scratch: Path

    def run(self, *arguments: object) -> str:
        return subprocess.check_output([self.launcher, *map(str, arguments)], text=True)

    def save(self, model: Model, target: Path) -> None:
        table = write(self.scratch / "train.csv", model, model.rows, seed=1)
        if target.name == "pipeline":
            self.save_pipeline(table, target)
        elif model.rows <= KEPT_ROWS:
            self.run("train", "--input", table, "--model", target, *model.flags.split())
        else:
            # A refit keeps the plan that needed many rows, and stores only a few.
            self.run("train", "--input", table, "--model", self.scratch / "large", *model.flags.split())
            few = write(self.scratch / "few.csv", model, KEPT_ROWS, seed=1)
            self.run("refit", "--from", self.scratch / "large", "--input", few, "--model", target)
        for checksum in target.rglob(".*.crc"):
            checksum.unlink()

    def save_pipeline(self, table: Path, target: Path) -> None:
        sys.path.insert(0, self.run("--jar").strip())
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        localsvm, ml, spark_ml = map(importlib.import_module, ("localsvm", "localsvm.ml", "pyspark.ml"))
        with localsvm.session("local[1]", {"spark.ui.enabled": "false"}) as spark:
            stages = [ml.ColumnEncoder(labelCol="label"), ml.LocalSvmClassifier(labelCol="indexedLabel", numRegions=2)]
            rows = spark.read.csv(str(table), header=True, inferSchema=True)
            spark_ml.Pipeline(stages=stages).fit(rows).save(str(target))

    def record(self, model: Model, saved: Path) -> None:
        folder, predictions = saved.with_name(f"{saved.name}-recorded"), saved.with_suffix(".csv")
        stage = max(saved.glob("stages/*"), default=saved)
        folder.mkdir()
        new = folder / "input.csv"
        if predictions.exists():
            lines = [line.split(",") for line in predictions.read_text(encoding="utf-8").splitlines()]
            new.write_text("".join(",".join(line[: lines[0].index("prediction")]) + "\n" for line in lines), "utf-8")
        else:
            write(new, model, 12, seed=2, labelled=False)
            self.run("predict", "--model", stage, "--input", new, "--output", predictions)
        labelled, refitted = write(folder / "labelled.csv", model, 150, seed=3), self.scratch / "refitted"
        (folder / "inspect.json").write_text(self.run("inspect", "--model", stage, "--json"), "utf-8")
        if "--compact" not in model.flags:
            self.run("explain", "--model", stage, "--input", new, "--top", 2, "--output", folder / "explain.csv")
            self.run("outliers", "--model", stage, "--top", 5, "--output", folder / "outliers.csv")
        summary = json.loads(self.run("refit", "--from", stage, "--input", labelled, "--model", refitted, "--json"))
        del summary["seconds"], summary["simd"]
        (folder / "refit.json").write_text(json.dumps(summary) + "\n", "utf-8")
        self.run("predict", "--model", refitted, "--input", new, "--output", folder / "refit.csv")
        for checksum in [*folder.glob(".*.crc"), *folder.parent.glob(".*.crc")]:
            checksum.unlink()


def main(checkout: str, folder: str, *names: str) -> None:
    for name in names or MODELS:
        model, saved = MODELS[name], Path(folder).resolve() / name
        with tempfile.TemporaryDirectory() as scratch:
            release = Release(Path(checkout).resolve() / "scripts" / "localsvm", Path(scratch))
            if model.rows and not saved.exists():
                release.save(model, saved)
            if saved.exists() and not saved.with_name(f"{name}-recorded").exists():
                release.record(model, saved)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
