"""Macro-F1 from few labels and with the encoder, beside the frozen encoder with logistic regression."""

from dataclasses import replace
from random import Random
from statistics import mean
from time import perf_counter

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

import textcls
from benchmarks.shared import SIX, halves, print_table, rows_of_corpus
from textcls.corpus.edits import Edit
from textcls.encoder.installed import required_encoder
from textcls.encoder.meanings import meanings_of
from textcls.experiment.results import experiment_on
from textcls.paths import data_folder
from textcls.prediction.training import fit_classifier

FOUR = ("thucnews", "waimai", "weibo", "banking77")


def few(name, seed):
    train, test = halves(name)
    rows, labels = list(range(len(train))), 770 if name == "banking77" else 200
    Random(seed).shuffle(rows)
    kept = rows_of_corpus(train, rows[:5000])
    kept = replace(kept, labels=kept.labels[:labels] + (None,) * (len(kept) - labels))
    return kept, rows_of_corpus(test, range(0, len(test), max(len(test) // 3000, 1)))


def best(train, test, encoder=None):
    result = textcls.evaluate(train, test, encoder=encoder)
    return 100 * result.models[result.best].macro_f1


def frozen(train, test):
    def vectors(texts):
        return meanings_of(required_encoder("default"), texts, data_folder() / "vectors").astype("float32")

    texts, labels = zip(*(row for row in zip(train.texts, train.labels, strict=True) if row[1]), strict=True)
    model = LogisticRegression(C=10, max_iter=300, class_weight="balanced").fit(vectors(texts), labels)
    return 100 * f1_score(test.labels, model.predict(vectors(test.texts)), average="macro")


def retraining(name):
    """After one more label: tuning, validating and fitting the model that Predict uses."""
    experiment = experiment_on(few(name, 0)[0], None, None, {"encoder": "default"})
    fit_classifier(experiment)
    start = perf_counter()
    fit_classifier(replace(experiment, edits=(Edit("label", 1000, experiment.own.labels[0]),)))
    return perf_counter() - start


def row(title, scores):
    return [title, *(f"{score:.1f}" for score in (*scores, mean(scores)))]


if __name__ == "__main__":
    textcls.install_encoder()
    ways = {
        "No encoder": best,
        "With the encoder": lambda *corpora: best(*corpora, "default"),
        "The frozen encoder and logistic regression": frozen,
    }
    rows = [
        row(title, [mean(way(*few(name, seed)) for seed in (0, 1)) for name in FOUR])
        for title, way in ways.items()
    ]
    print_table(
        ["Few labels", *FOUR, "mean"], [*rows, row("Seconds to retrain", [retraining(name) for name in FOUR])]
    )
    rows = [row(title, [way(*halves(name)) for name in SIX]) for title, way in list(ways.items())[1:]]
    print_table(["All labels", *SIX, "mean"], rows)
