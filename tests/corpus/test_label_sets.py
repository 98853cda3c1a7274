"""Several labels: how they are read, edited and written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcls
from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.edits import Edit, replay
from textcls.corpus.label_sets import Unclear, read_labels
from textcls.corpus.labels import label_set
from textcls.errors import ChoiceNeeded
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus
from textcls.project.experiments import open_experiment
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus
from textcls.reading.read import read_files

INDUSTRY = "水利、环境与公共设施"


def read(text, **options):
    return read_files([File("made.csv", text.encode())], ReadOptions(**options))


@pytest.mark.parametrize("mark", [*"|,，、;；#┋", " | ", ", "])
def test_any_mark_joins(mark):
    assert read_labels(["慢", f"凉{mark}慢", "凉", "", "[]"], None) == (
        ("慢",),
        ("凉", "慢"),
        ("凉",),
        None,
        (),
    )


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (
            ['["a", "b"]', "['a']", "('b', 'a')", "['a' 'b']", "[]"],
            [("a", "b"), ("a",), ("a", "b"), ("a", "b"), ()],
        ),
        (["[1, 0, 1]", "[0 0 0]", "[0.0, 1.0, 0.0]"], [("0", "2"), (), ("1",)]),
        (["[0, 1]", "[2]", "[10, 2]"], [("0", "1"), ("2",), ("2", "10")]),
        (["C#", "C", "C#|Java", "Java", "F#|C|"], [("C#",), ("C",), ("C#", "Java"), ("Java",), ("C", "F#")]),
        ([INDUSTRY, f"{INDUSTRY}、教育", "教育"], [(INDUSTRY,), ("教育", INDUSTRY), ("教育",)]),
        (["a,b", "b、c", "a；c"], [("a", "b"), ("b", "c"), ("a", "c")]),
        (["Slow", "slow|cold", "Slow", "cold"], [("Slow",), ("Slow", "cold"), ("Slow",), ("cold",)]),
        (["售后/退款", INDUSTRY, "C#", "C", "农、林、牧、渔业"], None),
        (['["a"]', '["b"]', "[]"], ["a", "b", None]),
        (["[1, 0, 0]", "[0, 0, 1]"], ["0", "2"]),
    ],
)
def test_cells_are_read_as_meant(cells, labels):
    assert list(read_labels(cells, None)) == (labels or cells)


def test_a_doubt_is_asked_about():
    with pytest.raises(Unclear):
        read_labels(["教育", "教育、文化", "体育"], None)
    content = "text,label\n今天开学,教育\n博物馆开课,教育、文化\n球赛开场,体育\n"
    with pytest.raises(ChoiceNeeded, match="教育、文化"):
        read(content)
    assert read(content, multilabel=True).labels[1] == ("教育", "文化")
    assert read(content, multilabel=False).labels[1] == "教育、文化"


def test_zeros_mean_none_and_empty_cells_mean_unlabelled():
    assert read("内容,慢,凉\n送得太慢了,1,0\n非常满意,0,0\n还没有看,,\n又慢又凉,1,1\n").labels == (
        ("慢",),
        (),
        None,
        ("凉", "慢"),
    )
    assert not read("内容,慢,凉\n送得太慢了,1,0\n菜都凉了,0,1\n").multilabel


def test_facts_that_come_as_0_and_1_are_no_labels():
    rows = "".join(f"第{n}条评论的内容,{n % 2},{n // 2 % 2},{'好差'[n % 3 > 0]}\n" for n in range(12))
    assert set(read("内容,置顶,精华,类别\n" + rows).labels) == {"好", "差"}
    with pytest.raises(ChoiceNeeded):
        read("内容,是否追评,有图,其他\n" + rows)


def test_fasttext_has_several():
    lines = b"__label__a __label__b one text\n__label__c another text\n"
    assert read_files([File("train.txt", lines)]).labels == (("a", "b"), ("c",))


NAMES = st.sampled_from(["慢", "a|b", "C#", INDUSTRY, "x, y", "is_spam", "1", "text", "=1+1", "类别"])


@given(
    st.lists(st.none() | st.sets(NAMES, max_size=3).map(label_set), min_size=3, max_size=8),
    st.booleans(),
    st.sampled_from(["csv", "xlsx"]),
)
def test_an_export_reads_back_the_same(corpus_of, labels, ticked, kind):
    labels = [("凉", "慢"), *labels]
    experiment = Experiment(corpus_of([f"这是第{row}条不一样的评论" for row in range(len(labels))], labels))
    content = corrected_corpus(experiment, ticked).content(kind)
    assert list(read_files([File(f"out.{kind}", content)]).labels) == labels


def test_classes_are_renamed_and_left_out_within_sets(corpus_of):
    corpus = corpus_of("xyz", [("a", "b"), ("b",), None])
    assert replay(corpus, [Edit("rename", "b", "a")]).labels == (("a",), ("a",), None)
    assert replay(corpus, [Edit("leave_out", "b")]).labels == (("a",), (), None)


def test_a_project_changes_to_several_labels_and_back():
    project = store_corpus(
        ProjectStore("owner"), Upload((File("a.csv", "text,label\n送得太慢,慢\n菜都凉了,凉\n".encode()),))
    )
    steps = [project.record([edit]) for edit in (Edit("several", ""), Edit("label", 0, ("凉", "慢")))]
    assert open_experiment(project).labelling.labels == (("凉", "慢"), ("凉",))
    for step in reversed(steps):
        project.undo(step)
    assert open_experiment(project).labelling.labels == ("慢", "凉")


def test_the_real_corpora_read_with_no_option(corpora):
    for name, classes in ("duee/test.csv", 65), ("goemotions/test.tsv", 28):
        corpus = textcls.read_corpus(corpora / name)
        assert corpus.multilabel
        assert len(Experiment(corpus).plan.classes) == classes
