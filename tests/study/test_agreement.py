import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import textcls


def test_krippendorffs_worked_example_with_missing_values():
    """Example C of "Computing Krippendorff's Alpha-Reliability" (2011): 0.743."""
    rows = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    table = pd.DataFrame({name: [None if c == "." else int(c) for c in row] for name, row in rows.items()})
    found = textcls.agreement(table, list(rows)).to_dict()
    assert (round(found["krippendorff_alpha"], 3), found["items"], found["cohen_kappa"]) == (0.743, 11, None)
    assert [one["row"] for one in found["disagreements"]] == [1, 5, 7]


def test_krippendorffs_binary_example():
    """Example A of the same paper: 0.095."""
    found = textcls.agreement({"m": list("0100000010"), "o": list("1110010000")}, ["m", "o"]).to_dict()
    assert (round(found["krippendorff_alpha"], 3), found["percent"]) == (0.095, pytest.approx(0.6))


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), max_size=30))
def test_kappa_is_scikit_learns(pairs):
    first, second = zip(*pairs, ("a", "a"), ("b", "c"), strict=True)
    found = textcls.agreement({"甲": first, "乙": second}, ["甲", "乙"]).to_dict()
    assert found["cohen_kappa"] == pytest.approx(cohen_kappa_score(first, second))
    of_a = cohen_kappa_score(*([code == "a" for code in codes] for codes in (first, second)))
    assert found["per_class"]["a"]["cohen_kappa"] == pytest.approx(of_a)
    low, high = found["intervals"]["cohen_kappa"]
    assert low <= found["cohen_kappa"] <= high


def test_a_code_is_the_same_as_a_number_and_as_text():
    table = pd.DataFrame({"a": [1.0, 2.0, None], "b": ["1", " 2", "2"]})
    assert textcls.agreement(table, ["a", "b"]).to_dict()["percent"] == 1


@pytest.mark.parametrize(("coders", "words"), [(["a"], "two or more"), (["a", "c"], "There are: a, b")])
def test_bad_coders_are_refused(coders, words):
    with pytest.raises(textcls.InputError, match=words):
        textcls.agreement({"a": "xy", "b": "xy"}, coders)


def test_several_labels_in_a_cell_are_a_set():
    found = textcls.agreement(
        {"a": ["慢|凉", "慢", "凉", "慢"], "b": ["凉|慢", "慢", "凉", "慢|凉"]}, ["a", "b"]
    )
    assert found.disagreements.tolist() == [3]
    assert set(found.undisputed[0]) == {"慢", "凉"}
    assert found.per_class["慢"]["cohen_kappa"].value == 1
