import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from textcls import InputError, TextClassifier


def test_works_in_a_pipeline_and_cross_validation(news):
    frame = pd.DataFrame({"text": news.texts})
    pipeline = make_pipeline(FunctionTransformer(lambda table: table["text"]), TextClassifier("nb"))
    assert cross_val_score(pipeline, frame, list(news.labels), cv=3).min() > 0.8


def test_works_in_a_grid_search(news):
    search = GridSearchCV(TextClassifier("knn"), {"k": [1, 25]}, cv=2).fit(
        list(news.texts), list(news.labels)
    )
    assert clone(search.best_estimator_).get_params()["k"] == 25


@pytest.mark.parametrize("labels", [list(range(12)), [True, False], ["b", "a"]])
def test_gives_back_labels_of_the_given_type(labels):
    texts = [f"word{'x' * number} {extra}" for number in range(len(labels)) for extra in "abc"]
    truth = np.repeat(labels, 3)
    model = TextClassifier("nb", features="words").fit(texts, truth)
    predicted = model.predict(texts)
    assert (predicted.dtype, predicted.tolist()) == (truth.dtype, truth.tolist())
    assert model.classes_[model.predict_proba(texts).argmax(axis=1)].tolist() == truth.tolist()


def test_refuses_misuse():
    with pytest.raises(NotFittedError):
        TextClassifier().predict(["好"])
    with pytest.raises(InputError, match="one label for each text"):
        TextClassifier().fit(["好", "差"], ["a"])
    with pytest.raises(InputError, match="list of texts"):
        TextClassifier().fit("好差", ["a", "b"])


@pytest.mark.parametrize(
    ("texts", "labels", "words"),
    [
        (["好", "差"], pd.Series(["a", None], dtype="string"), "missing"),
        (["好", "差"], pd.Series([1, "a"]), "all as text"),
        (["好", "差"], ["a", "a"], "two classes"),
        ([b"good", b"bad"], ["a", "b"], "bytes"),
    ],
)
def test_refuses_doubtful_data(texts, labels, words):
    with pytest.raises(InputError, match=words):
        TextClassifier().fit(texts, labels)


def test_the_answer_is_the_most_probable_class(tickets, news):
    texts, labels = zip(
        *((t, y) for t, y in zip(tickets.texts, tickets.labels, strict=True) if y), strict=True
    )
    model = TextClassifier("svm").fit(texts, labels)
    assert (model.classes_[model.predict_proba(news.texts).argmax(axis=1)] == model.predict(news.texts)).all()


def test_a_continuous_target_is_refused(news):
    with pytest.raises(ValueError, match="continuous"):
        TextClassifier().fit(news.texts[:4], [0.5, 1.5, 0.5, 1.5])
