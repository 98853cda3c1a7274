"""A text, its near copies and its templates stay on one side, and count once."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcls
from textcls.corpus.copies import find_copies
from textcls.experiment.experiment import Experiment

HEADLINE = "央行宣布下调存款准备金率以支持小微企业融资"
ENDINGS = ("，大家觉得呢", "真的是这样", " 朋友推荐的", "。仅供参考")


def together(news, *texts):
    return len(set(find_copies([*texts, *news.texts]).counted_as[: len(texts)].tolist())) == 1


def prose(random, length):
    return "".join(chr(random.randrange(0x5000, 0x6000)) for _ in range(length))


@pytest.mark.parametrize(
    "texts",
    [
        ("汤洒了一袋子", "转发：汤洒了一袋子", "汤洒了一袋子，不会再点"),
        (HEADLINE, HEADLINE.replace("宣布", "宣佈")),
        (f"{HEADLINE} 1", f"{HEADLINE} 27"),
        ("订单8812345已退款19.9元", "订单20477已退款5元"),
        ("My parcel arrived soaking wet", "RT @bob: My parcel arrived soaking wet!"),
    ],
)
def test_near_copies_and_templates_join(news, texts):
    assert together(news, *texts)


@pytest.mark.parametrize(
    "texts",
    [
        ("好吃", "不好吃"),
        ("给1分", "给5分"),
        ("推荐这家川菜馆", "不推荐这家川菜馆"),
        ("送餐速度很快", "送餐速度很慢"),
        ("这家店的红烧肉和米饭我都尝过了，给1分", "这家店的红烧肉和米饭我都尝过了，给5分"),
        ("这家店的红烧肉和米饭我都觉得很好吃", "这家店的红烧肉和米饭我都觉得不好吃"),
        ("I can activate my card", "I can't activate my card"),
        ("错误代码404", "错误代码500"),
        ("13800138000", "13900139000"),
        ("服务真好😀", "服务真好😡"),
    ],
)
def test_one_telling_word_or_number_keeps_short_texts_apart(news, texts):
    assert not together(news, *texts)


def test_a_chain_of_similar_texts_does_not_melt():
    long = prose(Random(0), 2_060)
    families = find_copies([long[start : start + 60] for start in range(0, 2_000, 2)]).families
    assert np.unique(families, return_counts=True)[1].max() < 40


def test_a_long_signature_joins_nothing():
    random = Random(0)
    signature = prose(random, 60)
    assert find_copies([prose(random, 12) + signature for _ in range(500)]).counted_as.max() == 499


@given(st.lists(st.text("好吃不，1a \0<&😀", max_size=30), max_size=30), st.randoms())
def test_the_order_of_texts_changes_no_family(texts, random):
    shuffled = random.sample(texts, len(texts))
    first, second = (dict(zip(t, find_copies(t).families.tolist(), strict=True)) for t in (texts, shuffled))
    assert first == second


def test_copies_count_once_with_their_majority_label(news, corpus_of):
    test = corpus_of(
        [HEADLINE, f"转发：{HEADLINE}", f"{HEADLINE}！", "主队夺冠"], ["体育", "财经", "财经", "体育"]
    )
    scores = textcls.evaluate(news, test, models=["nb"]).to_dict()["models"]["nb"]["per_class"]
    assert (scores["财经"]["support"], scores["体育"]["support"]) == (1, 1)
    assert textcls.evaluate(news, test, "classic").models["nb"].scores.total == 4


def test_a_much_repeated_text_does_not_outweigh_others_in_training(tickets, corpus_of):
    once, often = (
        textcls.train(corpus_of([*tickets.texts, *[HEADLINE] * n], [*tickets.labels, *["退款"] * n]), "nb")
        for n in (1, 500)
    )
    assert (once.class_scores(tickets.texts) == often.class_scores(tickets.texts)).all()


def test_a_class_that_is_outvoted_everywhere_is_still_learned(news, corpus_of):
    corpus = corpus_of([*news.texts, *[HEADLINE] * 3], [*news.labels, "财经", "财经", "独苗"])
    assert "独苗" in textcls.train(corpus, "nb").classes


def test_rows_of_one_author_each_count(news, corpus_of):
    corpus = corpus_of(news.texts, news.labels, author=[row % 10 for row in range(len(news))])
    assert len(Experiment(corpus).changed(group="author").plan.tested) == 96


def assert_chance(corpus_of, versions, random):
    rows = [(text, label) for texts in versions for label in [random.choice("ab")] for text in texts]
    evaluation = textcls.evaluate(corpus_of(*zip(*rows, strict=True)), k=1, models=["nb", "knn"])
    assert all(result.accuracy < 0.57 for result in evaluation.validation.values())
    assert all(result.accuracy < 0.64 for result in evaluation.models.values())


def test_reposted_reviews_with_random_labels_score_at_chance(real, corpus_of):
    random = Random(0)
    reviews = [text for text, _ in random.sample(real("waimai/train.csv"), 700)]
    assert_chance(corpus_of, [(t, f"转发：{t}", t + random.choice(ENDINGS)) for t in reviews], random)


def test_templates_with_random_labels_score_at_chance(real, corpus_of):
    random = Random(0)
    orders = [
        [f"订单{random.randrange(10**8)}：{text}，金额{random.randrange(999)}元" for _ in range(6)]
        for text, _ in random.sample(real("thucnews/test.txt"), 400)
    ]
    assert_chance(corpus_of, orders, random)


@pytest.mark.parametrize("seed", range(3))
def test_thousands_of_stock_replies_move_no_score(real, corpus_of, seed):
    random = Random(seed)
    reviews = random.sample(real("waimai/train.csv"), 3_000)
    stock = [("此用户没有填写评价", random.choice("01")) for _ in range(3_000)]
    clean, padded = (
        textcls.evaluate(corpus_of(*zip(*rows, strict=True)), seed=seed, models=["nb", "knn"])
        for rows in (reviews, reviews + stock)
    )
    for name in clean.models:
        assert padded.models[name].macro_f1 > clean.models[name].macro_f1 - 0.04
        assert padded.validation[name].macro_f1 > clean.validation[name].macro_f1 - 0.04
