import json
import pickle
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

import textcls
from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.errors import ChoiceNeeded
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus
from textcls.export.predictions import labelled_file
from textcls.i18n import language
from textcls.paths import SAMPLES
from textcls.project.uploads import Upload
from textcls.reading.read import read_files, read_lines, read_table


@pytest.fixture(scope="module")
def model(tickets):
    return textcls.train(tickets, "nb")


def label(model, name, content, kind="csv"):
    return labelled_file(model, Upload((File(name, content.encode()),)), kind, 0.95)


def test_a_label_that_the_model_lacks_counts_as_wrong(model):
    _, labelled = label(model, "new.csv", "内容,类别\n请开一张发票,发票\n快递三天没动了,夸奖\n")
    assert labelled.scores.accuracy == 0.5
    assert "count as wrong" in str(labelled.warnings[0])


def test_a_record_that_cannot_be_read_is_named(model):
    lines = [json.dumps({"内容": f"请开发票{n}"}) for n in range(30)]
    _, labelled = label(model, "new.jsonl", "\n".join([*lines, '{"内容": "退款",}', *lines]))
    assert "new.jsonl:31" in str(labelled.warnings[0])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("new.csv", "id,n,内容\n0123,-5,请开一张发票\n1234,7,快递三天没动了\n"),
        (
            "new.json",
            '[{"id": "0123", "n": -5, "内容": "请开发票"}, {"id": "1234", "n": 7, "内容": "快递没动"}]',
        ),
    ],
)
def test_a_column_of_ids_stays_text_throughout(model, tmp_path, name, content):
    (tmp_path / "out.xlsx").write_bytes(label(model, name, content, "xlsx")[0])
    sheet = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False)
    assert [row[:2] for row in sheet.to_python()[1:]] == [["0123", -5], ["1234", 7]]


def test_a_class_that_validation_never_saw_does_not_swallow_the_shares(news):
    sides = ("test",) * 100 + ("train",) * 380
    model = textcls.train(replace(news, labels=("孤例", *news.labels[1:]), sides=sides))
    _, labelled = label(model, "new.csv", "\n".join(["内容", *news.texts[1:]]))
    assert labelled.shares.corrected[model.classes.index("孤例")] < 0.01


def test_a_refusal_survives_the_way_home_from_a_worker(tickets):
    with pytest.raises(ChoiceNeeded) as refusal:
        textcls.evaluate(tickets, group="作者")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_the_completed_corpus_has_every_row_and_keeps_the_users_labels(model, tickets):
    content, labelled = labelled_file(
        model, Experiment(tickets, edits=(Edit("label", 0, "发票"),)), "csv", 0.95
    )
    table = read_table(File("out.csv", content))
    assert (table["编号"], labelled.rows) == (tickets.columns["编号"], 60)
    for own, guess, final in zip(table["类别"], table["predicted_label"], table["final_label"], strict=True):
        assert [label for label in (own, guess) if label] == [final]
    assert table["final_label"][0] == "发票"


def test_scoring_the_training_rows_brings_a_warning(model):
    _, labelled = label(model, "tickets.csv", (SAMPLES / "tickets.csv").read_text("utf-8"))
    assert "probably learned from them" in str(labelled.warnings[0])


def test_a_model_or_a_corpus_in_the_wrong_place_is_refused(model):
    with pytest.raises(textcls.InputError, match="saved model"):
        read_files([File("tickets.model", model.to_bytes())])
    with pytest.raises(textcls.InputError, match="no list"):
        read_lines(File("tickets.csv", SAMPLES / "tickets.csv"))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_chinese_headers_read_back_as_the_english_ones_do(tickets, kind):
    row = tickets.labels.index("物流")
    experiment = Experiment(tickets, edits=(Edit("label", row, "退款"),))
    model, found = textcls.train(tickets, "nb"), {}
    for code in "en", "zh":
        token = language.set(code)
        files = labelled_file(model, experiment, kind, 0.9)[0], corrected_corpus(experiment).content(kind)
        language.reset(token)
        read = [read_files([File(f"x.{kind}", content)], ReadOptions()) for content in files]
        found[code] = [(one.texts, one.labels, one.sides, Experiment(one).labelling.first) for one in read]
    assert found["zh"] == found["en"]
    assert not any(name.isascii() for one in read for name in one.columns)
    assert found["zh"][1][3][row] == "物流"
