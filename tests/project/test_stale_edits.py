"""An edit lands on what the user saw, or not at all."""

import pytest

from textcls.corpus.edits import Edit
from textcls.errors import InputError
from textcls.project.experiments import all_edits, open_experiment, record_as_seen


@pytest.mark.parametrize(
    ("meanwhile", "edit", "words"),
    [
        (Edit("label", 0, "好"), Edit("label", 0, "中"), "labelled “好”"),
        (Edit("label", 0, "好"), Edit("keep", 0), "labelled “好”"),
        (Edit("remove", 2), Edit("pick", 2, "好"), "removed"),
        (Edit("rename", "好", "优"), Edit("label", 2, "好"), "“好” has been renamed"),
        (Edit("rename", "好", "优"), Edit("leave_out", "好"), "“好” has been renamed"),
    ],
)
def test_an_edit_of_what_has_changed_is_declined(project, meanwhile, edit, words):
    seen = open_experiment(project)
    project.record([meanwhile])
    with pytest.raises(InputError, match=words):
        record_as_seen(project, seen, [edit])
    assert all_edits(project.state().steps) == (meanwhile,)


def test_an_edit_of_something_else_lands_and_its_repeat_does_not(project):
    seen = open_experiment(project)
    project.record([Edit("label", 0, "好")])
    for _ in range(2):
        record_as_seen(project, seen, [Edit("label", 2, "好")])
    assert len(project.state().steps) == 2
