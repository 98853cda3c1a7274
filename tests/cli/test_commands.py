import csv
import json
import shlex
import shutil

import pytest
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

import textcls
from textcls.cli.main import app
from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.export.command import project_command
from textcls.export.predictions import texts_to_label
from textcls.paths import SAMPLES
from textcls.project.experiments import open_experiment
from textcls.project.launch import Request
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus, store_test

NEW = [
    ["编号", "内容", "confidence", "余额"],
    ["110101199003070011", "快递三天没动了", "007", "-5"],
    ["", "", "", ""],
    ["000000000000000002", "=1+1 请开发票", "x", "3.5"],
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("news.csv", "tickets.csv"):
        shutil.copy(SAMPLES / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(line, status=0):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in line and not status else result.output


def test_topics(folder):
    found = run("topics news.csv --topics 5 -o topics.csv --json")
    with (folder / "topics.csv").open(encoding="utf-8-sig") as file:
        assert [int(row["topic"]) for row in csv.DictReader(file)] == found["assignments"]
    assert sum(topic["size"] for topic in found["topics"]) == 480


def test_inspect():
    found = run("inspect tickets.csv --json")
    assert (found["documents"], found["unlabelled"], found["classes"]["物流"]) == (240, 60, 49)
    assert (found["skipped"], found["findings"]) == ([], [])
    assert "240 texts" in run("inspect tickets.csv")


def test_segment_uses_the_dictionary_and_the_stop_list(folder):
    (folder / "words.txt").write_text("美食公交\n", "gbk")
    (folder / "stop.txt").write_text("\ufeff把 \r\n从\r\n", "utf-8")
    run("segment news.csv -o cut.tsv --dictionary words.txt --stopwords stop.txt")
    first = (folder / "cut.tsv").read_text("utf-8").split("\n")[0]
    assert first.endswith("美食公交 专线 游客 车站 直接 送到 店门口\t旅游")


def test_terms():
    terms = run("terms news.csv --top 3 --json")["classes"]["旅游"]
    assert [len(terms), terms[0]["term"]] == [3, "游客"]
    assert "游客" in run("terms news.csv")


def test_evaluate_equals_the_api(news):
    expected = json.loads(json.dumps(textcls.evaluate(news, k=15).to_dict()))
    assert run("evaluate news.csv --k 15 --json") == expected
    assert (expected["train"], expected["test"], expected["models"]["knn"]["params"]["k"]) == (384, 96, 15)


def test_with_nothing_to_tune_validation_is_skipped():
    found = run("evaluate news.csv --models nb,knn --k 5 --alpha 1 --json")
    assert (found["validation"], found["best"], found["scored_on"], list(found["models"])) == (
        None,
        None,
        "test",
        ["nb", "knn"],
    )


def test_the_report_is_self_contained_and_keeps_labels_as_text(folder):
    text = (folder / "news.csv").read_text("utf-8").replace(",体育", ",<img src=x>")
    (folder / "odd.csv").write_text(text, "utf-8")
    assert "Validation chooses" in run("evaluate odd.csv --report report.html")
    report = (folder / "report.html").read_text("utf-8")
    assert "&lt;img src=x&gt;" in report
    assert not any(part in report for part in ("<img", "<script", "http:", "https:"))


@pytest.mark.parametrize("edits", [(), (Edit("label", 0, "体育"), Edit("add", "stopwords", "的"))])
def test_the_apps_command_reproduces_its_scores(folder, edits):
    project = Request(
        ("news.csv",), changes={"models": ["nb", "knn"], "k": 7, "alpha": 2.0, "seed": 3}
    ).project_on(ProjectStore("me"))
    project.record(edits)
    experiment = open_experiment(project)
    command, export = project_command(project, experiment)
    if export:
        (folder / export).write_bytes(project.export())
    found = run(f"{command.removeprefix('textcls')} --json")["models"]
    assert {name: found[name]["confusion"] for name in found} == {
        name: experiment.outcome(name, "test").scores.confusion.tolist() for name in ("nb", "knn")
    }


def test_predict_keeps_every_row_and_column(folder):
    with (folder / "new.csv").open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows(NEW)
    run("train tickets.csv -o m")
    found = run("predict m new.csv -o out.xlsx --json")
    assert (found["rows"], found["needs_review"], found["shares"]["物流"]["counted"]) == (3, 3, 0.5)
    header, *rows = (
        CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert header == [*NEW[0], "predicted_label", "confidence_2", "needs_review"]
    assert [row[:5] for row in rows] == [[*NEW[1][:3], -5, "物流"], [""] * 5, [*NEW[3][:3], 3.5, "发票"]]
    run("predict m new.csv -o out.csv")
    lines = (folder / "out.csv").read_text("utf-8").splitlines()
    assert lines[0].startswith("\ufeff编号")
    assert lines[3].startswith("000000000000000002,'=1+1 请开发票,x,3.5,发票,0.")
    assert lines[3].endswith(",true")


def test_predict_scores_against_labels_and_warns_of_strange_texts():
    run("train news.csv -o m")
    assert run("predict m news.csv -o out.csv --json")["scores"]["accuracy"] > 0.95
    assert "less sure of these texts" in run("predict m tickets.csv -o out.csv")


def test_knn_is_saved_only_by_name_and_with_a_notice():
    assert run("train tickets.csv -o m --json")["model"] != "knn"
    assert "holds its training texts" in run("train tickets.csv -o m --model knn")


def test_audit_lists_exactly_the_top():
    suspects = run("audit news.csv --top 70 --json")["suspects"]
    assert len(suspects) == 70
    assert [s["score"] for s in suspects] == sorted((s["score"] for s in suspects), reverse=True)
    assert all(s["label"] != s["suggested"] and s["text"] for s in suspects)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("inspect missing.csv", "missing.csv"),
        ("inspect news.csv --text 正文", "--text '内容'"),
        ("evaluate news.csv --k 0", "k cannot be 0"),
        ("evaluate news.csv --models forest", '["nb", "knn", "svm", "blend"]'),
        ("evaluate news.csv --group 作者", "作者"),
        ("segment news.csv -o news.csv", "one of the input files"),
        ("train news.csv -o nowhere/m", "nowhere"),
        ("predict news.csv news.csv -o out.csv", "not a textcls model"),
        ("app missing.csv", "missing.csv"),
    ],
)
def test_bad_input_exits_with_2_and_changes_nothing(folder, line, words):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert words in run(line, status=2)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_apps_command_reads_an_export_where_files_cannot_be_named(folder, tickets):
    content = (folder / "news.csv").read_bytes() + "一条新的新闻,体育\n".encode()
    sample, own = (File("news.csv", SAMPLES / "news.csv"),), (File("data.csv", content),)
    for files, test, needs_export in (
        (sample, (), True),
        (own, own, True),
        (own * 2, (), True),
        (own, (), False),
    ):
        project = store_corpus(ProjectStore("me"), Upload(files))
        if test:
            store_test(project, Upload(test))
        command, export = project_command(project, open_experiment(project))
        assert command.split()[2] == (export or "data.csv")
        assert bool(export) == needs_export


def test_a_table_too_large_for_xlsx_is_refused_before_any_labelling(news, monkeypatch):
    model, files = textcls.train(news, "nb"), (File("new.csv", b"text\n" + "一条新闻\n".encode() * 9),)
    assert len(next(iter(texts_to_label(model, files, ReadOptions(), "xlsx")))) == 9
    for limit, value in ("MAX_ROWS", 9), ("MAX_CHARACTERS", 3):
        with monkeypatch.context() as patch, pytest.raises(textcls.InputError, match="as CSV"):
            patch.setattr(f"textcls.export.workbook.{limit}", value)
            texts_to_label(model, files, ReadOptions(), "xlsx")


def test_results(folder, tickets):
    found = run("results tickets.csv --by 门店 -o out.xlsx --report out.docx --json")
    assert found == textcls.estimate_shares(tickets, by="门店").to_dict()
    assert (
        CalamineWorkbook.from_path("out.xlsx").get_sheet_by_name("Rows", load_merged_cells=False).height
        == 241
    )
    assert "城东店" in run("results tickets.csv --by 门店 -o out.csv")


def test_experiment(folder, news):
    found = run("experiment news.csv --vary max_features=100,none --seeds 1 --folds 3 --report r.html --json")
    assert found == textcls.run_experiment(news, {"max_features": [100, None]}, seeds=1, folds=3).to_dict()
    assert f"{found['summary'][0]['mean']:.1%}" in (folder / "r.html").read_text()
    assert "sublinear" in run("experiment news.csv --vary tf=log", 2)


def test_agreement_counts_copies_and_needs_no_label_column(folder):
    (folder / "coded.csv").write_text("内容,甲,乙\n" + "很好吃,好,好\n" * 3 + "一般般,好,差\n还行吧,差,\n")
    found = run("agreement coded.csv --coders 甲,乙 --json")
    assert (found["items"], found["percent"]) == (4, 0.75)
