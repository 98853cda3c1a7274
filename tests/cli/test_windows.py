"""What differs on Windows, as pure functions."""

import io
from pathlib import PureWindowsPath

import pytest

from textcls.cli import terminal
from textcls.i18n import Message
from textcls.project.database import address_of
from textcls.shells import command_line, inputs_named


def test_a_command_is_quoted_for_cmd_and_powershell():
    words = ["textcls", "my 评论.csv", r"C:\a\b.csv", "a&b", "nb,knn", "it's", "my folder\\", 'a"b']
    expected = r'''textcls "my 评论.csv" C:\a\b.csv "a&b" "nb,knn" "it's" "my folder\\" "a""b"'''
    assert command_line(words, windows=True) == expected


def test_stars_in_inputs_are_patterns_and_brackets_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a1.csv", "a2.csv"):
        (tmp_path / name).touch()
    assert inputs_named(["*.csv", "a[1].csv"], windows=True) == ("a1.csv", "a2.csv", "a[1].csv")
    assert inputs_named(["*.csv"], windows=False) == ("*.csv",)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\server\share\a b.textcls", "////server/share/a%20b.textcls"),
        (r"C:\a#?.textcls", "///C:/a%23%3F.textcls"),
    ],
)
def test_a_projects_address_has_no_host(path, address):
    assert address_of(PureWindowsPath(path)) == f"file:{address}?mode=rw"


def test_progress_needs_no_escape_code(monkeypatch):
    console = io.StringIO()
    console.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", console)
    progress = terminal._Progress()
    progress.shown -= 1
    progress(Message("Training"), 0.5)
    assert console.getvalue().split() == ["Training", "50%"]
