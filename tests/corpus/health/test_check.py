import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcls.corpus.copies import find_copies
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit, entries, replay
from textcls.corpus.health.check import check_health

CHARACTERS = bytes(b for lead in range(0xB0, 0xD7) for trail in range(0xA1, 0xFF) for b in (lead, trail))
CLASSES = ("体育", "财经", "科技")
SENTENCE = "今天的比赛非常精彩，主队在最后一分钟进球，观众都站起来鼓掌"


def prose(seed, length=30):
    return "".join(random.Random(seed).choices(CHARACTERS.decode("gb2312"), k=length))


def healthy(count=90, length=30):
    return [(prose(row, length), CLASSES[row % 3]) for row in range(count)]


def findings(train, test=(), edits=(), sides=None):
    rows = [*train, *test]
    texts, labels = tuple(text for text, _ in rows), tuple(label for _, label in rows)
    corpus = Corpus("sample", texts, labels, ("",) * len(rows), sides=sides)
    found = check_health(
        corpus, replay(corpus, edits), find_copies(texts), len(train), entries(edits, "phrases")
    )
    assert all(str(finding.message) for finding in found)
    return {finding.code: finding for finding in found}


def only(code, train, test=()):
    """The corpus's one finding, which its remedy must cure."""
    found = findings(train, test)
    assert list(found) == [code]
    if remedy := found[code].remedy:
        assert str(remedy.title)
        assert findings(train, test, remedy.edits) == {}
    return found[code]


@pytest.mark.parametrize("rows", [healthy(), [(text, None) for text, _ in healthy()], []])
def test_a_healthy_corpus_has_no_findings(rows):
    assert findings(rows) == {}


def test_duplicates_ignore_spacing_and_punctuation_and_the_first_is_kept():
    finding = only("duplicates", [*healthy(), (f" {prose(0)}！", "体育"), (prose(0), "体育")])
    assert finding.remedy.edits == (Edit("remove", 90), Edit("remove", 91))


def test_one_duplicate_in_a_thousand_rows_is_found():
    assert findings([*healthy(999), (prose(0), "体育")]).keys() == {"duplicates"}


@pytest.mark.parametrize("length", [40, 3000])
@pytest.mark.parametrize("change", ["转载：{}".format, "{}（图）".format, lambda t: f"{t[:9]}某{t[10:]}"])
def test_near_duplicates(length, change):
    rows = healthy(length=length)
    assert only("near_duplicates", [*rows, (change(rows[0][0]), "体育")]).rows == (90,)


def test_of_a_test_text_and_its_near_copy_the_training_row_goes():
    assert only("near_duplicates", healthy(), [(prose(3) + "图", "体育")]).rows == (3,)


def test_alike_texts_with_different_labels_are_what_a_model_learns_from():
    assert findings([*healthy(), ("不" + prose(0), "财经")]) == {}


def test_a_long_shared_header_makes_no_near_duplicates():
    assert findings([(prose("header", 500) + text, label) for text, label in healthy(length=1500)]) == {}


def test_thousands_of_alike_texts():
    alike = [(f"{SENTENCE}{SENTENCE[::-1]}{number}", CLASSES[number % 3]) for number in range(6000)]
    assert len(findings(alike)["near_duplicates"].rows) > 5900


def test_conflicting_labels_without_a_majority_all_go():
    finding = only("conflicting_labels", [*healthy(), (prose(0), "财经")])
    assert finding.remedy.edits == (Edit("remove", 0), Edit("remove", 90))


def test_a_majority_label_stays():
    finding = findings([*healthy(), (prose(0), "财经"), (prose(0), "财经")])["conflicting_labels"]
    assert (finding.rows, finding.remedy.edits) == ((0, 90, 91), (Edit("remove", 0),))


def test_an_unlabelled_copy_is_no_conflict():
    assert findings([*healthy(), (prose(0), None)]) == {}


def test_overlap_with_a_test_corpus():
    assert only("test_overlap", healthy(), [(prose(4), "财经"), (prose("new"), "体育")]).rows == (4,)


def test_overlap_with_test_rows_of_the_same_file():
    found = findings([*healthy(), (prose(4), "体育")], sides=("train",) * 90 + ("test",))
    assert {code: finding.rows for code, finding in found.items()} == {"test_overlap": (4,)}


def test_a_class_of_the_test_set_only():
    finding = only("test_only_classes", healthy(), [(prose("new"), "旅游")])
    assert finding.remedy.edits == (Edit("leave_out", "旅游"),)


def test_tiny_classes():
    assert only("tiny_classes", [*healthy(), (prose("new"), "旅游")]).rows == (90,)


def test_no_remedy_leaves_fewer_than_two_classes():
    assert only("tiny_classes", healthy(6)).remedy is None


def test_imbalance():
    rows = [(prose(row), "少" if row < 6 else "多") for row in range(66)]
    assert only("imbalance", rows).rows == tuple(range(6))
    assert findings(rows[:-1]) == {}


def test_empty_texts_are_not_also_duplicates_or_conflicts():
    rows = [*healthy(), ("", "体育"), ("", "财经"), (" \u3000\n", None), ("👍", "体育")]
    assert only("empty_texts", rows).rows == (90, 91, 92)


def test_rows_of_a_test_corpus_are_reported_but_never_edited():
    finding = only("empty_texts", healthy(), [("", "体育")])
    assert (finding.rows, finding.remedy) == ((90,), None)


@pytest.mark.parametrize(
    ("saved", "read"),
    [("utf-8", "gbk"), ("utf-8", "cp1252"), ("gbk", "latin-1"), ("gbk", "utf-8"), ("ascii", "ascii")],
)
def test_garbled_texts(saved, read):
    garbled = SENTENCE.encode(saved, "replace").decode(read, "replace")
    assert only("garbled_texts", [*healthy(), (garbled, "体育")]).rows == (90,)


@pytest.mark.parametrize(
    "text",
    [
        "這家餐廳的服務態度很好，環境優雅，價錢也很實惠",
        "佢哋喺度食緊嘢，我唔知點解啲嘢咁貴",
        "関西国際空港の駅で切符を売っている店を探す",
        "Où est passé l'été ? À Noël, déjà, ça gèle.",
        "Það er þægilegt að búa á Íslandi",
        "蒹葭苍苍，白露为霜。所谓伊人，在水一方",
        "什么???",
        "😀😀😀😀😀😀😀😀",
    ],
)
def test_other_writing_is_not_garbled(text):
    assert findings([*healthy(), (text, "体育")]) == {}


@pytest.mark.parametrize(
    "form",
    [
        "【{label}】{text}",
        "{label}：{text}",
        "{label} {text}",
        "新浪{label}讯{text}",
        "{text}{label}",
        "{text} #{label}",
        "类别：{label}\n{text}",
        "From: desk\nNewsgroups: {source}\n\n{text}",
        "{text}（来源：{source}）",
        "{text} - {source}",
        "{text} http://{source}.example.com/1",
    ],
)
def test_leaks_are_found_and_cut(form):
    sources = dict(zip(CLASSES, ["espn", "reuters", "wired"], strict=True))
    rows = [(form.format(text=text, label=label, source=sources[label]), label) for text, label in healthy()]
    finding = only("label_leak", rows)
    assert len(finding.rows) == 90
    assert {(edit.action, edit.target) for edit in finding.remedy.edits} == {("add", "phrases")}


def test_a_leak_in_half_of_one_class():
    rows = [("【本报讯】" * (row % 6 == 0) + text, label) for row, (text, label) in enumerate(healthy())]
    finding = only("label_leak", rows)
    assert finding.rows == tuple(range(0, 90, 6))
    assert finding.remedy.edits == (Edit("add", "phrases", "【本报讯】"),)


def test_topic_words_and_tags_of_every_class_are_no_leak():
    assert findings([(f"【新华社】{text[:9]}{label}{text[9:]}", label) for text, label in healthy()]) == {}


@pytest.mark.parametrize("label", ["体育,财经", "体育；旅游", "体育/科技", "体育 财经", "['体育', '财经']"])
def test_multiple_labels(label):
    assert only("multiple_labels", [*healthy(), (prose("new"), label)]).rows == (90,)


@pytest.mark.parametrize("label", ["Sci/Tech", "体育/足球", "Food, drink"])
def test_a_name_with_a_separator_is_one_label(label):
    assert findings([*healthy(), *((prose(f"new {row}"), label) for row in range(9))]) == {}


ROWS = st.lists(
    st.tuples(
        st.sampled_from(["", "好", SENTENCE, SENTENCE + "啊", "\ud800", "\ufffd" * 9]) | st.text(),
        st.sampled_from([None, "a", "b", "a,b"]),
    ),
    max_size=40,
)


@given(ROWS, ROWS)
def test_every_remedy_cures_its_finding_in_the_users_own_rows(train, test):
    for code, finding in findings(train, test).items():
        if finding.remedy:
            edits = finding.remedy.edits
            assert all(edit.target < len(train) for edit in edits if edit.action == "remove")
            left = findings(train, test, edits).get(code)
            assert left is None or min(left.rows) >= len(train)


def test_real_headlines_raise_only_what_is_plainly_true(corpora):
    train, test = (
        [line.split("\t") for line in (corpora / "thucnews" / name).read_text("utf-8").strip().split("\n")]
        for name in ("train.txt", "test.txt")
    )
    assert findings(train, test).keys() == {
        "test_overlap",
        "conflicting_labels",
        "duplicates",
        "near_duplicates",
    }
