import pytest

import textcls


@pytest.mark.parametrize(
    ("name", "bayes", "knn"), [("thucnews/{}.txt", 0.843, 0.752), ("waimai/{}.csv", 0.835, 0.795)]
)
def test_the_classic_preset_gives_the_classic_scores(corpora, name, bayes, knn):
    train, test = (textcls.read_corpus(corpora / name.format(half)) for half in ("train", "test"))
    evaluation = textcls.evaluate(train, test, "classic")
    assert evaluation.models["nb"].macro_f1 == pytest.approx(bayes, abs=0.005)
    assert evaluation.models["knn"].macro_f1 == pytest.approx(knn, abs=0.003)
    assert (evaluation.validation, evaluation.best) == (None, None)


def test_the_defaults_see_negation(corpora):
    model = textcls.train(textcls.read_corpus(corpora / "waimai/train.csv"))
    assert model.predict(["好吃", "不好吃", "推荐", "不推荐"]) == ["1", "0", "1", "0"]
