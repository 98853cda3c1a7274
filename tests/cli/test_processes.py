"""Commands and workers that are interrupted, killed, or run inside another pool."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from random import Random

import psutil
import pytest

from tests.driving import serving
from textcls import parallel, train
from textcls.workers import stop_workers, workers

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
IN_POOLS = """
import multiprocessing, dask, dask.dataframe as dd, pandas as pd, textcls
from dask.distributed import Client
from textcls import parallel, paths, workers

workers.CORES = 2
if __name__ == "__main__":
    news = textcls.read_corpus(paths.SAMPLES / "news.csv")
    model = textcls.train(news, "nb", features="words")
    texts = [text * 20 for text in news.texts] * 6
    assert sum(map(len, texts)) > parallel.PARALLEL_FROM_CHARACTERS
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        labels = pool.apply(model.predict, [texts])
    table = dd.from_pandas(pd.DataFrame({"text": texts}), npartitions=1)
    columns = textcls.label_frame(table.head(0), model, "text")
    with Client(n_workers=1, threads_per_worker=1, dashboard_address=None):
        labelled = table.map_partitions(textcls.label_frame, dask.delayed(model), "text", meta=columns)
        assert list(labelled.compute()["predicted_label"]) == labels
"""


@pytest.fixture(scope="module")
def long_texts(tmp_path_factory):
    """Unknown words, on which jieba's own engine spends many seconds."""
    path = tmp_path_factory.mktemp("corpus") / "long.csv"
    letters = "".join(chr(0x5000 + code) for code in Random(0).choices(range(400), k=20_000))
    rows = (f"{letters[row : row + 1_000]},c{row % 2}\n" for row in range(6_000))
    path.write_text("text,label\n" + "".join(rows), "utf-8")
    return path


def busy_worker(parent):
    """Waits until a worker is well into its work."""
    while True:
        assert parent.poll() is None
        for child in psutil.Process(parent.pid).children():
            with suppress(psutil.NoSuchProcess):
                if child.cpu_times().user > 2:
                    return child
        time.sleep(0.1)


@contextmanager
def training(corpus, folder):
    command = [
        sys.executable,
        "-m",
        "textcls",
        "train",
        corpus,
        "--set=engine=jieba",
        "-o",
        folder / "out.model",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            yield process, busy_worker(process)
        finally:
            process.kill()


def test_ctrl_c_ends_long_work_without_a_trace(long_texts, tmp_path):
    with training(long_texts, tmp_path) as (process, worker):
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate()[1]
    assert (process.returncode, said.splitlines()[-1], worker.is_running()) == (130, "Stopped.", False)
    assert "Traceback" not in said
    assert not list(tmp_path.iterdir())


def test_a_killed_worker_gives_a_message(long_texts, tmp_path):
    with training(long_texts, tmp_path) as (process, worker):
        worker.kill()
        said = process.communicate()[1]
    assert "memory ran out" in said
    assert "Traceback" not in said


def test_a_killed_parent_takes_its_workers_along_and_the_next_run_clears_its_draft(
    long_texts, tmp_path, news
):
    with training(long_texts, tmp_path) as (process, _):
        process.kill()
        process.communicate()  # returns once every process that shares its standard error is gone
    [draft] = tmp_path.iterdir()
    train(news, "nb").save(tmp_path / "other.model")
    assert not draft.exists()


def test_workers_of_other_pools_label_large_parts(tmp_path):
    (tmp_path / "pools.py").write_text(IN_POOLS)
    done = subprocess.run([sys.executable, "pools.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_app_after_work_on_several_cores_prints_no_warning(tmp_path, news, stop):
    texts = [text * 20 for text in news.texts] * 6
    assert sum(map(len, texts)) > parallel.PARALLEL_FROM_CHARACTERS
    (tmp_path / "large.txt").write_text("\n".join(texts), "utf-8")
    warm_up = "from textcls.cli.main import run; import textcls.corpus.copies as c"
    program = f"{warm_up}; c.find_copies(open('large.txt', encoding='utf-8').readlines()); run()"
    (tmp_path / "warm.py").write_text(program)
    with serving(tmp_path, command=("warm", "app", "--no-browser", "--port")) as server:
        helpers = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        server.process.wait()
        psutil.wait_procs(helpers, 20)
    assert not any(word in server.log.read_text() for word in ("leaked", "Traceback"))


def test_a_worker_that_holds_much_is_not_taken_for_a_leak():
    hold = "import sys, time; sys.held = b'x' * 400_000_000; time.sleep(1.1)"
    with workers() as submit:
        before = submit(os.getpid).result()
        submit(exec, hold).result()
        assert submit(os.getpid).result() == before
    stop_workers()
