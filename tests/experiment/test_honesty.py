"""No way of leaking the answers into a score."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcls
from textcls.analysis.comparison import learning
from textcls.corpus.edits import Edit
from textcls.corpus.sketches import essences
from textcls.evaluation.validation import unflattered
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus


@pytest.fixture(scope="module")
def noise(news):
    return news.texts, Random(0).choices("abc", k=len(news))


def assert_chance(evaluation):
    for result in (*evaluation.models.values(), *evaluation.validation.values()):
        assert result.accuracy < 0.45


def test_random_labels_score_at_chance(noise, corpus_of):
    assert_chance(textcls.evaluate(corpus_of(*noise)))


def test_also_when_each_text_occurs_three_times(noise, corpus_of):
    texts, labels = noise
    copies = [*texts, *(f" {text}!" for text in texts), *(text.replace("，", " ") for text in texts)]
    assert_chance(textcls.evaluate(corpus_of(copies, labels * 3)))


def test_also_when_the_copies_differ_in_links_or_markup(noise, corpus_of):
    texts, labels = noise
    copies = [
        *texts,
        *(f"{t} http://t.cn/A{n}" for n, t in enumerate(texts)),
        *(f"<p>{t}&nbsp;</p>" for t in texts),
    ]
    assert_chance(textcls.evaluate(corpus_of(copies, labels * 3)))


def test_a_few_authors_of_mixed_classes_still_give_a_test_set(news, corpus_of):
    corpus = corpus_of(news.texts, news.labels, author=[row % 10 for row in range(len(news))])
    assert len(Experiment(corpus).changed(group="author").plan.test) == 96


def test_emoji_make_two_texts_that_still_stay_on_one_side(corpus_of):
    experiment = Experiment(corpus_of(["服务真好😀", "服务真好😡"], "ab"))
    assert "conflicting_labels" not in {finding.code for finding in experiment.findings}
    assert len(set(experiment.plan.split.groups)) == 1


def test_also_when_the_test_corpus_was_drawn_from_training(noise, corpus_of):
    texts, labels = noise
    whole, part = corpus_of(texts, labels), corpus_of(texts[:150], labels[:150])
    evaluation = textcls.evaluate(whole, part)
    assert_chance(evaluation)
    assert evaluation.train == len(texts) - 150
    classic = textcls.evaluate(whole, part, "classic")
    assert classic.models["nb"].accuracy > 0.9
    assert "flatters" in " ".join(map(str, classic.method))


def test_the_test_set_reaches_neither_vocabulary_nor_tuning(news, tickets, corpus_of):
    relabelled = corpus_of(tickets.texts, Random(0).choices(news.labels, k=len(tickets)))
    first, second = (
        textcls.evaluate(news, test, models=["nb", "knn"])
        for test in (relabelled, corpus_of(["好"], ["体育"]))
    )
    assert first.to_dict()["validation"] == second.to_dict()["validation"]


def test_the_order_of_rows_changes_nothing(tickets, corpus_of):
    backwards = corpus_of(tickets.texts[::-1], tickets.labels[::-1])
    assert textcls.evaluate(backwards).to_dict()["models"] == textcls.evaluate(tickets).to_dict()["models"]


@given(st.integers(0, 1000))
def test_duplicates_and_sources_stay_on_one_side(corpus_of, seed):
    random = Random(seed)
    texts = [f"Text {random.randrange(400)}{random.choice('.! ')}" for _ in range(300)]
    authors = [random.randrange(600) for _ in texts]
    plan = (
        Experiment(corpus_of(texts, random.choices("ab", k=300), author=authors))
        .changed(seed=seed, group="author")
        .plan
    )
    for learned, scored in [(plan.train, plan.test), *plan.rounds(plan.train)]:
        assert len(scored)
        for values in (essences(texts), authors):
            assert not {values[row] for row in learned} & {values[row] for row in scored}


def test_a_fifth_of_each_class_is_held_out_and_edits_move_no_row(news):
    experiment = Experiment(news)
    assert np.bincount(experiment.plan.targets.numbers[experiment.plan.test]).tolist() == [16] * 6
    edited = replace(experiment, edits=tuple(Edit("label", row, "新类") for row in range(50)))
    assert set(edited.plan.test) == set(experiment.plan.test)


def test_an_export_read_back_keeps_its_sides(tickets, tmp_path):
    experiment = Experiment(tickets).changed(seed=7)
    (tmp_path / "export.xlsx").write_bytes(corrected_corpus(experiment).content("xlsx"))
    again = Experiment(textcls.read_corpus(tmp_path / "export.xlsx"))
    assert set(again.plan.test) == set(experiment.plan.test)


def test_rows_that_a_model_picked_train_and_are_not_scored(tickets):
    picked = [row for row, label in enumerate(tickets.labels) if label is None]
    experiment = Experiment(tickets, edits=tuple(Edit("pick", row, "物流") for row in picked))
    assert set(picked) <= set(experiment.plan.train)
    assert not set(picked) & set(experiment.outcome("nb").rows)


def test_a_small_corpus_is_cross_validated_and_names_no_winner(news, corpus_of):
    evaluation = textcls.evaluate(corpus_of(news.texts[:30], ["独苗", *news.labels[1:30]]))
    assert (evaluation.scored_on, evaluation.test, evaluation.best, evaluation.verdict) == (
        "validation",
        0,
        None,
        None,
    )
    assert evaluation.models["nb"].params.alpha == 0.1
    assert evaluation.to_dict()["models"]["knn"]["per_class"]["独苗"]["support"] == 0


@pytest.mark.parametrize(
    ("texts", "labels", "words"),
    [
        (["好", "差"], None, "No text has a label"),
        (["好", "差"], "aa", "second class"),
        (["好", "差"], "ab", "Nothing can be scored"),
        (["!", "?", "...", "--"], "aabb", "No words are left"),
    ],
)
def test_says_why_nothing_can_be_scored(corpus_of, texts, labels, words):
    with pytest.raises(textcls.InputError, match=words):
        textcls.evaluate(corpus_of(texts, labels), features="words")


def test_more_labels_help_a_real_task_and_not_noise(news, noise, corpus_of):
    real, random = (learning(Experiment(corpus)) for corpus in (news, corpus_of(*noise)))
    assert "probably help:" in str(real.message)
    assert max(max(curve) for curve in random.macro_f1.values()) < 0.45


def test_best_is_the_best_on_validation(tickets):
    evaluation = textcls.evaluate(tickets, k=1)
    scores = {name: result.macro_f1 for name, result in evaluation.validation.items()}
    assert scores[evaluation.best] == max(scores.values()) > min(scores.values())


def test_unlabelled_test_rows_shape_no_vocabulary(tickets):
    saving = Experiment(tickets, for_saving=True)
    held_out = [row for row in saving.plan.unlabelled.tolist() if saving.plan.split.held_out[row]]
    without = replace(saving, edits=tuple(Edit("remove", row) for row in held_out))
    assert held_out
    assert len({experiment.folds("test").each[0].vectorizer.width for experiment in (saving, without)}) == 1


def test_labels_changed_to_agree_with_a_model_lend_no_row_a_better_margin(news, corpus_of):
    labels = [label if row % 5 else news.labels[row - 7] for row, label in enumerate(news.labels)]
    mended = tuple(Edit("label", row, news.labels[row]) for row in range(0, len(news), 5))
    saving = Experiment(corpus_of(news.texts, labels), edits=mended, for_saving=True)
    outcome = saving.outcome("nb")
    margins = replace(outcome, class_scores=unflattered(saving.dataset, outcome)).margins
    assert (margins <= outcome.margins).all()
    assert (margins < outcome.margins).mean() > 0.3
