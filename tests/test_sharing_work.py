"""Work that several threads or processes share."""

import os
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, Event

import pytest

from textcls import parallel
from textcls.experiment.cache import StageCache
from textcls.i18n import Message
from textcls.lazy import lazy
from textcls.progress import listener, report
from textcls.workers import stop_workers

STAGE = Message("Segmenting")


class Slow:
    def __init__(self, work):
        self.work = work

    @lazy
    def value(self):
        return self.work()


def test_a_lazy_value_is_computed_once_and_holds_up_no_other_object():
    both, calls = Barrier(2, timeout=30), []
    pair = [Slow(lambda: calls.append(both.wait())) for _ in range(2)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda one: one.value, pair * 3))
    assert sorted(calls) == [0, 1]


def test_whoever_waits_for_a_stage_sees_its_progress_and_can_leave():
    cache, begun, may_end = StageCache(), Event(), Event()

    def stage():
        report(STAGE, 0.4)
        begun.set()
        return may_end.wait(30)

    def leave(*heard):
        raise CancelledError(*heard)

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(cache.run, stage)
        begun.wait(30)
        token = listener.set(leave)
        with pytest.raises(CancelledError) as left:
            cache.run(stage)
        listener.reset(token)
        may_end.set()
    assert (left.value.args, first.result(), cache.run(stage)) == ((STAGE, 0.4), True, True)


@pytest.mark.parametrize("busy", [False, True])
def test_chunks_keep_their_order_whoever_works_on_them(monkeypatch, busy):
    for name, value in {"can_start_workers": lambda: True, "PARALLEL_FROM_CHARACTERS": 0}.items():
        monkeypatch.setattr(parallel, name, value)
    monkeypatch.setattr(parallel, "_WHEN_WARM", 0)
    texts, inner = [str(number) for number in range(500)], []

    def side_job():
        with parallel.workers() as submit:  # the caller's own pool, behind its first chunks
            inner.append(submit(os.getpid).result())
        inner.append(parallel.map_chunks("".join, texts, STAGE))

    with parallel.meanwhile(side_job if busy else None):
        parts = parallel.map_chunks(list, texts, STAGE)
    assert [text for part in parts for text in part] == texts
    assert len(parts) > 10
    if busy:
        assert inner[0] != os.getpid()
        assert "".join(inner[1]) == "".join(texts)


def test_stopping_leaves_no_thread_waiting_to_send_a_job():
    def feeders():
        return {thread for thread in threading.enumerate() if thread.name == "QueueFeederThread"}

    stop_workers()
    before = feeders()
    with suppress(CancelledError), parallel.workers() as submit:
        submit(bool).result()
        [feeder] = feeders() - before
        submit(time.sleep, 60)
        unsent = submit(len, bytes(10_000_000))
        while not unsent.running():
            time.sleep(0.01)
        raise CancelledError
    feeder.join(30)
    assert not feeder.is_alive()
