from io import BytesIO
from zipfile import ZipFile

import pytest

from textcls.analysis.suspects import list_suspects
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.experiment import disk_cache
from textcls.experiment.results import run_evaluation
from textcls.features import counting
from textcls.models.bayes import Bayes
from textcls.models.knn import Knn
from textcls.models.svm import Svm
from textcls.paths import SAMPLES
from textcls.prediction.training import fit_classifier
from textcls.project.experiments import open_experiment, resumable_experiment
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus, store_test
from textcls.results.census import census_of
from textcls.results.results import results_of
from textcls.text import segmenting
from textcls.topics import clustering
from textcls.topics.topics import topics_of

STORE = ProjectStore("me")


def sample(name):
    return Upload((File(name, SAMPLES / name),))


@pytest.fixture
def project(monkeypatch):
    monkeypatch.setattr(disk_cache, "_WORTH_KEEPING", -1)
    return store_corpus(STORE, sample("tickets.csv"))


def kept(project):
    return list(project.path.parent.glob("*.stage.*"))


def answers(experiment):
    model, census = (
        experiment.cache.run(stage, experiment, lasting=True) for stage in (fit_classifier, census_of)
    )
    file = ZipFile(BytesIO(model.to_bytes()))
    parts = list(map(file.read, file.namelist()))
    shares = results_of(census, "门店").to_dict()
    topics = topics_of(experiment, None, None).to_dict()
    return run_evaluation(experiment).to_dict(), parts, shares, topics, list_suspects(experiment).suspects


def test_a_reopened_project_gives_the_same_and_computes_nothing(project, monkeypatch):
    expected = answers(open_experiment(project))
    assert not kept(project)
    assert answers(resumable_experiment(project)) == expected
    for owner, name in (
        (segmenting, "map_chunks"),
        (counting, "grams"),
        (clustering, "eigenvectors"),
        (Svm, "fit"),
        (Knn, "fit"),
        (Bayes, "precompute"),
    ):
        monkeypatch.setattr(owner, name, None)
    assert answers(resumable_experiment(project)) == expected


@pytest.mark.parametrize(
    "change",
    [
        lambda project: project.record([Edit("label", row, "退款") for row in range(30)]),
        lambda project: project.record([Edit("add", "stopwords", "快递")]),
        lambda project: project.set_settings({"tf": "raw", "seed": 1}),
        lambda project: store_test(
            project, Upload((File("t.csv", "内容,类别\n快递太慢了,物流\n请开发票,发票\n".encode()),))
        ),
    ],
)
def test_after_any_change_nothing_is_stale(project, change):
    before = answers(resumable_experiment(project))
    change(project)
    assert before != answers(resumable_experiment(project)) == answers(open_experiment(project))


def test_damaged_files_are_computed_again(project):
    expected = run_evaluation(resumable_experiment(project)).to_dict()
    for number, path in enumerate(kept(project)):
        data = path.read_bytes()
        path.write_bytes([b"", data[:300], data[:200] + b"\xff" * 9 + data[209:]][number % 3])
    assert run_evaluation(resumable_experiment(project)).to_dict() == expected


def test_it_is_bounded_and_goes_with_its_project(project, monkeypatch):
    monkeypatch.setattr("textcls.project.experiments.MOST_BYTES", 300_000)
    answers(resumable_experiment(project))
    assert 0 < sum(path.stat().st_size for path in kept(project)) <= 300_000
    STORE.delete(project.id)
    assert not kept(project)
