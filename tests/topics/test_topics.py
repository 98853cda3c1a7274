"""Topics: what they find, that they are the same every time, and what users make of them."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

import textcls
from textcls.experiment.experiment import Experiment
from textcls.features import unlabelled
from textcls.topics.layout import lay_out
from textcls.topics.sorting import Revision, Sorting, splitting
from textcls.topics.topics import described, sort_rows, space_behind, space_of


@pytest.fixture(scope="module")
def raw(news, corpus_of):
    return Experiment(corpus_of(news.texts))


def test_they_find_the_classes_with_no_label_and_no_setting(raw, news):
    found = textcls.find_topics(raw.own)
    assert normalized_mutual_info_score(news.labels, found.assignments) > 0.25
    assert [topic.size for topic in found.topics] == np.bincount(found.assignments).tolist()
    assert len({topic.name for topic in found.topics}) == len(found.topics)
    for topic in found.topics:
        assert {found.assignments[news.texts.index(text)] for text in topic.examples} == {topic.id}


def test_neither_labels_nor_the_order_of_the_rows_change_them(raw, news, corpus_of, tiny):
    shuffled = corpus_of(
        *zip(*Random(0).sample(list(zip(news.texts, news.labels, strict=True)), len(news)), strict=True)
    )
    first, second = (
        dict(zip(c.texts, textcls.find_topics(c, 6, encoder=tiny).assignments, strict=True))
        for c in (raw.own, shuffled)
    )
    assert first == second


def test_rows_beyond_the_sample_get_a_topic_and_copies_share_one(news, corpus_of, monkeypatch):
    monkeypatch.setattr(unlabelled, "_MOST_ROWS", 300)
    found = textcls.find_topics(corpus_of([*news.texts, *news.texts, "！！"]), 6).assignments
    assert found[: len(news)] == found[len(news) : -1]
    assert set(found) == set(range(6))


def test_one_class_can_be_sorted(news):
    found = textcls.find_topics(news, 3, within="体育")
    assert [topic is not None for topic in found.assignments] == [label == "体育" for label in news.labels]


@pytest.mark.parametrize(
    ("texts", "count", "said"), [(["好吃"] * 50, None, "different texts"), (None, 1, "from 2 to 100")]
)
def test_what_cannot_be_sorted_is_refused(news, corpus_of, texts, count, said):
    with pytest.raises(textcls.InputError, match=said):
        textcls.find_topics(corpus_of(texts or news.texts), count)


def test_topics_are_renamed_merged_split_and_discarded(raw):
    sorting = sort_rows(raw, raw.rows, 4)
    sizes = [topic.size for topic in described(raw, sorting).topics]
    revisions = (
        Revision("rename", 0, "新"),
        Revision("merge", 1, 0),
        Revision("discard", 2),
        splitting(space_behind(raw, sorting), 3, described(raw, sorting).topics[3].rows),
    )
    found = described(raw, replace(sorting, revisions=revisions))
    now = {topic.id: topic.size for topic in found.topics}
    assert (found.topics[0].name, now[0]) == ("新", sizes[0] + sizes[1])
    assert (found.assignments.count(None), now[3] + now[4]) == (sizes[2], sizes[3])
    later = described(raw.changed(features="chars"), replace(sorting, revisions=revisions))
    assert {topic.id: topic.size for topic in later.topics} == now


def test_rows_that_joined_later_have_no_topic():
    assert Sorting.of(2, np.arange(2), np.ones(2)).topics(3).tolist() == [1, 1, -1]


def test_a_strangers_sorting_is_checked():
    for packed in "", "!!", Sorting.of(9, np.arange(9), np.zeros(9)).packed:
        with pytest.raises(ValueError, match=r"another corpus|not packed"):
            Sorting(packed).topics(5)


def test_neighbours_lie_close_on_the_map(raw):
    space = space_of(raw, raw.rows)
    places, (first, second) = lay_out(space), space.graph.nonzero()
    near, far = (
        np.median(np.linalg.norm(places[first] - places[other], axis=1)) for other in (second, second[::-1])
    )
    assert near < far / 2


def test_texts_that_differ_only_in_a_word_of_their_own_form_one_topic(corpus_of):
    texts = [f"apple pear {first}{second}{first}" for first in "bcdfghjk" for second in "aeiou"]
    assert [topic.size for topic in textcls.find_topics(corpus_of(texts), features="words").topics] == [40]
