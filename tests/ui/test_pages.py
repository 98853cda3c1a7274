import json
import re
from html import unescape

import pytest

import textcls
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import corrected_corpus

PAGES = (
    *("corpus", "segmentation", "terms", "topics"),
    *("label", "compare", "improve", "experiments"),
    *("predict", "results", "learn"),
)


def text_of(app):
    assert not app.exception
    assert not any("textcls" in error.value for error in app.error)  # the apology for a fault of our own
    shown = [element.proto.body for element in app.get("html")]
    shown += [element.value for kind in ("markdown", "error", "warning", "info") for element in app.get(kind)]
    drawn = [str(json.loads(element.proto.json)) for element in app.get("bidi_component")]
    return unescape(re.sub(r"<[^>]*>", " ", " ".join(shown))) + " ".join(drawn)


def visit(app, page, tab=None):
    app.switch_page(f"pages/{page}.py")
    if tab is not None:
        app.query_params["tab"] = str(tab)
    return text_of(app.run())


def every_tab(app):
    """The text of each page, with all its tabs."""
    texts = {}
    for page in PAGES:
        texts[page] = visit(app, page)
        texts[page] += " ".join(visit(app, page, tab) for tab in range(len(app.tabs)))
    return texts


def click(app, label):
    return text_of(next(button for button in app.button if button.label.startswith(label)).click().run())


def upload(app, content, name="corpus.csv", place=0):
    return text_of(app.file_uploader[place].upload(name, content).run())


def test_without_a_corpus_each_page_says_what_it_lacks(app):
    texts = every_tab(app)
    assert all("needs a corpus" in texts[page] for page in PAGES[1:-1])
    assert "gets the label B" in texts["learn"]


def links(app):
    return {link.proto.label for link in app.get("page_link")}


def test_without_labels_each_page_offers_the_ways_to_them(app):
    click(app, "Try it: find topics")
    assert "without labels so far" in visit(app, "corpus")
    assert "Next: find classes among the topics" in links(app)
    for page in ("compare", "improve", "experiments", "predict", "results"):
        assert "No text has a label" in visit(app, page)
        assert not app.error
        assert {"Find topics", "Label texts"} <= links(app)


def test_the_sample_of_reviews_shows_its_trend(app):
    click(app, "Try it: 1,000 new")
    visit(app, "results")
    assert any("“饭菜凉” rises" in button.label for button in app.button)


@pytest.mark.parametrize(("code", "sample"), [("en", "Sample: customer"), ("zh", "示例：客服")])
def test_every_tab_of_every_page_shows_its_result_on_a_sample(app, tickets, code, sample):
    app.query_params["lang"] = code
    click(app.run(), sample)
    texts, result = every_tab(app), textcls.evaluate(tickets)
    assert all(f"{model.macro_f1:.1%}" in texts["compare"] for model in result.validation.values())
    assert f"{textcls.train(tickets).scores['test']['macro_f1']:.1%}" in texts["predict"]
    assert {"en": "240 texts in 5 classes", "zh": "共 240 条文本，5 个类别"}[code] in texts["corpus"]
    assert {"en": "180 labelled, 60 to go", "zh": "还剩 60 条"}[code] in texts["label"]
    assert re.search("发票 +发票 ", texts["terms"])
    assert f"{textcls.estimate_shares(tickets).to_dict()['shares']['物流']['low']:.1%}" in texts["results"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([(f"这是第{n}条很好的评论", "") for n in range(8)], "No text has a label"),
        ([(f"这是第{n}条很好的评论", "好") for n in range(8)], "second class"),
        ([("今天天气非常好", "好"), ("昨天服务特别差", "差")], "Nothing can be scored"),
        (
            [(f"{'好吃实惠' if n % 2 else '难吃太慢'}第{n}次", "ab"[n % 2]) for n in range(10)],
            "Too few texts",
        ),
        (
            [(f"topic{'x' * (n % 77)} sample number {n}", f"c{n % 77}") for n in range(385)],
            "points of macro-F1",
        ),
    ],
)
def test_odd_corpora_give_a_result_or_a_reason(app, as_csv, rows, words):
    upload(app, as_csv(rows))
    assert words in every_tab(app)["compare"]


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_example_on_learn_changes_its_answer_with_either_slider(app, code):
    app.query_params["lang"] = code
    for tab, values in (1, (0.01, 10.0)), (2, (1, 5)):
        visit(app, "learn", tab)
        said = [text_of(app.select_slider[0].set_value(value).run()) for value in values]
        labels = {re.search("(?:says|判[定断]?为) ?“?(\\w+)", text)[1] for text in said}
        assert len(labels) == 2


def test_a_failed_upload_leaves_the_corpus(app):
    click(app, "Sample: news")
    shown = upload(app, b"PK\3\4cut short", "broken.zip")
    assert "broken.zip" in shown
    assert "480 texts" in shown


def test_an_ambiguous_upload_asks(app):
    rows = "".join(f"这是第{n}条很长的评论内容,{'甲乙'[n % 2]},{'丙丁戊'[n % 3]}\n" for n in range(12))
    assert "holds the labels" in upload(app, rows.encode())
    assert "12 texts in 3 classes" in text_of(app.selectbox[0].select("3").run())


def test_a_remedy_is_one_click_and_can_be_undone(app, as_csv, news):
    rows = list(zip(news.texts, news.labels, strict=True))
    assert "520 texts" in upload(app, as_csv(rows + rows[:40]))
    assert "480 texts" in click(app, "Keep one copy")
    assert "520 texts" in click(app, "Undo")


def test_a_dictionary_entry_changes_the_cut(app):
    click(app, "Sample: news")
    assert "美食公交" not in visit(app, "segmentation")
    assert "美食公交" in text_of(app.text_area[0].input("美食公交").run())


def test_fixing_a_label_and_retraining_shows_before_and_after(app):
    click(app, "Sample: news")
    visit(app, "improve")
    assert "Saved: labelled" in click(app, "Accept")
    assert "before → after" in click(app, "Retrain")


def test_a_model_works_without_a_corpus(app, request):
    visit(app, "predict")
    upload(app, (request.path.parents[1] / "prediction/version-1.model").read_bytes(), "tickets.model")
    assert "物流" in text_of(app.text_input[0].input("快递三天没动了").run())
    assert "2 rows labelled" in upload(app, "内容\n请开发票\n我要退款\n".encode())


def test_a_class_can_be_renamed_twice(app):
    click(app, "Sample: news")
    for name in ("运动", "none"):
        visit(app, "corpus", 2)
        app.text_input[0].input(name)
        assert f"to {name}" in click(app, "Rename")


def test_every_tab_works_with_several_labels(app, mixed):
    upload(app, corrected_corpus(Experiment(mixed)).content("csv"))
    texts = every_tab(app)
    assert "Micro-F1" in texts["compare"]
    assert "Together with" in texts["terms"]
    assert "Perhaps missing" in texts["improve"]
