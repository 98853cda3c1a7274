from dataclasses import replace
from random import Random

import pytest

from textcls.analysis.new_words import suggest_stopwords, suggest_words
from textcls.analysis.suspects import audit, list_suspects
from textcls.analysis.terms import class_terms, concordance, telling_terms
from textcls.corpus.class_names import naming_edits
from textcls.corpus.edits import Edit
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus, label_changes


@pytest.fixture(scope="module")
def planted(news):
    random, labels = Random(0), list(news.labels)
    rows = set(random.sample(range(len(news)), 30))
    for row in sorted(rows):
        labels[row] = random.choice(sorted(set(news.labels) - {labels[row]}))
    return Experiment(replace(news, labels=tuple(labels))), rows


def test_audit_finds_planted_labels_and_marks_test_rows(news, planted):
    experiment, rows = planted
    found = [suspect for suspect in audit(experiment, 30) if suspect.row in rows]
    assert len(found) >= 20
    assert sum(suspect.suggested == news.labels[suspect.row] for suspect in found) >= 0.8 * len(found)
    assert {s.row for s in audit(experiment, 10_000) if s.test} == set(experiment.plan.test)


def test_the_review_lists_no_test_row_and_raises_no_decided_row_again(planted):
    experiment, _ = planted
    listed = list_suspects(experiment)
    first = listed.suspects[0]
    assert not {suspect.row for suspect in listed.suspects} & set(experiment.plan.test)
    assert listed.explain(first).margin > 0
    kept = replace(experiment, edits=(Edit("keep", first.row),))
    assert listed.serves(kept)
    assert first not in list_suspects(kept).open(kept)
    assert not listed.serves(replace(experiment, edits=(Edit("rename", "体育", "运动"),)))


def test_suggests_a_word_that_is_cut_apart_until_it_is_added(news, corpus_of):
    texts = [
        f"{text[:6]}鸿蒙座舱{text[6:]}" if row % 20 == 0 else text for row, text in enumerate(news.texts)
    ]
    experiment = Experiment(corpus_of(texts, news.labels))
    assert suggest_words(experiment)[0].word == "鸿蒙座舱"
    assert "鸿蒙座舱" not in {s.word for s in suggest_words(experiment.changed(dictionary=["鸿蒙座舱"]))}


def test_suggests_only_idle_stop_words(news):
    words = {suggestion.word for suggestion in suggest_stopwords(Experiment(news))}
    assert "的" in words
    assert not words & {"不", "游客", "学生"}


def test_terms_mark_their_classes(news):
    experiment = Experiment(news)
    assert class_terms(experiment, 1)["旅游"][0].term == "游客"
    ours, theirs = telling_terms(experiment, "教育", "健康", 3)
    assert "学生" in {term.term for term in ours}
    assert "患者" in {term.term for term in theirs}
    found = concordance(experiment, "游客")
    assert found.documents == sum("游客" in experiment.tokens.of(row) for row in range(len(news)))
    assert {place.term for place in found.places} == {"游客"}


def test_the_corrected_corpus_keeps_its_columns(tickets):
    experiment = Experiment(tickets, edits=(Edit("label", 1, "退款"), Edit("remove", 0)))
    export = corrected_corpus(experiment)
    assert export.header == ("编号", "渠道", "日期", "门店", "内容", "类别", "split")
    kept = [tickets.columns[name][1] for name in export.header[:5]]
    assert next(iter(export.rows))[:6] == (*kept, "退款")
    assert [row[2:] for row in label_changes(experiment).rows] == [
        ("质量", None, True),
        (None, "退款", False),
    ]


@pytest.mark.parametrize(
    ("labels", "lines"), [("01", ["差", "好"]), ("12", ["差", "好"]), ("np", ["p\t好", "n\t差"])]
)
def test_a_list_of_names_applies(labels, lines):
    assert naming_edits(labels, lines) == (Edit("rename", labels[0], "差"), Edit("rename", labels[1], "好"))


def test_names_that_are_other_classes_labels_merge_nothing(corpus_of):
    edits = naming_edits("012", ["1", "2", "0"])
    assert Experiment(corpus_of("abc", "012"), edits=edits).labelling.labels == ("1", "2", "0")


def test_a_list_of_names_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="does not fit"):
        naming_edits("025", ["差", "好"])
