from random import Random

import numpy as np
import pytest
from scipy import stats

import textcls
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.experiment.experiment import Experiment
from textcls.models.blend import Blend
from textcls.paths import SAMPLES
from textcls.project.experiments import open_experiment
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus
from textcls.study.design import design_of, parse_values
from textcls.study.keeping import begin_study, go_on, kept_studies
from textcls.study.running import base_params
from textcls.study.study import run_study


def test_selection_within_folds_leaves_random_labels_at_chance(news, corpus_of):
    corpus = corpus_of(news.texts, Random(0).choices("ab", k=len(news)))
    study = textcls.run_experiment(corpus, {"max_features": [50, 500]}, seeds=2, select="chi2")
    assert max(line.accuracy for line in study.lines) < 0.58


def test_the_summary_is_nadeau_and_bengios(news):
    found = textcls.run_experiment(news, {"alpha": [0.001, 10]}, seeds=2, folds=4, models=["nb"]).to_dict()
    first, second = np.reshape(
        [r["macro_f1"] for r in sorted(found["runs"], key=lambda r: r["settings"]["alpha"])], (2, 8)
    )
    error, line = np.sqrt((1 / 8 + 1 / 3) * first.var(ddof=1)), found["summary"][0]
    assert (line["low"], line["high"]) == pytest.approx(stats.t.interval(0.95, 7, first.mean(), error))
    t = (first - second).mean() / np.sqrt((1 / 8 + 1 / 3) * (first - second).var(ddof=1))
    assert [one["p_value"] for one in found["summary"] if one["p_value"]] == [
        pytest.approx(2 * stats.t.sf(abs(t), 7))
    ]
    assert "alpha" not in found["fixed"]["nb"]


def test_the_test_set_plays_no_part(news, corpus_of):
    own = corpus_of(news.texts[::2], news.labels[::2])
    tests = (corpus_of(news.texts[1::2], labels) for labels in (news.labels[1::2], news.labels[:240]))
    first, second = (textcls.run_experiment(own, {"k": [1, 9]}, seeds=1, test=test) for test in tests)
    assert first.runs == second.runs


def test_more_training_rows_score_higher(news):
    study = textcls.run_experiment(news, {"train_size": [0.1, 1]}, seeds=1, models=["nb"])
    assert study.best.setting == 1
    assert study.lines[0].p_value < 0.05


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"vary": {"kk": [1]}}, "It can vary: .*max_features"),
        ({"vary": {"select": ["gain"]}}, "chi2"),
        ({"vary": {"k": range(1, 10**9)}}, "200 combinations"),
        ({"vary": {"k": []}}, "200 combinations"),
        ({"vary": {}, "folds": 1}, "2 – 20"),
    ],
)
def test_a_bad_design_is_refused_with_what_is_valid(asked, words):
    with pytest.raises(textcls.InputError, match=words):
        design_of(**asked)


def test_values_as_they_are_typed():
    assert parse_values("500，None, TRUE,chi2, 0.5,") == [500, None, True, "chi2", 0.5]


def test_a_stopped_study_goes_on_to_the_same_result():
    project = store_corpus(ProjectStore("me"), Upload((File("news.csv", SAMPLES / "news.csv"),)))
    design, experiment = design_of({"tf": ["raw", "sublinear"]}, 1, 3), open_experiment(project)
    begin_study(project, experiment, design)
    for finished in False, True:
        go_on(project, experiment, next(kept_studies(project.state())))
        [kept] = kept_studies(project.state())
        assert kept.study.is_finished == finished
    assert kept.study.runs == run_study(experiment, design).runs
    project.record([Edit("label", 0, "新类别")])
    assert kept.experiment(open_experiment(project)) is None


def test_a_blend_keeps_its_usual_weights_where_a_study_changes_its_members(news):
    experiment = Experiment(news)
    usual, tuned = (
        base_params(experiment, design_of(vary, models=["blend"]))["blend"]
        for vary in ({"features": ["words", "both"]}, {"tf": ["raw"]})
    )
    assert usual == Blend() != tuned
