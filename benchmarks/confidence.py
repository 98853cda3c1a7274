"""The promise of 95% precision and the corrected shares, with saved and reloaded models."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

import textcls
from benchmarks.shared import SIX, halves, print_table
from textcls.analysis.suspects import audit
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit
from textcls.evaluation.calibration import reliability
from textcls.evaluation.metrics import Scores
from textcls.experiment.experiment import Experiment
from textcls.prediction.review_threshold import plan_filing
from textcls.prediction.shares import corrected_shares
from textcls.prediction.training import fit_classifier

SAMPLES, SAMPLE_SIZE, RUNS = 200, 2_000, 10


def rows_of(name, half):
    corpus = halves(name)[half]
    return list(zip(corpus.texts, corpus.labels, strict=True))


def corpus_of(rows):
    return Corpus("", *zip(*rows, strict=True), ("",) * len(rows))


@cache
def reloaded(name, model="best", size=None, **settings):
    corpus = corpus_of(Random(0).sample(rows_of(name, 0), size)) if size else halves(name)[0]
    with TemporaryDirectory() as folder:
        textcls.train(corpus, model, **settings).save(Path(folder) / "model")
        return textcls.load_model(Path(folder) / "model")


def percent(values):
    return f"{100 * np.mean(values):.1f}" if np.size(values) else "—"


def answered(classifier, rows):
    """The predictions, and per row its label, its answer and whether that is filed."""
    said = classifier.classify([text for text, _ in rows])
    return said, np.array([label for _, label in rows]), np.array(said.labels), ~said.needs_review


def filing(name, model):
    classifier = reloaded(name, model)
    said, truth, answers, filed = answered(classifier, rows_of(name, 1))
    right = truth == answers
    precisions = [right[filed & (answers == c)].mean() for c in set(answers[filed])]
    lost = [(filed & ~right)[truth == c].mean() for c in set(truth)]
    return (
        name,
        f"{model} ({classifier.name})" if model == "best" else model,
        f"{reliability(np.nan_to_num(said.confidence), right).error:.3f}",
        percent(filed),
        percent(right[filed]),
        percent(sorted(precisions)[:1]),
        percent(max(lost)),
        len(plan_filing(classifier.calibration, 0.95).labels_needed),
    )


def cost_of_dropping_rare_terms(keep):
    scores = []
    for name in SIX:
        classifier = reloaded(name, keep_rare_terms=True) if keep else reloaded(name, "best")
        _, truth, answers, _ = answered(classifier, rows_of(name, 1))
        numbers = (np.array(list(map(classifier.classes.index, labels))) for labels in (truth, answers))
        scores.append(Scores.of(classifier.classes, *numbers).macro_f1)
    return "every term" if keep else "default", *map(percent, scores), percent(scores)


def after_accepting_suspects(random):
    start = Experiment(corpus_of(random.sample(rows_of("thucnews", 0), 4_000)))
    agreed = replace(start, edits=tuple(Edit("label", s.row, s.suggested) for s in audit(start)))
    _, truth, answers, filed = answered(fit_classifier(agreed), rows_of("thucnews", 1))
    return filed.mean(), (truth == answers)[filed].mean()


def with_a_rare_class(random):
    """Fresh rare rows come a few at a time, as they would at 1%."""
    rows = random.sample(rows_of("waimai", 0), len(halves("waimai")[0]))
    many, few = ([row for row in rows if row[1] == label] for label in "01")
    classifier = textcls.train(corpus_of(many[:3_960] + few[:40]))
    rare = [answered(classifier, few[start : start + 10]) for start in range(40, 1_040, 10)]
    lost = np.mean([filed & (answers != truth) for _, truth, answers, filed in rare])
    held_back = 1 in plan_filing(classifier.calibration, 0.95).labels_needed
    return answered(classifier, many[3_960:])[3].mean(), lost, held_back


def with_an_unseen_class(random, unseen):
    classifier = textcls.train(
        corpus_of(random.sample([r for r in rows_of("thucnews", 0) if r[1] != unseen], 8_000))
    )
    old, new = ([r for r in rows_of("thucnews", 1) if (r[1] == unseen) == is_new] for is_new in (False, True))
    said, truth, answers, filed = answered(classifier, random.sample(old, 1_600) + random.sample(new, 400))
    mix = {label: random.gammavariate(0.3, 1) for label in classifier.classes}
    skewed = [row for row in old if random.random() < mix[row[1]] / max(mix.values())]
    alarms = sum(answered(classifier, rows)[0].surge is not None for rows in (old, skewed))
    return filed.mean(), (truth == answers)[filed].mean(), said.surge is not None, alarms / 2


def hard_cases():
    cases = {
        ("Every suspect accepted", "filed", "right among filed"): lambda run: after_accepting_suspects(
            Random(run)
        ),
        ("A class of 1%", "filed", "of it filed elsewhere", "runs that hold it back"): lambda run: (
            with_a_rare_class(Random(run))
        ),
        (
            "A fifth unseen",
            "filed",
            "right among filed",
            "runs that warn",
            "other files that warn",
        ): lambda run: with_an_unseen_class(Random(run), str(run)),
    }
    for (title, *measures), trial in cases.items():
        for measure, values in zip(measures, np.transpose([trial(run) for run in range(RUNS)]), strict=True):
            yield f"{title}: {measure}", percent(values), percent(values.min()), percent(values.max())


def shares(trained_on):
    """Mean absolute error per class, over samples of thucnews's test file, as large as their mix allows."""
    classifier, test = reloaded("thucnews", "best", trained_on), halves("thucnews")[1]
    said, random = classifier.classify(test.texts), np.random.default_rng(0)
    truth, size = (
        np.array([classifier.classes.index(label) for label in test.labels]),
        len(classifier.classes),
    )

    def errors(rows):
        real = np.bincount(truth[rows], minlength=size) / len(rows)
        counts = np.bincount(said.classes[rows], minlength=size)
        found = corrected_shares(
            counts, said.probabilities[rows], said.families[rows], classifier.calibration
        )
        covered = (found.low <= real) & (real <= found.high)
        return np.mean(
            [abs(found.counted - real), abs(found.corrected - real), covered, found.high - found.low], axis=1
        )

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
        counted, corrected, covered, width = np.mean([errors(rows) for rows in samples], axis=0)
        yield (
            f"{trained_on or len(halves('thucnews')[0]):,}",
            title,
            f"{100 * counted:.2f}",
            f"{100 * corrected:.2f}",
            f"{100 * (1 - corrected / counted):.0f}",
            f"{100 * covered:.0f}",
            percent(width),
        )


if __name__ == "__main__":
    cases = [*((name, "best") for name in SIX), ("thucnews", "nb"), ("thucnews", "knn")]
    overall = ["Corpus", "Model", "Calibration error", "Filed, %", "Right among filed, %"]
    by_class = ["Least precise class, %", "Most of a class filed elsewhere, %", "Classes held back"]
    print_table([*overall, *by_class], [filing(*case) for case in cases])
    print_table(["Case, %", "mean", "least", "most"], hard_cases())
    errors = ["Counted: error, points", "Corrected", "Less error, %", "Within interval, %", "Width, points"]
    print_table(["Trained on", "Samples", *errors], [*shares(None), *shares(8_000)])
    print_table(["Saved model, macro-F1, %", *SIX, "mean"], map(cost_of_dropping_rare_terms, (False, True)))
