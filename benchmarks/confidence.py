"""Calibration, filing at 95% precision and corrected shares, with saved and reloaded models."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import textcls
from benchmarks.shared import SIX, halves, print_table
from textcls.analysis.shares import estimate_shares
from textcls.evaluation.calibration import reliability

SAMPLES, SAMPLE_SIZE = 200, 2_000


def reloaded(name, model):
    with TemporaryDirectory() as folder:
        textcls.train(halves(name)[0], model).save(Path(folder) / "model")
        return textcls.load_model(Path(folder) / "model")


def filing(name, model):
    classifier, test = reloaded(name, model), halves(name)[1]
    said = classifier.classify(test.texts)
    right, filed = np.array(said.labels) == np.array(test.labels), ~said.needs_review
    error = reliability(np.nan_to_num(said.confidence), right).error
    precision = f"{100 * right[filed].mean():.1f}" if filed.any() else "—"
    return (
        name,
        f"{model} ({classifier.name})" if model == "best" else model,
        f"{error:.3f}",
        f"{100 * filed.mean():.1f}",
        precision,
    )


def shares():
    """Mean absolute error per class, over samples of thucnews's test file, as large as their mix allows."""
    classifier, test = reloaded("thucnews", "best"), halves("thucnews")[1]
    said, random = classifier.classify(test.texts), np.random.default_rng(0)
    truth, size = (
        np.array([classifier.classes.index(label) for label in test.labels]),
        len(classifier.classes),
    )

    def errors(rows):
        real = np.bincount(truth[rows], minlength=size) / len(rows)
        counts = np.bincount(said.classes[rows], minlength=size)
        found = estimate_shares(counts, said.probabilities[rows], classifier.calibration)
        covered = (found.low <= real) & (real <= found.high)
        return np.abs(found.counted - real).mean(), np.abs(found.corrected - real).mean(), covered.mean()

    def drawn(mix):
        counts = (mix * (np.bincount(truth) / mix).min()).astype(int)
        return np.concatenate(
            [random.permutation(np.flatnonzero(truth == c))[:n] for c, n in enumerate(counts)]
        )

    cases = {
        "skewed, Dirichlet(1)": [drawn(random.dirichlet(np.ones(size))) for _ in range(SAMPLES)],
        "very skewed, Dirichlet(0.3)": [drawn(random.dirichlet(np.full(size, 0.3))) for _ in range(SAMPLES)],
        "unskewed": [random.permutation(len(truth))[:SAMPLE_SIZE] for _ in range(SAMPLES)],
        "the whole test file": [np.arange(len(truth))],
    }
    for title, samples in cases.items():
        counted, corrected, covered = np.mean([errors(rows) for rows in samples], axis=0)
        yield (
            title,
            f"{100 * counted:.2f}",
            f"{100 * corrected:.2f}",
            f"{100 * (1 - corrected / counted):.0f}",
            f"{100 * covered:.0f}",
        )


if __name__ == "__main__":
    cases = [*((name, "best") for name in SIX), ("thucnews", "nb"), ("thucnews", "knn")]
    print_table(
        ["Corpus", "Model", "Calibration error", "Filed, %", "Right among filed, %"],
        [filing(*case) for case in cases],
    )
    print_table(
        ["Samples", "Counted: error, points", "Corrected", "Less error, %", "Within interval, %"], shares()
    )
