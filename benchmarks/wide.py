"""Every feature as a command and in Python, at the usual size and at ten times that.

The shop reviews served no tuning. `benchmarks.load` times the pages.
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import textcls
from benchmarks.shared import halves, print_table, write_csv, write_reviews
from benchmarks.speed import TEXTCLS, run
from benchmarks.waits import seconds
from textcls.analysis.suspects import audit
from textcls.analysis.terms import class_terms
from textcls.experiment.experiment import Experiment

SIZES = 2_000, 20_000


def features(folder, size):
    """A title, a file, the words of the command around it, and the same in Python on its corpus."""
    whole, few = write_reviews(folder / "all.csv", size), write_reviews(folder / "few.csv", size, size // 10)
    random, model, out = Random(0), folder / "model", folder / "out.csv"
    events = halves("duee")[0]
    pairs = (random.sample(range(len(events)), 1 + (row >= len(events))) for row in range(size))
    rows = (
        ("".join(events.texts[r] for r in pair), "|".join({n for r in pair for n in events.labels[r]}))
        for pair in pairs
    )
    several = write_csv(folder / "several.csv", ("text", "label"), rows)
    yield "inspect", whole, ["inspect"], lambda corpus: Experiment(corpus).findings
    yield "terms", whole, ["terms"], lambda corpus: class_terms(Experiment(corpus), 20)
    yield "topics", whole, ["topics"], textcls.find_topics
    yield "evaluate", whole, ["evaluate"], textcls.evaluate
    yield "evaluate, a tenth labelled", few, ["evaluate"], textcls.evaluate
    yield "evaluate, 65 labels (duee)", several, ["evaluate"], textcls.evaluate
    yield "audit", whole, ["audit"], lambda corpus: audit(Experiment(corpus))
    yield (
        "experiment, 150 runs",
        whole,
        ["experiment", "--vary=k=1,3,5,10,20"],
        lambda corpus: textcls.run_experiment(corpus, {"k": [1, 3, 5, 10, 20]}),
    )
    yield (
        "results, a tenth labelled",
        few,
        ["results", "--by=date"],
        lambda corpus: textcls.estimate_shares(corpus, "date"),
    )
    yield "train", whole, ["train", "-o", model], textcls.train
    yield (
        "predict",
        whole,
        ["predict", "-o", out, model],
        lambda corpus: textcls.load_model(model).classify(corpus.texts),
    )


if __name__ == "__main__":
    table = {}
    with TemporaryDirectory() as name:
        textcls.evaluate(textcls.read_corpus(write_reviews(Path(name) / "warm.csv", 500, 200)))
        for size in SIZES:
            for title, file, words, work in features(Path(name), size):
                command = run([TEXTCLS, *words, file, "--json"]).seconds
                python = seconds(lambda file=file, work=work: work(textcls.read_corpus(file)))
                table.setdefault(title, []).extend([f"{command:.1f}", f"{python:.1f}"])
    header = [title for size in SIZES for title in (f"{size:,} texts: command", "Python")]
    print_table(["Seconds", *header], [[title, *cells] for title, cells in table.items()])
