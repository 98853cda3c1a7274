from dataclasses import replace
from datetime import UTC

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from textcls.corpus.corpus import Corpus, File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.errors import InputError
from textcls.project import project as projects
from textcls.project import stored_corpus
from textcls.project.stored_corpus import StoredCorpus

TEXT = st.text(st.characters(exclude_categories=()))  # lone surrogates too
CELLS = st.one_of(
    *[TEXT, st.none(), st.booleans(), st.integers(), st.floats(), st.dates(), st.times(), st.timedeltas()],
    st.datetimes(timezones=st.sampled_from([None, UTC])).map(lambda moment: moment.replace(fold=0)),
)


def test_an_upload_comes_back_whole(store, upload, monkeypatch):
    monkeypatch.setattr(stored_corpus, "_PART", 7)
    project = store.open(store.create(upload).id)
    assert vars(project.corpus()) == vars(upload.corpus)
    assert (project.files(), project.options()) == (upload.files, upload.options)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXT, st.lists(st.tuples(TEXT, st.none() | TEXT, CELLS), min_size=1, max_size=8))
def test_any_cell_keeps_its_value_and_type(store, name, rows):
    texts, labels, cells = zip(*rows, strict=True)
    corpus = Corpus(name, texts, labels, texts, {name: cells})
    read = store.create(StoredCorpus((), ReadOptions(), corpus)).corpus()
    assert (read.name, read.texts, read.labels) == (name, texts, labels)
    assert [(type(c), str(c)) for c in read.columns[name]] == [(type(c), str(c)) for c in cells]


def test_a_file_on_disk_is_copied_in(store, upload, tmp_path):
    source = tmp_path / "a.csv"
    source.write_bytes(b"a,b")
    project = store.create(replace(upload, files=(File("a.csv", source),)))
    source.unlink()
    assert project.files() == (File("a.csv", b"a,b"),)


def test_the_test_corpus_can_be_set_replaced_and_removed(project, upload):
    project.set_test(upload)
    first = project.state().test_id
    project.set_test(replace(upload, corpus=replace(upload.corpus, name="机密")))
    assert project.state().test_id not in (None, first)
    assert project.test().name == "机密"
    project.set_test(None)
    assert (project.state().test_id, project.test()) == (None, None)
    assert "机密".encode() not in project.export()


def test_undo_takes_back_exactly_one_step_and_its_id_is_never_reused(project):
    edits = [(Edit("label", 0, "好"), Edit("remove", 1)), (Edit("rename", "1", "一"),), (Edit("keep", 2),)]
    first, second, third = map(project.record, edits)
    project.undo(second)
    project.undo(third)
    fourth = project.record([Edit("add", "dictionary", "外卖")])
    project.undo(third)
    assert [(step.id, step.edits) for step in project.state().steps] == [
        (first, edits[0]),
        (fourth, (Edit("add", "dictionary", "外卖"),)),
    ]


@pytest.mark.parametrize("edit", [Edit("remove", 3), Edit("keep", -1), Edit("add", "other", "a")])
def test_a_step_with_an_impossible_edit_is_refused_whole(project, edit):
    with pytest.raises(InputError, match="does not fit"):
        project.record([Edit("keep", 0), edit])
    assert project.state().steps == ()


def test_settings_change_by_key(project):
    project.set_settings({"k": 3, "cleaning": {"html": True}})
    project.set_settings({"k": None})
    assert project.state().settings == {"k": None, "cleaning": {"html": True}}


def test_rename(project):
    project.rename(" 外卖 ")
    with pytest.raises(InputError, match="name"):
        project.rename(" ")
    assert project.state().name == "外卖"


def test_runs_skip_repeats_and_keep_the_newest(project, monkeypatch):
    monkeypatch.setattr(projects, "RUNS_KEPT", 3)
    for k in (1, 2, 3, 2):
        project.add_run({"k": k, "models": ["nb"]})
        project.add_run({"models": ("nb",), "k": k})
    assert [run.values["k"] for run in project.runs()] == [2, 3, 2]


def test_a_change_of_the_test_corpus_can_be_undone_and_leaves_no_trace_in_an_export(project, upload, store):
    project.set_test(replace(upload, corpus=replace(upload.corpus, name="机密")))
    seen = project.state().test_id
    for _ in range(2):
        project.set_test(None, undoable=True, replacing=seen)
    assert "机密".encode() not in project.export()
    assert store.import_file(File("copy", project.export())).state().steps == ()
    [step] = project.state().steps
    project.undo(step.id)
    assert project.test().name == "机密"
    project.set_test(upload, undoable=True)
    with pytest.raises(InputError, match="Another tab"):
        project.set_test(None, undoable=True, replacing=seen)
