import os

import pytest

from textcls.atomic import written_whole
from textcls.errors import InputError


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "folder" / "old.csv"
    path.parent.mkdir()
    path.write_bytes(b"old")
    return path


def test_the_file_changes_only_at_the_end_and_keeps_its_permissions(old):
    old.chmod(0o600)
    with written_whole(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o600)


def test_an_interruption_leaves_the_old_file_and_no_other(old):
    with pytest.raises(KeyboardInterrupt), written_whole(old) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_never_replaced_under_any_name(old, tmp_path, link):
    alias = tmp_path / "alias.csv"
    link(old, alias)
    for output, source in [(old, old), (alias, old), (old, alias), (old, old.parent), (alias, old.parent)]:
        with pytest.raises(InputError, match="input"), written_whole(output, [source]):
            pass
    assert old.read_bytes() == b"old"


def test_a_new_file_may_join_an_input_folder(old):
    with written_whole(old.with_name("new.csv"), [old.parent]) as file:
        file.write(b"new")
    assert old.with_name("new.csv").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["missing/a.csv", "folder", "folder/old.csv/a.csv", "a" * 300])
def test_an_impossible_place_is_named(old, tmp_path, name):
    with pytest.raises(InputError, match=name), written_whole(tmp_path / name):
        pass
