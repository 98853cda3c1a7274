"""The blend: when it is fitted, what it may learn from, and what it says."""

import pickle
import zipfile
from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import textcls
from textcls.corpus.targets import Targets
from textcls.experiment.experiment import Experiment
from textcls.models.dense import discriminant
from textcls.models.stacking import stacked


def test_it_is_fitted_by_default_only_where_it_can_pay(news, few_labels, tiny):
    assert list(textcls.evaluate(news).models) == ["nb", "knn", "svm"]
    assert "blend" in textcls.evaluate(few_labels).models
    assert "blend" in textcls.evaluate(news, encoder=tiny).models
    assert textcls.evaluate(news, models=["blend"]).best == "blend"


def test_test_rows_and_copies_of_labelled_rows_shape_nothing(few_labels, corpus_of):
    copied = corpus_of(few_labels.texts * 2, few_labels.labels + (None,) * len(few_labels))
    experiment = Experiment(copied)
    rows, plan = experiment.dataset.unlabelled.rows, experiment.plan
    assert not plan.split.held_out[rows].any()
    assert not {copied.texts[row] for row in rows} & {copied.texts[row] for row in plan.labelled}


def test_random_labels_score_at_chance(few_labels, tiny):
    scores = []
    for random in map(Random, range(4)):
        noise = replace(
            few_labels, labels=tuple(label and random.choice("abc") for label in few_labels.labels)
        )
        scores.append(textcls.evaluate(noise, encoder=tiny, models=["blend"]).validation["blend"].accuracy)
    assert np.mean(scores) < 0.42


def test_the_order_of_the_rows_changes_nothing(few_labels, corpus_of):
    backwards = corpus_of(few_labels.texts[::-1], few_labels.labels[::-1])
    first, second = (
        textcls.evaluate(c, models=["blend"]).to_dict()["models"] for c in (few_labels, backwards)
    )
    assert first == second


def test_with_many_rows_the_class_means_are_scikit_learns():
    random = np.random.default_rng(0)
    numbers = np.arange(3000) % 3
    features = (random.normal(size=(3000, 5)) @ random.normal(size=(5, 5)) + numbers[:, None]).astype(
        np.float32
    )
    [weights], bias = discriminant([(features, 1)], Targets(tuple("abc"), numbers))
    theirs = LinearDiscriminantAnalysis("lsqr", shrinkage=0.02).fit(features, numbers).predict(features)
    assert np.array_equal((features @ weights + bias).argmax(axis=1), theirs)


def test_the_weight_goes_to_the_member_that_knows():
    random = np.random.default_rng(0)
    truth = Targets(tuple("abc"), random.integers(3, size=2000))
    scores = random.normal(size=(2, 2000, 3))
    scores[0] += 2 * truth.members.toarray()
    knowing, guessing = stacked(scores, truth, np.array([0.3, 1.0]))
    assert guessing < knowing / 10


def test_its_reasons_add_up_to_its_lead(few_labels, tiny):
    model, text = textcls.train(few_labels, "blend", encoder=tiny), few_labels.texts[1]
    reasons, [scores] = model.explain(text), model.class_scores([text])
    lead = scores[reasons.winner] - scores[reasons.rival]
    assert reasons.margin == pytest.approx(lead, abs=1e-3)
    assert sum(part for _, part in reasons.members) == pytest.approx(lead, abs=1e-3)
    assert reasons.strongest(3)


def test_its_file_holds_no_text_and_nothing_per_text(few_labels, corpus_of, tiny):
    corpus = corpus_of((*few_labels.texts, "联系人欧阳锋"), (*few_labels.labels, None))
    model = textcls.train(corpus, "blend", encoder=tiny)
    with zipfile.ZipFile(BytesIO(model.to_bytes())) as archive:
        assert corpus.texts[0] not in archive.read("model.json").decode()
        tables = {
            name: np.load(archive.open(name)) for name in archive.namelist() if name.endswith("meanings.npy")
        }
    assert {table.shape for table in tables.values()} == {(32, len(model.classes))}
    assert (
        not model.vectorizer.transform(["欧阳锋"]).broad.nnz
        > model.vectorizer.transform(["欧 阳 锋"]).broad.nnz
    )


def test_it_serves_frames_estimators_and_other_processes(news, tiny):
    estimator = textcls.TextClassifier("blend", encoder=str(tiny)).fit(news.texts[::2], news.labels[::2])
    assert estimator.score(news.texts[1::2], news.labels[1::2]) > 0.6
    model = pickle.loads(pickle.dumps(estimator.classifier_))
    frame = textcls.label_frame(pd.DataFrame({"text": [news.texts[1], None]}), model, "text")
    assert frame["confidence"].notna().tolist() == [True, False]


def test_neighbours_by_meaning_are_the_nearest_vectors(news, tiny, tmp_path):
    textcls.train(news, "knn", encoder=tiny, space="meaning", k=5).save(tmp_path / "knn.model")
    model = textcls.load_model(tmp_path / "knn.model")
    similar = (
        model.vectorizer.transform(model.documents).meanings
        @ model.vectorizer.transform(["比赛"]).meanings[0]
    )
    assert [found.text for found in model.explain("比赛")] == [
        model.documents[i] for i in np.argsort(-similar)[:5]
    ]
    with pytest.raises(textcls.InputError, match="need an encoder"):
        textcls.evaluate(news, space="meaning")
