"""Which spellings are one class."""

from textcls.corpus.label_sets import respelled
from textcls.corpus.labels import unified_labels


def test_labels_typed_in_full_width_join_their_class():
    assert unified_labels(["1", "1", "１", "１．０", "①"]) == ("1", "1", "1", "1", "①")
    assert set(unified_labels(["其他（APP）", "其他（APP）", "其他(ａｐｐ)"])) == {"其他（APP）"}


def test_a_model_that_has_both_widths_as_classes_keeps_them_apart():
    assert respelled(["1", "１", "２"], ("1", "１", "2"), several=False) == ("1", "１", "2")
