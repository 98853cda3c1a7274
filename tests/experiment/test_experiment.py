"""What a change recomputes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

import textcls
from textcls.corpus.edits import Edit
from textcls.errors import InputError
from textcls.experiment.cache import StageCache
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import run_evaluation
from textcls.experiment.settings import Settings

STAGES = {
    "segmenting": lambda e: e.tokens,
    "counting": lambda e: e.words,
    "weighting": lambda e: e.folds("validation"),
    "class counts": lambda e: e.precomputed(e.params("nb"), "validation"),
    "neighbours": lambda e: e.precomputed(e.params("knn"), "validation"),
    "smoothing": lambda e: e.outcome("nb"),
    "vote": lambda e: e.outcome("knn"),
    "split": lambda e: e.plan.split,
}
FITTING = {"weighting", "class counts", "neighbours", "smoothing", "vote"}


@pytest.mark.parametrize(
    ("change", "recomputed"),
    [
        (lambda e: e.changed(), set()),
        (lambda e: e.changed(k=2), {"vote"}),
        (lambda e: e.changed(alpha=7), {"smoothing"}),
        (lambda e: replace(e, edits=(Edit("label", 0, "物流"),)), FITTING),
        (lambda e: replace(e, edits=(Edit("keep", 0),)), set()),
        (lambda e: e.changed(tf="raw"), FITTING),
        (lambda e: e.changed(stopwords=["的"]), {"counting", *FITTING}),
        (lambda e: e.changed(ngrams=2), {"counting", *FITTING}),
        (lambda e: e.changed(dictionary=["折旧费"]), {"segmenting", "counting", *FITTING}),
        (lambda e: e.changed(numbers=True), {"segmenting", "counting", *FITTING}),
    ],
)
def test_a_change_recomputes_only_what_depends_on_it(tickets, change, recomputed):
    experiment = Experiment(tickets)
    before = {name: stage(experiment) for name, stage in STAGES.items()}
    changed = change(experiment)
    assert {name for name, stage in STAGES.items() if stage(changed) is not before[name]} == recomputed


def test_two_threads_share_one_computation():
    cache, started, finish, calls = StageCache(), Event(), Event(), []

    def stage():
        calls.append(started.set())
        finish.wait()
        return object()

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(cache.run, stage)
        started.wait()
        second = threads.submit(cache.run, stage)
        finish.set()
    assert (first.result() is second.result(), len(calls)) == (True, 1)


@pytest.mark.parametrize(
    "change", [{"k": 0}, {"k": 2.5}, {"alpha": 0}, {"alpha": float("nan")}, {"models": ["tree"]}, {"kk": 1}]
)
def test_a_bad_setting_is_refused_by_name(change):
    with pytest.raises(InputError, match=next(iter(change))):
        Settings().changed(change)


@pytest.mark.parametrize("most_labels", [10, 3_000])
def test_rows_that_no_model_reads_change_no_score(few_labels, monkeypatch, most_labels):
    monkeypatch.setattr("textcls.evaluation.pool.MOST_LABELS", most_labels)
    assert textcls.evaluate(few_labels).to_dict() == run_evaluation(Experiment(few_labels)).to_dict()
