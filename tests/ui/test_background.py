"""Work beside a tab's script."""

import pytest

from textcls.i18n import Message
from textcls.progress import track
from textcls.ui.background import Stopped, Worker


def steps(done):
    for step in track(range(10), Message("Segmenting")):
        done.append(step)


@pytest.mark.parametrize("most", [0, 3])
def test_work_that_is_no_longer_wanted_ends_at_its_next_report(most):
    worker, done = Worker(), []
    future = worker.start("ahead", lambda: steps(done), lambda: len(done) < most)
    assert isinstance(future.exception(), Stopped)
    assert done == list(range(most))
    worker.close()


def test_stop_ends_one_pages_work_and_not_anothers():
    worker, stopped, other = Worker(), [], []
    worker.stopped.add("terms")
    with pytest.raises(Stopped):
        worker.run("terms", lambda: steps(stopped), lambda _: None)
    worker.run("compare", lambda: steps(other), lambda _: None)
    assert (len(stopped), len(other)) == (0, 10)
    worker.close()
