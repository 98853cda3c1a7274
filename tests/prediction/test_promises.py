"""What `predict` promises, on real texts under default settings."""

from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest

import textcls
from textcls.analysis.suspects import audit
from textcls.corpus.edits import Edit
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus
from textcls.export.predictions import label_table
from textcls.prediction.shares import corrected_shares
from textcls.prediction.training import fit_classifier


@pytest.fixture(scope="module")
def as_corpus(corpus_of):
    return lambda rows: corpus_of(*zip(*rows, strict=True))


@pytest.fixture(scope="module")
def predict(as_corpus):
    return lambda model, rows: label_table(model, [as_corpus(rows)], BytesIO(), "csv", 0.95).to_dict()


@pytest.fixture(scope="module")
def headlines(real):
    return Random(0).sample(real("thucnews/train.txt"), 20_000), real("thucnews/test.txt")


def filed(model, rows):
    """Per row: its label, the answer, and whether that needs no review."""
    said = model.classify([text for text, _ in rows])
    return np.array([label for _, label in rows]), np.array(said.labels), ~said.needs_review


def test_accepting_every_suspect_leaves_the_promise_true(headlines, as_corpus, tmp_path):
    start = Experiment(as_corpus(headlines[0][:4_000]))
    agreed = replace(start, edits=tuple(Edit("label", s.row, s.suggested) for s in audit(start)))
    (tmp_path / "corrected.csv").write_bytes(corrected_corpus(agreed).content("csv"))
    for model in fit_classifier(agreed), textcls.train(textcls.read_corpus(tmp_path / "corrected.csv")):
        truth, answers, sure = filed(model, headlines[1])
        assert (truth == answers)[sure].mean() >= 0.95
        assert sure.mean() > 0.3


def test_removing_the_rows_that_a_model_gets_wrong_raises_no_score_of_the_saved_model(news):
    start = Experiment(news)
    outcome = start.outcome("svm")
    pruned = replace(start, edits=tuple(Edit("remove", row) for row in outcome.rows[outcome.wrong].tolist()))
    assert pruned.outcome("svm").scores.accuracy > outcome.scores.accuracy + 0.03
    before, after = (fit_classifier(e, "svm").scores["validation"] for e in (start, pruned))
    assert after["documents"] == before["documents"]
    assert after["accuracy"] < before["accuracy"] + 0.02


def test_first_labels_and_picks_survive_a_rename_and_an_export(tickets, tmp_path):
    row, open_row = tickets.labels.index("物流"), tickets.labels.index(None)
    edits = Edit("label", row, "退款"), Edit("pick", open_row, "退款"), Edit("rename", "物流", "01")
    (tmp_path / "out.xlsx").write_bytes(corrected_corpus(Experiment(tickets, edits=edits)).content("xlsx"))
    again = Experiment(textcls.read_corpus(tmp_path / "out.xlsx")).labelling
    assert (again.labels[row], again.first[row], again.picked) == ("退款", "01", {open_row})


@pytest.mark.parametrize(
    ("name", "common", "rare"), [("waimai/train.csv", "0", "1"), ("thucnews/train.txt", "2", "0")]
)
def test_a_class_of_one_percent_is_guarded_both_ways(real, as_corpus, predict, name, common, rare):
    rows = Random(0).sample(real(name), len(real(name)))
    many, few = ([row for row in rows if row[1] == label] for label in (common, rare))
    model = textcls.train(as_corpus(many[:2_970] + few[:30]))
    fresh = many[2_970:][:2_970]
    result = predict(model, fresh + few[30:][: len(fresh) // 99])
    assert [held["label"] for held in result["held_back"]] == [rare]
    assert result["held_back"][0]["labels_needed"] >= 30
    assert result["warnings"] == []
    assert result["needs_review"] < 0.9 * result["rows"]
    parts = [filed(model, few[start : start + 10]) for start in range(30, 530, 10)]
    _, answers, sure = map(np.concatenate, zip(*parts, strict=True))
    assert not (sure & (answers == rare)).any()
    assert sure.mean() <= 0.2


def test_an_unseen_class_brings_a_warning_and_a_skewed_file_none(headlines, as_corpus, predict):
    warned, precisions = 0, []
    for unseen in "0123456789":
        random = Random(unseen)
        model = textcls.train(as_corpus([row for row in headlines[0] if row[1] != unseen][:3_000]), "svm")
        old, new = ([row for row in headlines[1] if (row[1] == unseen) == is_new] for is_new in (False, True))
        mixed = predict(model, random.sample(old, 1_600) + random.sample(new, 400))
        warned += any("new class" in warning for warning in mixed["warnings"])
        precisions.append(mixed["scores"]["filed_accuracy"])
        skewed = [row for row in old if row[1] == old[0][1] or random.random() < 0.05]
        for rows in random.sample(old, 2_000), skewed:
            assert predict(model, rows)["warnings"] == []
    assert warned >= 9
    assert np.mean(precisions) >= 0.93


def test_copies_in_a_new_file_bring_no_warning_and_count_in_the_shares(news, predict):
    model = textcls.train(news)
    rows = [(text, None) for text in news.texts]
    result = predict(model, rows + [(f"订单{n:08}：主队加时绝杀夺得联赛冠军", None) for n in range(1_500)])
    assert not any("new class" in warning for warning in result["warnings"])
    assert result["shares"]["体育"]["counted"] == pytest.approx(1_580 / 1_980, abs=0.005)


@pytest.mark.parametrize(
    ("name", "least_filed"),
    [
        ("weibo/{}.zip", 0.4),
        pytest.param("banking77/{}.csv", 0.8, marks=pytest.mark.slow),
        ("thucnews/{}.txt", 0.8),
    ],
)
def test_the_promise_holds_on_a_test_file(real, as_corpus, name, least_filed):
    model = textcls.train(as_corpus(real(name.format("train"))), "svm", c=1)
    truth, answers, sure = filed(model, real(name.format("test")))
    assert (truth == answers)[sure].mean() >= 0.95
    assert sure.mean() >= least_filed


def intervals(model, rows, mixes):
    """For samples with these mixes, as (sample, class): whether the truth is covered, and the width."""
    said, random = model.classify([text for text, _ in rows]), np.random.default_rng(0)
    truth, found = np.array([model.classes.index(label) for _, label in rows]), []
    for mix in mixes:
        counts = (mix * (np.bincount(truth) / mix).min()).astype(int)
        drawn = np.concatenate(
            [random.permutation(np.flatnonzero(truth == c))[:n] for c, n in enumerate(counts)]
        )
        counted, real = np.bincount(said.classes[drawn], minlength=len(mix)), counts / counts.sum()
        shares = corrected_shares(counted, said.probabilities[drawn], said.families[drawn], model.calibration)
        found.append([(shares.low <= real) & (real <= shares.high), shares.high - shares.low])
    return np.transpose(found, (1, 0, 2))


def test_share_intervals_cover_skewed_files(headlines, as_corpus):
    model, random = textcls.train(as_corpus(headlines[0][:8_000])), np.random.default_rng(0)
    for evenness in 0.3, 1, 1_000:
        covered, widths = intervals(model, headlines[1], random.dirichlet([evenness] * 10, 40))
        assert covered.mean() >= 0.93
        assert widths.mean() < 0.04


@pytest.mark.parametrize("examples", [1, 12])
def test_a_class_that_is_rarely_found_gets_a_wide_interval_and_spoils_no_other(
    headlines, as_corpus, examples
):
    rest, rare = ([row for row in headlines[0] if (row[1] == "4") == is_rare] for is_rare in (False, True))
    model = textcls.train(as_corpus(rest[:6_000] + rare[:examples]))
    covered, widths = intervals(model, headlines[1], [np.where(np.arange(10) == 4, 0.026, 0.974 / 9)] * 3)
    assert covered[:, 4].all()
    assert np.delete(widths, 4, axis=1).max() < 0.04


def test_rows_with_surging_terms_need_review_though_each_alone_is_filed(news):
    model = textcls.train(news)
    odd = [f"{text}鳄鱼蜥蜴饲养" for text in news.texts[:150]]
    said = model.classify([*odd, *news.texts[150:]], 0.8)
    assert "鳄鱼" in said.surge.words
    assert said.needs_review[:150].all()
    assert not model.classify(odd[:1], 0.8).needs_review[0]


def test_the_promise_holds_with_the_blend(headlines, as_corpus):
    rows = [(text, label if row < 1_000 else None) for row, (text, label) in enumerate(headlines[0][:5_000])]
    model = textcls.train(as_corpus(rows))
    truth, answers, sure = filed(model, headlines[1])
    assert model.name == "blend"
    assert (truth == answers)[sure].mean() >= 0.95
    assert sure.mean() > 0.25
