"""Rows keep their sides. The fixture was written by the release of format 1, with its test rows beside it."""

import json
import shutil
from pathlib import Path

import pytest

from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.experiment.method import describe_method
from textcls.export.command import project_command
from textcls.paths import SAMPLES
from textcls.project.experiments import open_experiment, with_stored_sides
from textcls.project.history import past_runs
from textcls.project.launch import Request
from textcls.project.uploads import Upload, store_corpus

OLD = Path(__file__).with_name("version-1-copies.textcls")
THEN = json.loads(OLD.with_suffix(".json").read_text())


def held_out(project):
    return sorted(with_stored_sides(project, open_experiment(project)).plan.test.tolist())


@pytest.fixture
def old(store):
    return store.import_file(File("old", OLD))


def test_format_1_opens_whole(old):
    experiment = open_experiment(old)
    assert held_out(old) == THEN["test"]
    assert len(experiment.edits) == 7
    assert (experiment.settings.values["k"], experiment.settings.stopwords) == (7, ("的",))
    assert [trial.settings.seed for trial in past_runs(old)] == [0, 3]
    assert project_command(old, experiment)[1] == "project.textcls"


def test_near_copies_of_its_test_rows_leave_training_and_are_counted(old):
    plan = (experiment := open_experiment(old)).plan
    bare = [text.removeprefix("转发：") for text in experiment.own.texts]
    assert not {bare[row] for row in plan.train} & {bare[row] for row in plan.test}
    assert 0 < plan.overlap == THEN["train"] - len(plan.train)
    assert f"({plan.overlap}) are left out" in " ".join(map(str, describe_method(experiment)))


def test_its_first_change_upgrades_it_and_a_seed_deals_again(old, store):
    old.record([Edit("keep", 0)])
    assert int.from_bytes(old.path.read_bytes()[60:64]) == 2
    assert held_out(store.import_file(File("again", old.export()))) == THEN["test"]
    old.set_settings({"seed": 4})
    assert held_out(old) != THEN["test"]
    old.set_settings({"seed": 3})
    assert held_out(old) == THEN["test"]


def test_a_project_on_the_command_line_is_never_rewritten(tmp_path, store):
    request = Request((shutil.copy(OLD, tmp_path),))
    assert sorted(request.experiment().plan.test.tolist()) == THEN["test"]
    assert held_out(request.project_on(store)) == THEN["test"]
    assert Path(request.paths[0]).read_bytes() == OLD.read_bytes()


def test_stored_sides_outlast_another_way_of_dealing(store, monkeypatch):
    project = store_corpus(store, Upload((File("news.csv", SAMPLES / "news.csv"),)))
    first = held_out(project)
    monkeypatch.setattr("textcls.corpus.train_test_split.TEST_SHARE", 0.5)
    assert held_out(project) == first
