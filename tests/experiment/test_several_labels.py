"""Several labels per text, from the scores to a labelled file."""

import csv
import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import metrics
from sklearn.naive_bayes import MultinomialNB

import textcls
from textcls.analysis.comparison import MatrixCell, scored_documents
from textcls.analysis.scored_reasons import explain_scored
from textcls.analysis.suspects import audit
from textcls.analysis.together import pairs_of_labels, rows_with_both
from textcls.corpus.edits import Edit
from textcls.corpus.labels import label_set
from textcls.corpus.targets import LabelSets
from textcls.evaluation.set_metrics import score
from textcls.experiment.experiment import Experiment
from textcls.export.predictions import label_table
from textcls.models.bayes import Bayes


@pytest.fixture(scope="module")
def experiment(mixed):
    return Experiment(mixed)


@given(arrays(bool, st.tuples(st.just(2), st.integers(1, 20), st.integers(2, 5))))
def test_the_metrics_are_scikit_learns(masks):
    truth, said = masks
    classes = tuple("abcde"[: truth.shape[1]])
    scores = score(*(LabelSets.from_mask(classes, mask) for mask in masks))
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, said))
    assert scores.to_dict()["confusion"] == metrics.multilabel_confusion_matrix(truth, said).tolist()
    ours = np.nan_to_num([scores.precision, scores.recall, scores.f_score(), scores.support])
    assert np.allclose(
        ours, metrics.precision_recall_fscore_support(truth, said, average=None, zero_division=0)
    )
    if masks.any():
        for mean, value in (
            ("micro", scores.micro_f1),
            ("macro", scores.macro_f1),
            ("weighted", scores.weighted(scores.f_score())),
        ):
            theirs = metrics.f1_score(
                truth, said, labels=np.flatnonzero(scores.present), average=mean, zero_division=0
            )
            assert value == pytest.approx(theirs * (mean != "weighted" or truth.any()))


def test_naive_bayes_is_scikit_learns_for_each_label(experiment):
    _, examples = experiment.dataset.examples(experiment.plan.learned)
    matrix, ours = examples.vectors.matrix, Bayes(0.05).fit(examples).scores(examples.vectors)
    for number, has in enumerate(examples.targets.mask.T):
        without, with_it = MultinomialNB(alpha=0.05).fit(matrix, has).predict_joint_log_proba(matrix).T
        assert np.allclose(ours[:, number], with_it - without, atol=0.01)


def test_every_model_learns_and_rows_without_a_label_are_scored(mixed, tiny):
    result = textcls.evaluate(mixed, encoder=tiny)
    for found in result.to_dict()["models"].values():
        assert found["micro_f1"] > 0.55
        assert found["intervals"]["micro_f1"][0] < found["micro_f1"] < found["intervals"]["micro_f1"][1]
    assert result.models["blend"].scores.total == result.test


def test_random_labels_are_no_better_than_guessing(mixed):
    noise = replace(mixed, labels=tuple(Random(0).sample(mixed.labels, len(mixed))))
    assert textcls.evaluate(noise).verdict.guessing == ("nb", "knn")


def test_a_rare_label_has_its_share_of_the_test_set(mixed):
    labels = tuple(
        label_set([*label, "rare"]) if row % 40 == 0 else label for row, label in enumerate(mixed.labels)
    )
    for seed in range(4):
        plan = Experiment(replace(mixed, labels=labels)).changed(seed=seed).plan
        assert plan.targets[plan.test].rows_of("rare").sum() == 2


def test_each_count_opens_as_many_texts(experiment):
    scores = experiment.outcome("knn").scores
    name, (a, b, swapped) = scores.classes[0], scores.confused_pairs(1)[0]
    cells = (name, name), (name, None), (None, name), (scores.classes[a], scores.classes[b])
    opened = [
        len(scored_documents(experiment, "validation", MatrixCell("knn", *cell)).rows) for cell in cells
    ]
    assert opened == [*scores.outcomes[0], swapped]
    pair = pairs_of_labels(experiment)[0]
    assert len(rows_with_both(experiment, pair)) == pair.rows


def test_a_labels_reasons_add_up_to_its_decision(experiment):
    outcome = experiment.outcome("nb", "test")
    for number, name in enumerate(experiment.plan.classes):
        reasons = explain_scored(experiment, "nb", "test", int(outcome.rows[0]), name)
        assert (reasons.winner, reasons.margin > 0) == (number, outcome.said.mask[0, number])


def test_suspects_name_a_missing_and_a_surplus_label(experiment):
    outcome = experiment.outcome("svm")
    clear = [
        row
        for row in outcome.rows[np.argsort(-outcome.margins)].tolist()
        if len(experiment.own.labels[row]) == 1
    ]
    [first], [second] = (experiment.own.labels[row] for row in clear[:2])
    extra = next(name for name in experiment.plan.classes if name != second)
    edits = Edit("label", clear[0], ()), Edit("label", clear[1], label_set([second, extra]))
    found = {s.row: (s.missing, s.surplus) for s in audit(replace(experiment, edits=edits))}
    assert [found[row] for row in clear[:2]] == [((first,), ()), ((), (extra,))]


@pytest.mark.parametrize("name", ["nb", "knn", "svm", "blend"])
def test_a_saved_model_labels_a_file(mixed, name, tiny, tmp_path):
    trained = textcls.train(mixed, name, encoder=tiny if name == "blend" else None)
    trained.save(tmp_path / "model")
    model = textcls.load_model(tmp_path / "model")
    assert model.predict(mixed.texts) == trained.predict(mixed.texts)
    summary = label_table(model, [mixed], file := io.BytesIO(), "csv", 0.7).to_dict()
    rows = list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"))))
    assert {"[]"} < {row["predicted_label"] for row in rows}
    assert all(row["label_confidences"].count("|") == row["predicted_label"].count("|") for row in rows)
    assert summary["scores"]["micro_f1"] > 0.7
    assert all(share["low"] <= share["corrected"] <= share["high"] for share in summary["shares"].values())
    assert model.explain(mixed.texts[0], model.classes[1])


def test_the_estimator_takes_a_matrix(mixed, experiment):
    wanted = experiment.plan.targets.mask.astype(int)
    said = textcls.TextClassifier("svm").fit(mixed.texts[::2], wanted[::2]).predict(mixed.texts[1::2])
    assert metrics.f1_score(wanted[1::2], said, average="micro") > 0.4


@pytest.mark.slow
def test_the_promise_is_for_the_whole_set(real, corpus_of):
    model = textcls.train(corpus_of(*zip(*real("duee/train.csv")[::3], strict=True)), "svm", c=1)
    test = corpus_of(*zip(*real("duee/test.csv"), strict=True))
    summary = label_table(model, [test], io.BytesIO(), "csv", 0.9).to_dict()
    assert summary["scores"]["filed_accuracy"] >= 0.9
    assert summary["needs_review"] < 0.7 * len(test)
