from dataclasses import replace
from random import Random

import numpy as np
import pytest

import textcls
from textcls.corpus.edits import Edit
from textcls.corpus.targets import Targets
from textcls.experiment.experiment import Experiment
from textcls.prediction.training import fit_classifier
from textcls.results.census import Census, census_of, census_of_file
from textcls.results.estimating import estimate, means_by_class
from textcls.results.results import columns_to_count_by, results_of


def simulated(corpus_of, random, mix, skew=0.0, rows=2_000, drawn=200):
    """A census whose model is right about four times in five, and favours the first class by `skew`."""
    truth = random.choice(len(mix), rows, p=mix)
    odds = np.exp(random.normal(size=(rows, len(mix))) * 2 + 4 * np.eye(len(mix))[truth]) * mix
    odds[:, 0] *= 1 + skew
    probabilities, sample = odds / odds.sum(axis=1, keepdims=True), np.arange(rows) < drawn
    names, everyone = tuple("abcd"[: len(mix)]), np.arange(rows)
    given, said = Targets(names, np.where(sample, truth, -1)), Targets(names, probabilities.argmax(axis=1))
    corpus = corpus_of([""] * rows, shop=[f"s{shop}" for shop in random.integers(4, size=rows)])
    return Census(
        corpus, everyone, given, said, probabilities, {}, everyone >= 0, sample, everyone, None
    ), truth


@pytest.mark.parametrize("skew", [0, 20])
def test_intervals_cover_however_biased_the_model_is(corpus_of, skew):
    random, covered = np.random.default_rng(0), []
    for _ in range(150):
        census, truth = simulated(corpus_of, random, np.array([0.5, 0.3, 0.18, 0.02]), skew)
        found, real = estimate(census, np.zeros(len(truth), int), 1), np.bincount(truth) / len(truth)
        covered.append((found.low[0] <= real) & (real <= found.high[0]))
    assert np.mean(covered, axis=0).min() >= 0.9
    assert np.mean(covered) >= 0.93


def test_a_shuffled_column_rarely_stands_out(corpus_of):
    random = np.random.default_rng(0)
    censuses = (simulated(corpus_of, random, np.array([0.6, 0.3, 0.1]))[0] for _ in range(100))
    assert sum(bool(results_of(census, "shop").breakdown.highlights) for census in censuses) <= 10


def test_means_of_a_number_cover_each_classs_own(corpus_of):
    random, covered = np.random.default_rng(0), []
    for _ in range(100):
        census, truth = simulated(corpus_of, random, np.array([0.6, 0.4]), skew=3)
        stars = 2.0 + 2 * truth + random.integers(-1, 2, len(truth))
        _, low, high = means_by_class(census, stars)
        real = np.array([stars[truth == number].mean() for number in (0, 1)])
        covered.append((low <= real) & (real <= high))
    assert np.mean(covered) >= 0.9


def test_with_every_label_shares_are_counted_and_copies_count(corpus_of):
    found = textcls.estimate_shares(
        corpus_of(["好吃"] * 3 + ["难吃"], "aaab", shop="xxyy"), by="shop"
    ).to_dict()
    assert (found["method"], found["shares"]["a"]) == ("counted", {"share": 0.75, "low": 0.75, "high": 0.75})
    assert found["by"]["y"]["shares"]["b"]["share"] == 0.5
    assert found["by"]["y"]["small"]


def keeping(corpus, rows):
    return replace(corpus, labels=tuple(c if row in rows else None for row, c in enumerate(corpus.labels)))


def test_labels_are_judged_by_their_texts_and_not_by_their_place(news, corpus_of):
    rows = Random(0).sample(list(zip(news.texts, news.labels, strict=True)), len(news))
    corpus = corpus_of(*zip(*rows, strict=True))
    assert textcls.estimate_shares(keeping(corpus, range(200))).method == "sample"
    sport = {row for row, label in enumerate(corpus.labels) if (label == "体育" and row % 8) or not row % 4}
    biased = textcls.estimate_shares(keeping(corpus, sport)).to_dict()
    assert biased["method"] == "corrected"
    assert "random sample" in biased["warnings"][0]
    assert all(one["low"] <= 1 / 6 <= one["high"] for one in biased["shares"].values())


def test_only_rows_drawn_at_random_anchor_a_share(news):
    found = [
        Edit("search", row, label) for row, label in enumerate(news.labels) if label == "体育" or row % 9 == 0
    ]
    left = sorted(set(range(len(news))) - {edit.target for edit in found})
    drawn = [Edit("draw", row, news.labels[row]) for row in Random(0).sample(left, 40)]
    census = census_of(Experiment(keeping(news, ()), edits=(*found, *drawn)))
    assert set(np.flatnonzero(census.sample)) == {edit.target for edit in drawn}


def test_the_sample_shows_its_trend_and_its_shop(tickets):
    assert next(iter(columns_to_count_by(tickets))) == "日期"
    trend, shops = (textcls.estimate_shares(tickets, by=name).to_dict() for name in ("日期", "门店"))
    assert list(trend["by"]) == [f"2026-0{month}" for month in range(1, 7)]
    assert (trend["highlights"][0]["label"], trend["highlights"][0]["value"]) == ("物流", None)
    assert (shops["highlights"][0]["label"], shops["highlights"][0]["value"]) == ("质量", "城东店")
    assert sum(one["share"] for one in trend["shares"].values()) == pytest.approx(1, abs=1e-5)


def test_several_labels_each_have_a_share(mixed):
    found = textcls.estimate_shares(keeping(mixed, set(Random(1).sample(range(len(mixed)), 200)))).to_dict()
    for name, one in found["shares"].items():
        assert one["low"] <= np.mean([name in label for label in mixed.labels]) <= one["high"]


def test_a_new_file_is_counted_with_the_reviews_of_it(news, corpus_of):
    classifier = textcls.train(corpus_of(news.texts[::2], news.labels[::2]))
    census = census_of_file(classifier, [corpus_of([*news.texts[1::2], " "])], {news.texts[1]: "财经"})
    assert (len(census.rows), census.label(0), census.origin(0)) == (240, "财经", "review")
    assert results_of(census).method == "corrected"


def test_an_unknown_column_is_refused_with_the_known_ones(tickets):
    with pytest.raises(textcls.InputError, match="no column named 店") as refusal:
        textcls.estimate_shares(tickets, by="店")
    assert "门店" in refusal.value.choices


@pytest.mark.parametrize("labelled", [0, 100])
def test_a_class_that_the_model_lacks_is_counted_with_the_other_labels(news, corpus_of, labelled):
    rows = Random(0).sample(list(zip(news.texts, news.labels, strict=True)), 480)
    model = textcls.train(corpus_of(*zip(*rows[:200], strict=True)), "nb")
    texts = [text for text, _ in rows[200:]]
    labels = [label if row < labelled else None for row, (_, label) in enumerate(rows[200:])]
    found = results_of(census_of_file(model, [corpus_of(texts, labels)], dict.fromkeys(texts[-7:], "新类")))
    assert found.labelled == labelled + 7
    assert found.to_dict()["shares"]["新类"]["low"] == pytest.approx(7 / 280)


def test_each_row_has_predicts_label_and_a_blank_one_none(tickets, corpus_of):
    experiment = Experiment(corpus_of([*tickets.texts, " "], [*tickets.labels, None]))
    census, said = census_of(experiment), fit_classifier(experiment).classify(experiment.own.texts).labels
    expected = [own or answer for own, answer in zip(experiment.own.labels, said, strict=True)]
    assert [census.label(place) for place in range(241)] == expected
    assert expected[-1] is None
