"""Where `evaluate` spends its time: each stage in a fresh process, as medians."""

import json
import subprocess
import sys
from statistics import median
from time import perf_counter

from benchmarks.shared import path, print_table

SAME_WORK = {"features": "words", "models": ["nb", "knn"], "alpha": 0.1, "k": 15}


def stages(name, tuned):
    """Does a stage, then yields its name."""
    from textcls.project.launch import Request

    yield "Importing"
    e = Request(
        (str(path(name, "train")),), (str(path(name, "test")),), changes={} if tuned else SAME_WORK
    ).experiment()
    yield "Reading"
    for stage, title in {
        "plan": "Duplicates and the split",
        "tokens": "Cleaning and segmenting",
        "dataset": "Counting",
        "findings": "The health check",
    }.items():
        getattr(e, stage)
        yield title
    for on in ("test", "validation")[: 1 + tuned]:
        e.folds(on)
    yield "TF-IDF"
    for model, title in {
        "nb": "Naive Bayes",
        "knn": "kNN",
        "svm": "The SVM, with importing scikit-learn",
    }.items():
        if model in e.models:
            e.outcome(model, "test", tuned)
        yield title


def measure(name, tuned):
    seconds, start = {}, perf_counter()
    for title in stages(name, tuned):
        seconds[title], start = perf_counter() - start, perf_counter()
    print(json.dumps(seconds))


def medians(name, tuned):
    program = f"from benchmarks.stages import measure; measure({name!r}, {tuned})"
    runs = [json.loads(subprocess.check_output([sys.executable, "-c", program])) for _ in range(3)]
    return {title: f"{median(run[title] for run in runs):.2f}" for title in runs[0]}


if __name__ == "__main__":
    columns = {
        f"{name}, {work}": medians(name, work == "default")
        for name in ("thucnews", "sogou")
        for work in ("same work", "default")
    }
    titles = next(iter(columns.values()))
    print_table(
        ["Seconds", *columns], [[title, *(column[title] for column in columns.values())] for title in titles]
    )
