"""Runs localsvm beside each installed peer, on the same cores, and prints Markdown tables.

benchmark DATA_FOLDER      each set is a folder with train.csv.gz, test.csv.gz and SOURCE.txt
benchmark --tables FOLDER  against the better of LightGBM and CatBoost, on the tables that FOLDER/index.csv lists
benchmark --curve FOLDER   excess log loss as rows grow; FOLDER/ROWS has train.csv.gz, test.csv.gz and truth.csv
benchmark --report FILE    prints the tables of earlier results
benchmark --scale          generated rows on a standalone cluster, with a 1 GB driver
"""

import argparse
import shlex
import signal
import sys
from pathlib import Path

from . import boosters, datasets, results, scale, tables
from .compare import Comparison
from .datasets import CURVE, SETS, TABLES, DataSet
from .learners import BOOSTERS, DEFAULT, LIKE_FOR_LIKE, PEERS, Learner, LocalSvm, find_peer
from .processes import LAUNCHER, SCRIPTS, BenchmarkError, available_cores, progress, python_with, run

BUILT_IN = (DEFAULT, LIKE_FOR_LIKE, *PEERS)
CURVE_ROWS = (10_000, 100_000, 1_000_000)
SCALE_ROWS = [1_000_000, 10_000_000]


def main() -> int:
    options = _parser().parse_args()
    pythons = [*options.python, sys.executable]
    # Unwinding stops the children and the cluster.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.scale:
            rows = options.rows or SCALE_ROWS
            print(scale.benchmark(rows, options.features, options.flags, pythons, options.one_worker))
            return 0
        plotter = _plotter(pythons) if options.plot else None
        failed = [] if options.report else _compare(options, pythons)
        path = options.report or options.results
        if path.exists() or not failed:
            print("\n\n".join(_render(grid, *key) for key, grid in results.load(path).items()))
            if plotter:
                run([plotter, "-m", "benchmarks.plot", str(path), str(options.plot)])
        if failed:
            progress(f"Failed: {'; '.join(failed)}")
        return 1 if failed else 0
    except (BenchmarkError, OSError) as error:
        progress(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return 130


def _render(grid: results.Grid, suite: str, split: str, threads: int) -> str:
    return tables.render(grid, split, threads) if suite == SETS else boosters.render(grid, suite, split, threads)


def _plotter(pythons: list[str]) -> str:
    if python := python_with(("matplotlib",), pythons):
        return python
    raise BenchmarkError("--plot needs a --python with matplotlib")


def _compare(options: argparse.Namespace, pythons: list[str]) -> list[str]:
    if options.threads > available_cores():
        raise BenchmarkError(f"--threads is {options.threads}, but there are {available_cores()} cores")
    if options.liquidsvm and not options.liquidsvm.is_file():
        raise BenchmarkError(f"--liquidsvm: there is no {options.liquidsvm}")
    suite = TABLES if options.tables else CURVE if options.curve else SETS
    comparison = Comparison(
        suite=suite,
        learners=_learners(options, pythons, BUILT_IN if suite == SETS else (DEFAULT, *BOOSTERS)),
        threads=options.threads,
        validation=options.validation,
        timeout=options.timeout,
        like_for_like_everywhere=bool(options.sets and options.learners),
        output=options.results,
    )
    data_sets = _data_sets(options)
    progress(f"Appending to {options.results}")
    return comparison.run_all(data_sets)


def _data_sets(options: argparse.Namespace) -> list[DataSet]:
    if options.tables:
        return datasets.find_tables(options.tables, options.sets)
    if not options.curve:
        return datasets.find(options.data, options.sets)
    if options.validation or options.sets:
        raise BenchmarkError("--curve takes neither --validation nor --sets; --rows chooses its tables")
    return datasets.find_curve(options.curve, options.rows or CURVE_ROWS, options.generator)


def _learners(options: argparse.Namespace, pythons: list[str], built_in: tuple[str, ...]) -> list[Learner]:
    variants, launchers = dict(options.variant), dict(options.launcher)
    learners: list[Learner] = []
    for name in dict.fromkeys([*(options.learners or built_in), *variants, *launchers]):
        if name not in (known := [*built_in, *variants, *launchers]):
            raise BenchmarkError(f"there is no learner '{name}'; choose from {', '.join(known)}")
        if name not in PEERS:
            learners.append(LocalSvm(name, variants.get(name, ()), launchers.get(name, LAUNCHER)))
        elif not isinstance(peer := find_peer(name, pythons, options.liquidsvm), str):
            learners.append(peer)
        elif options.learners:
            raise BenchmarkError(f"{name} needs {peer}")
        else:
            progress(f"Skipping {name}, which needs {peer}.")
    return learners


def _names(text: str) -> list[str]:
    return text.split(",")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _variant(text: str) -> tuple[str, list[str]]:
    name, _, flags = text.partition("=")
    if not name or not flags or name in BUILT_IN:
        raise argparse.ArgumentTypeError(f"'{text}' is not a new name, '=' and localsvm's flags")
    return name, shlex.split(flags)


def _launcher(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not name or name in BUILT_IN or not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"'{text}' is not a new name, '=' and the path of a scripts/localsvm")
    return name, str(Path(path).resolve())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("data", nargs="?", type=Path, metavar="DATA_FOLDER")
    add("--tables", type=Path, metavar="FOLDER")
    add("--curve", type=Path, metavar="FOLDER")
    add("--report", type=Path, metavar="FILE")
    add("--scale", action="store_true")
    parser.add_argument("--python", action="append", default=[], help="an interpreter that has a peer; may be repeated")
    parser.add_argument(
        "--rows",
        type=_positive,
        nargs="+",
        help="default: 10000 100000 1000000 with --curve, and 1000000 10000000 with --scale",
    )

    add = parser.add_argument_group("comparing").add_argument
    add("--sets", type=_names, metavar="A,B", help="default: all")
    add(
        "--learners",
        type=_names,
        metavar="A,B",
        help=f"of {', '.join(BUILT_IN)}, and the variants; default: all that are installed. {LIKE_FOR_LIKE} runs on "
        "its three target sets, unless both --learners and --sets are given. --tables and --curve take no other peers "
        "than the two boosters",
    )
    add("--variant", type=_variant, action="append", default=[], metavar="NAME=FLAGS", help="localsvm with more flags")
    add(
        "--launcher",
        type=_launcher,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="the scripts/localsvm of another checkout or release, as one more learner",
    )
    add("--generator", type=Path, metavar="PROGRAM", help="with --curve: PROGRAM FOLDER ROWS writes a missing table")
    add("--threads", type=_positive, default=available_cores(), help="default: all cores")
    add("--validation", action="store_true", help="hold out a fifth of each training file, and read no test file")
    add("--liquidsvm", type=Path, metavar="LIBRARY", help="a shared library with liquidSVM's C bindings")
    add("--timeout", type=_positive, default=3600, metavar="SECONDS", help="for one learner on one set; default: 3600")
    add(
        "--results",
        type=Path,
        default=SCRIPTS.parent / "target" / "benchmark.jsonl",
        metavar="FILE",
        help="appended to; the tables show its latest result for each learner and set. Default: target/benchmark.jsonl",
    )
    add(
        "--plot",
        type=Path,
        metavar="IMAGE",
        help="draws the last line's suite: error against fit time, or against rows",
    )

    add = parser.add_argument_group("with --scale").add_argument
    add("--no-one-worker", dest="one_worker", action="store_false", help="leave out the run on one worker")
    add("--features", type=_positive, default=6, help="default: 6")
    add("--flags", type=shlex.split, default=[], help="more flags for train, as in --flags='--metric none'")
    return parser
