"""Whole commands against the baseline script: time and peak memory, in turns, as medians."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

from benchmarks.shared import SHARED, memory_of, path, print_table, write_headlines

TEXTCLS = Path(sys.executable).with_name("textcls")
SAME_WORK = ["--features", "words", "--models", "nb,knn", "--alpha", "0.1", "--k", "15", "--json"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: bytes

    def macro_f1(self):
        models = json.loads(self.output)["models"]
        return " / ".join(f"{100 * models[name]['macro_f1']:.1f}" for name in ("nb", "knn"))

    def cells(self):
        return f"{self.seconds:.2f}", f"{self.megabytes:,.0f}"


def run(command):
    """With a temporary folder of its own, so that no cache is left from an earlier run."""
    with TemporaryDirectory() as scratch, TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, env=os.environ | {"TMPDIR": scratch}
        )
        while process.poll() is None:
            peak = max(peak, memory_of(process))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        seconds = time.perf_counter() - start
        assert process.returncode == 0, command
        output.seek(0)
        return Cost(seconds, peak, output.read())


def in_turns(*commands, times=3):
    turns = [[run(command) for command in commands] for _ in range(times)]
    return [
        Cost(median(c.seconds for c in costs), median(c.megabytes for c in costs), costs[0].output)
        for costs in zip(*turns, strict=True)
    ]


def against_baseline():
    rows = []
    for name in ("thucnews", "sogou"):
        train, test = path(name, "train"), path(name, "test")
        evaluate = [TEXTCLS, "evaluate", train, "--test", test]
        costs = in_turns(
            [sys.executable, SHARED / "bench/baseline.py", train, test],
            evaluate + SAME_WORK,
            [*evaluate, "--json"],
        )
        for title, cost in zip(("baseline", "same work", "default"), costs, strict=True):
            rows.append(
                [name, title, *cost.cells(), f"{costs[0].seconds / cost.seconds:.1f}", cost.macro_f1()]
            )
    print_table(["Corpus", "Command", "Seconds", "MB", "Times as fast", "Macro-F1, nb / knn"], rows)


def at_scale(folder):
    test, model = path("thucnews", "test"), folder / "news.model"
    run([TEXTCLS, "train", path("thucnews", "train"), "-o", model])
    files = [write_headlines(folder / f"{count}.txt", count) for count in (100_000, 1_000_000)]
    commands = {
        "evaluate": [[TEXTCLS, "evaluate", file, "--test", test, *SAME_WORK] for file in files],
        "predict": [[TEXTCLS, "predict", model, file, "-o", folder / "out.csv"] for file in files],
    }
    rows = []
    for name, pair in commands.items():
        small, large = in_turns(*pair)
        ratios = f"{large.seconds / small.seconds:.1f}", f"{large.megabytes / small.megabytes:.2f}"
        rows.append([name, *small.cells(), *large.cells(), *ratios])
    print_table(
        ["Command", "100,000: seconds", "MB", "1,000,000: seconds", "MB", "Time ratio", "Memory ratio"], rows
    )


def start_up():
    ours, imports = in_turns(
        [TEXTCLS, "--help"], [sys.executable, "-c", "import sklearn.svm, pandas"], times=7
    )
    cells = f"{ours.seconds:.2f}", f"{imports.seconds:.2f}", f"{ours.seconds / imports.seconds:.2f}"
    print_table(["textcls --help, seconds", "import sklearn.svm, pandas", "Ratio"], [cells])


if __name__ == "__main__":
    start_up()
    against_baseline()
    with TemporaryDirectory() as folder:
        at_scale(Path(folder))
