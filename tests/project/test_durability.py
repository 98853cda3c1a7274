import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.errors import InputError
from textcls.project import database
from textcls.project.project import verify

WRITER = """
import sys
from textcls.corpus.edits import Edit
from textcls.project.store import ProjectStore

project = ProjectStore("owner").open(sys.argv[1])
for _ in range(int(sys.argv[2])):
    print(project.record([Edit("label", 0, "a" * 100)] * 50), flush=True)
"""


def writer(project, steps):
    command = [sys.executable, "-c", WRITER, project.id, str(steps)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2])


def test_a_confirmed_step_survives_a_kill_at_any_moment(project):
    chance, confirmed = random.Random(0), set()
    for _ in range(12):
        with writer(project, 10_000) as process:
            confirmed.add(int(process.stdout.readline()))
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
            confirmed.update(map(int, process.stdout))
        steps = project.state().steps
        assert confirmed <= {step.id for step in steps}
        assert {len(step.edits) for step in steps} == {50}
    verify(project.path)


def test_processes_and_threads_lose_nothing(project):
    def work(number):
        project.set_settings({str(number): number})
        return project.record([Edit("keep", 0)])

    with writer(project, 40) as one, writer(project, 40) as other, ThreadPoolExecutor(4) as pool:
        confirmed = [int(one.stdout.readline()), *pool.map(work, range(40))]
        confirmed += map(int, [*one.stdout, *other.stdout])
    state = project.state()
    assert [step.id for step in state.steps] == sorted(confirmed)
    assert (len(confirmed), len(state.settings)) == (120, 40)


@pytest.mark.parametrize("room", [1000, 100_000])
def test_a_full_disk_changes_nothing(store, project, upload, full_disk, room):
    large = replace(upload, files=(File("a", bytes(5_000_000)),))
    project.set_test(upload)
    before = project.state()
    for attempt in (
        lambda: project.record([Edit("label", 0, "a" * 200_000)]),
        lambda: project.set_test(large),
        lambda: store.create(large),
    ):
        with pytest.raises(InputError, match="full"), full_disk(room):
            attempt()
    assert (project.state(), project.files("test")) == (before, upload.files)
    assert list(store.folder.iterdir()) == [project.path]


def test_a_read_only_project_can_be_read_but_not_changed(store, project, monkeypatch):
    connect = sqlite3.connect  # permissions do not bind root, so do what SQLite does when they apply
    monkeypatch.setattr(sqlite3, "connect", lambda to, *a, **k: connect(to.replace("=rw", "=ro"), *a, **k))
    assert len(store.open(project.id).corpus()) == 3
    with pytest.raises(InputError, match="read-only"):
        project.record([Edit("keep", 0)])


def test_a_data_folder_that_cannot_be_made_is_named(store, upload, data_folder):
    data_folder.touch()
    with pytest.raises(InputError, match=data_folder.name):
        store.create(upload)


def test_a_writer_that_never_finishes_is_reported(project, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    with database.transaction(project.path, write=True), pytest.raises(InputError, match="Try again"):
        project.rename("a")
