"""What Compare and Terms show can be checked against the models, and by hand."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from textcls.analysis.scored_reasons import explain_scored, follow
from textcls.analysis.sweep import DRAWN_OF_MANY, drawn_classes, sweep
from textcls.analysis.term_arithmetic import arithmetic
from textcls.analysis.terms import terms_of
from textcls.corpus.corpus import Corpus
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import run_evaluation
from textcls.export.rendering import rendered
from textcls.export.report import comparison_report
from textcls.text.cleaning import Cleaning
from textcls.text.dictionary import DictionaryEntry, parse_dictionary
from textcls.text.stopwords import is_listed, stop_list


@pytest.fixture(scope="module")
def experiment(news):
    return Experiment(news)


@pytest.mark.parametrize("on", ["validation", "test"])
def test_a_sweep_holds_every_stop_and_a_value_off_the_grid(experiment, on):
    found = sweep(experiment.changed(k=70), "knn", on)
    assert found.values == [*range(1, 51), 70]
    for stop in 0, 7, 50:
        alone = experiment.changed(k=found.values[stop]).outcome("knn", on)
        assert found.results[stop].scores.confusion.tolist() == alone.scores.confusion.tolist()


def test_a_mistake_is_weighed_against_its_label(experiment):
    outcome = experiment.outcome("nb")
    for place in np.flatnonzero(outcome.wrong)[:10]:
        reasons = explain_scored(experiment, "nb", "validation", int(outcome.rows[place]))
        assert (reasons.winner, reasons.rival) == (outcome.said.numbers[place], outcome.truth.numbers[place])


@pytest.mark.parametrize("votes", ["plain", "steep"])
def test_the_neighbours_votes_are_those_that_decided(experiment, votes):
    changed = experiment.changed(votes=votes, k=7)
    outcome = changed.outcome("knn")
    for row, scores in zip(outcome.rows[:10].tolist(), outcome.class_scores, strict=False):
        voters = explain_scored(changed, "knn", "validation", row)
        assert np.bincount([n.label for n in voters], [n.vote for n in voters], 6) == pytest.approx(
            scores, abs=1e-6
        )
        followed = follow(changed, "knn", "validation", row)
        assert [n.text for n in followed.reasons[6]] == [n.text for n in voters]
        assert followed.class_scores[6] == pytest.approx(scores)


@pytest.mark.parametrize("seed", range(4))
def test_random_labels_are_called_guessing_and_real_ones_are_not(experiment, news, seed):
    noise = replace(news, labels=tuple(Random(seed).sample(news.labels, len(news))))
    assert run_evaluation(Experiment(noise), "validation", ("nb", "knn")).verdict.guessing == ("nb", "knn")
    assert run_evaluation(experiment).verdict.guessing == ()


def test_of_many_classes_the_confused_ones_are_drawn_and_reported():
    random = Random(0)
    topics = {n: "twin" if n >= 38 else f"topic{'x' * n}" for n in range(40)}
    texts = tuple(
        f"{topics[n % 40]} {' '.join(f'w{random.random():.3f}'.replace('.', '') for _ in range(3))}"
        for n in range(400)
    )
    many = Experiment(Corpus("", texts, tuple(str(n % 40) for n in range(400)), texts)).changed(
        features="words"
    )
    drawn = drawn_classes(sweep(many, "nb", "validation").results[:1])
    assert (drawn[:2], len(drawn)) == ([38, 39], DRAWN_OF_MANY)
    report = rendered(comparison_report(many, "command"), "html").decode()
    assert "Taken for" in report
    assert '<table class="matrix' not in report


@pytest.mark.parametrize("tf", ["sublinear", "raw", "textbook"])
def test_a_terms_arithmetic_ends_at_its_bar(experiment, news, tf):
    changed, scope = experiment.changed(tf=tf, min_df=2), news.labels[0]
    [top] = terms_of(changed, scope, 1)
    found = arithmetic(changed, scope, top.term)
    n, df = found.corpus, found.frequency
    assert found.idf == pytest.approx(np.log(n / df) if tf == "textbook" else np.log((1 + n) / (1 + df)) + 1)
    assert found.weights.sum() / found.in_scope == pytest.approx(top.weight)
    if tf == "textbook":
        assert found.products == pytest.approx(found.weights)
    else:
        assert found.tf == pytest.approx(found.counts if tf == "raw" else 1 + np.log(found.counts))


def test_judgements_and_negations_are_listed_and_the_rest_can_be_shown(experiment):
    assert list(filter(is_listed, ["一般", "不", "的", "12"])) == ["一般", "不"]
    assert "的" in [term.term for term in terms_of(experiment, None, 5, every=True) if not term.listed]


def test_lists_do_what_their_writer_meant():
    assert parse_dictionary(["iPhone 15", "云计算 15"], []) == (
        DictionaryEntry("iPhone 15"),
        DictionaryEntry("云计算", 15),
    )
    assert stop_list(["的,了，吧、啊"], False, Cleaning()) >= set("的了吧啊")
