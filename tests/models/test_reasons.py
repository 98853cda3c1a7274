import numpy as np
import pytest

import textcls

TEXT = "<b>快递</b>三天没动了，快递员说 App 上的 订单 要退款！"


@pytest.mark.parametrize("model", ["nb", "svm"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"features": "chars"},
        {"features": "words", "ngrams": 2, "builtin_stopwords": True},
        {"mode": "full", "stopwords": ["订单"]},
        {"mode": "search", "tf": "textbook"},
        {"preset": "classic"},
    ],
)
def test_weights_and_prior_add_up_to_the_real_margin(tickets, model, settings):
    classifier = textcls.train(tickets, model, **settings)
    runner_up, best = np.sort(classifier.model.scores(classifier.vectorizer.transform([TEXT]))[0])[-2:]
    reasons = classifier.explain(TEXT)
    assert reasons.margin == pytest.approx(best - runner_up, abs=1e-4)
    assert classifier.classes[reasons.winner] == classifier.predict([TEXT])[0]


def test_the_telling_word_weighs_most(tickets):
    assert textcls.train(tickets, "nb").explain("麻烦给我一张发票").strongest(1)[0][0] == "发票"


def test_neighbours_come_with_labels_and_shared_terms(tickets):
    neighbours = textcls.train(tickets, "knn", k=3).explain(tickets.texts[0])
    assert (neighbours[0].text, neighbours[0].similarity) == (tickets.texts[0], pytest.approx(1))
    assert [n.similarity for n in neighbours] == sorted((n.similarity for n in neighbours), reverse=True)
    assert all(term in n.text for n in neighbours for term in n.shared)
