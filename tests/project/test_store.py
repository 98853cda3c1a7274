import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from textcls.atomic import draft_prefix
from textcls.corpus.corpus import File, Receipt, Skipped
from textcls.corpus.edits import Edit, replay
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.project.launcher_token import launcher_token
from textcls.project.store import ProjectStore, clear_leftovers, is_project


def tamper(project, script):
    with closing(sqlite3.connect(project.path)) as database:
        database.executescript(script)


def test_looking_creates_nothing(store, data_folder):
    assert store.projects() == ()
    with pytest.raises(InputError, match="no longer exists"):
        store.open("0" * 16)
    assert not data_folder.exists()


def test_the_most_recently_opened_is_listed_first(store, project, upload):
    other = store.create(upload)
    assert [summary.id for summary in store.projects()] == [other.id, project.id]
    store.open(project.id)
    first = store.projects()[0]
    assert (first.id, first.name, first.documents, first.damaged) == (project.id, "评论", 3, False)
    assert first.bytes == len(project.export())


def test_owners_cannot_reach_each_other(store, project, upload):
    stranger = ProjectStore("../stranger")
    stranger.create(upload)
    assert stranger.folder.parent == store.folder.parent
    assert len(stranger.projects()) == 1
    for id in (project.id, f"../{store.folder.name}/{project.id}", str(project.path.with_suffix(""))):
        with pytest.raises(InputError):
            stranger.open(id)
    with pytest.raises(InputError):
        stranger.delete(f"../{store.folder.name}/{project.id}")
    assert project.path.exists()


def test_everything_is_for_its_owner_only(store, project, data_folder):
    launcher_token()
    store.import_file(File("a", project.export()))
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in [data_folder, *data_folder.rglob("*")]}
    assert modes == {(True, 0o700), (False, 0o600)}


def test_launches_at_once_agree_on_the_token():
    with ThreadPoolExecutor(8) as pool:
        tokens = set(pool.map(lambda _: launcher_token(), range(8)))
    assert tokens == {launcher_token()}


def test_a_deleted_project_stays_deleted(store, project):
    store.delete(project.id)
    with pytest.raises(InputError, match="no longer exists"):
        project.record([Edit("keep", 0)])
    assert list(store.folder.iterdir()) == []


@pytest.mark.parametrize("kept", [0, 50, 5000, -4096])
def test_a_damaged_project_is_listed_and_harms_no_other(store, project, upload, kept):
    other = store.create(upload)
    project.path.write_bytes(project.export()[:kept])
    with pytest.raises(InputError, match="damaged"):
        store.open(project.id)
    assert {entry.id: entry.damaged for entry in store.projects()} == {project.id: True, other.id: False}
    store.delete(project.id)
    assert list(store.folder.iterdir()) == [other.path]


def test_a_changed_byte_in_a_text_is_noticed(project):
    project.path.write_bytes(project.export().replace("太慢".encode(), "太快".encode()))
    with pytest.raises(InputError, match="damaged"):
        project.corpus()


def test_a_newer_version_is_refused_untouched(store, project):
    tamper(project, "PRAGMA user_version = 3")
    before = project.path.read_bytes()
    for attempt in (
        lambda: store.open(project.id),
        lambda: project.rename("a"),
        lambda: store.import_file(File("a", project.path)),
    ):
        with pytest.raises(InputError, match="newer"):
            attempt()
    assert project.path.read_bytes() == before


def test_version_1_can_be_imported(store, upload):
    project = store.import_file(File("old", Path(__file__).with_name("version-1.textcls")))
    assert vars(project.corpus()) == vars(project.test()) == vars(upload.corpus)
    assert (project.files(), project.options()) == (upload.files, upload.options)
    assert project.state().settings == {"k": 5}
    assert project.state().steps[0].edits == (Edit("label", 2, "好"),)
    assert project.runs()[0].values == {"macro_f1": 0.5}


def test_an_import_is_an_independent_copy(store, project):
    project.record([Edit("remove", 1)])
    copy = store.import_file(File("a", project.export()))
    assert copy.state() == project.state()
    copy.rename("copy")
    assert project.state().name == "评论"


@pytest.mark.parametrize("content", [b"", b"text,label\n", b"SQLite format 3\0" + bytes(100)])
def test_other_files_are_not_projects(store, content):
    assert not is_project(File("a.textcls", content))
    with pytest.raises(InputError, match="not a textcls project"):
        store.import_file(File("a.textcls", content))


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM steps; END",
        "CREATE VIEW v AS SELECT 1",
        "PRAGMA journal_mode = WAL",
        "DROP TABLE runs",
        "DELETE FROM project",
        "DELETE FROM uploads",
        "UPDATE project SET name = '[]'",
        "UPDATE project SET changed = 1e300",
        "UPDATE uploads SET documents = 4",
        "DELETE FROM blobs WHERE name = 'files'",
        """INSERT INTO steps VALUES (1, 0, '[["remove", 3, null]]')""",
        """INSERT INTO steps VALUES (1, 0, '[["label", 0, [1]]]')""",
        "INSERT INTO settings VALUES ('k', '{')",
        "INSERT INTO runs VALUES (1, 0, '[]')",
    ],
)
def test_an_altered_file_is_not_imported(project, script):
    tamper(project, script)
    other = ProjectStore("other")
    with pytest.raises(InputError, match="damaged"):
        other.import_file(File("a", project.path))
    assert list(other.folder.iterdir()) == []


@pytest.mark.parametrize("template", ["{a.__class__}", "{a:999999999}", "{missing}", "{"])
def test_a_stored_sentence_is_only_a_sentence(store, upload, template):
    receipt = Receipt(skipped=(Skipped("a", Message(template, a=1)),))
    project = store.create(replace(upload, corpus=replace(upload.corpus, receipt=receipt)))
    with pytest.raises(InputError, match="damaged"):
        store.import_file(File("a", project.export()))


def test_randomly_damaged_files_are_refused_or_usable(store, project, upload):
    project.record([Edit("label", 2, "好")])
    whole, chance, refused = project.export(), random.Random(0), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(150):
        data = bytearray(whole)
        data[chance.choice(used)] = chance.randrange(256)
        try:
            copy = store.import_file(File("a", bytes(data)))
        except InputError:
            refused += 1
        else:
            assert vars(copy.corpus()) == vars(upload.corpus)
            assert len(replay(copy.corpus(), copy.state().steps[0].edits).labels) == 3
    assert refused > 100


def test_past_the_quota_only_what_frees_room_is_allowed(upload):
    store = ProjectStore("visitor", quota=2**20)
    large = replace(upload, files=(File("a", bytes(600_000)),))
    project = store.create(large)
    step = project.record([Edit("keep", 0)])
    for attempt in (
        lambda: store.create(large),
        lambda: store.import_file(File("a", project.export())),
        lambda: project.set_test(large),
        lambda: project.set_settings({"a": "a" * 600_000}),
    ):
        with pytest.raises(InputError, match="1 MB"):
            attempt()
    assert list(store.folder.iterdir()) == [project.path]
    ProjectStore("visitor", quota=1).open(project.id).undo(step)
    assert project.state().steps == ()
    store.delete(project.id)
    assert store.create(large).files() == large.files


def test_the_draft_of_a_killed_process_is_cleared_away(store, project, upload):
    program = "from textcls.atomic import draft_prefix; print(draft_prefix(), end='')"
    prefixes = subprocess.check_output([sys.executable, "-c", program], text=True), draft_prefix()
    dead, alive = (store.folder / f"{prefix}0.partial" for prefix in prefixes)
    for clear in clear_leftovers, lambda: store.create(upload):
        dead.touch()
        alive.touch()
        clear()
        assert (dead.exists(), alive.exists()) == (False, True)
