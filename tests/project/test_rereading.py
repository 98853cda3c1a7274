"""Changing a reading option loses no edit."""

import pytest

from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.paths import SAMPLES
from textcls.project.experiments import all_edits
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus, store_test

FILES = (File("tickets.csv", SAMPLES / "tickets.csv"),)
EDITS = (Edit("label", 1, "退款"), Edit("add", "stopwords", "的"))
SHELF = ProjectStore("me")


@pytest.fixture
def edited():
    project = store_corpus(SHELF, Upload(FILES))
    project.record(EDITS)
    return project


def test_edits_come_along_to_the_same_rows(edited):
    again = store_corpus(SHELF, Upload(FILES, ReadOptions(text=("渠道", "内容")), edited))
    assert all_edits(again.state().steps) == EDITS
    assert [summary.id for summary in SHELF.projects()] == [again.id]


def test_other_labels_leave_the_edits_behind_and_going_back_finds_them(edited):
    other = store_corpus(SHELF, Upload(FILES, ReadOptions(label="渠道"), edited))
    assert all_edits(other.state().steps) == EDITS[1:]
    back = store_corpus(SHELF, Upload(FILES, ReadOptions(label="类别"), other))
    assert [summary.id for summary in SHELF.projects()] == [back.id] == [edited.id]


def test_settings_and_a_test_corpus_come_along_on_the_way_back(edited):
    edited.set_settings({"group": "编号"})
    other = store_corpus(SHELF, Upload(FILES, ReadOptions(label="渠道"), edited))
    other.set_settings({"k": 7})
    store_test(other, Upload(FILES))
    back = store_corpus(SHELF, Upload(FILES, ReadOptions(label="类别"), other))
    assert (back.id, back.state().settings["k"], back.state().settings["group"]) == (edited.id, 7, "编号")
    assert back.test().labels == back.corpus().labels


def test_edits_of_several_readings_outlast_later_changes(edited):
    other = store_corpus(SHELF, Upload(FILES, ReadOptions(label="渠道"), edited))
    other.record([Edit("add", "stopwords", "了"), Edit("remove", 5)])
    none = store_corpus(SHELF, Upload(FILES, ReadOptions(label=""), other))
    back = store_corpus(SHELF, Upload(FILES, ReadOptions(text=("编号", "内容"), label="类别"), none))
    assert all_edits(back.state().steps) == (*EDITS, Edit("add", "stopwords", "了"))
    again = store_corpus(SHELF, Upload(FILES, ReadOptions(label="渠道"), back))
    assert Edit("remove", 5) in all_edits(again.state().steps)
    assert {summary.id for summary in SHELF.projects()} == {back.id, again.id}
