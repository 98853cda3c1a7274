import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcls
from textcls.corpus.corpus import File
from textcls.prediction.loading import read_model
from textcls.text.codes import word_codes
from textcls.views.precision_promise import disclosure

VERSION_1 = Path(__file__).with_name("version-1.model")


def rewritten(**changes):
    """The version 1 file with some members replaced."""
    buffer = BytesIO()
    with ZipFile(VERSION_1) as old, ZipFile(buffer, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name.split(".")[0], lambda data: data)(old.read(name)))
    return File("changed.model", buffer.getvalue())


def array(values, **options):
    buffer = BytesIO()
    np.save(buffer, values, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["nb", "knn", "svm"])
def test_a_reloaded_model_predicts_the_same_in_a_fresh_process(tickets, tmp_path, name):
    model = textcls.train(
        tickets, name, dictionary=["折旧费", "A/B测试"], stopwords=["的"], numbers=True, ngrams=2
    )
    model.save(tmp_path / "m")
    program = (
        "import json, sys, textcls; said = textcls.load_model(sys.argv[1]).classify(json.load(sys.stdin));"
        "print(json.dumps([said.labels, said.probabilities.tolist(), 'streamlit' in sys.modules]))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program, tmp_path / "m"], input=json.dumps(tickets.texts).encode()
    )
    said = model.classify(tickets.texts)
    assert json.loads(output) == [list(said.labels), said.probabilities.tolist(), False]


def test_version_1_opens():
    said = textcls.load_model(VERSION_1).classify(["快递三天没动了", "请开一张发票"])
    assert said.labels == ("物流", "发票")
    assert said.confidence == pytest.approx([0.9999, 1.0], abs=1e-4)


def test_version_1_files_the_same_rows_also_when_saved_again(tickets, news):
    model, texts = textcls.load_model(VERSION_1), [*tickets.texts[:30], *news.texts[:30]]
    expected = json.loads(VERSION_1.with_suffix(".json").read_text("utf-8"))
    assert model.classify(texts, 0.8).columns == expected
    assert read_model(File("again", model.to_bytes())).classify(texts, 0.8).columns == expected
    assert "can be confirmed" in str(disclosure(model))


def test_a_name_of_one_text_and_its_copies_is_not_in_the_file(tickets, corpus_of):
    secret = "欧阳镕铖 13912345678 的快递一直没有送到家里"

    def holds(extra, **settings):
        texts, labels = zip(*extra, *zip(tickets.texts, tickets.labels, strict=True), strict=True)
        saved = read_model(File("m", textcls.train(corpus_of(texts, labels), **settings).to_bytes()))
        words, characters = saved.vectorizer.words, saved.vectorizer.characters
        return [word_codes(["13912345678"])[0] in words.codes, ord("镕") in characters.codes]

    copies = [(secret, "物流"), (f"转发：{secret}", "物流"), (secret, None)]
    assert holds(copies) == [False, False]
    assert holds(copies, keep_rare_terms=True) == [True, True]
    assert holds([*copies, ("镕这个字打不出来，请回电 13912345678", None)]) == [True, True]


def test_a_model_is_scored_without_the_terms_that_it_drops(corpus_of):
    """Each code stands in two texts, so whichever is scored, training has it in one."""
    random = Random(0)
    pairs = [("".join(random.choices("bcdfghjklm", k=7)), random.choice("ab")) for _ in range(200)]
    rows = [(f"{word} {code}", label) for code, label in pairs for word in ("first", "then")]
    corpus = corpus_of(*zip(*rows, strict=True))
    kept, dropped = (
        textcls.train(corpus, "nb", features="words", keep_rare_terms=keep).scores["validation"]["accuracy"]
        for keep in (True, False)
    )
    assert dropped < 0.6 < 0.75 < kept
    assert textcls.evaluate(corpus, features="words").validation["nb"].accuracy == kept


def test_only_knn_holds_training_text(tickets):
    def holds_text(model):
        with ZipFile(BytesIO(model.to_bytes())) as archive:
            return any("快递".encode() in archive.read(name) for name in archive.namelist())

    assert not holds_text(textcls.train(tickets))
    assert holds_text(textcls.train(tickets, "knn"))


def test_a_saved_model_never_learns_from_the_test_corpus(tickets, corpus_of):
    model = textcls.train(tickets, test=corpus_of(["熊猫", "快递"], ["动物", "物流"]))
    assert "动物" not in model.classes
    assert np.isnan(model.classify(["熊猫"]).confidence[0])


def test_a_text_with_no_known_word_gets_no_confidence_and_needs_review(news):
    said = textcls.train(news).classify(["zzzz qqqq", "", None, news.texts[0]], precision=0.6)
    assert said.columns["confidence"][:3] == [None] * 3
    assert said.needs_review.tolist() == [True, True, True, False]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (File("empty.model", b""), "not a textcls model"),
        (rewritten(model=lambda data: data.replace(b'"version": 1', b'"version": 3')), "newer version"),
        (rewritten(bias=lambda _: array(np.array([print], object), allow_pickle=True)), "damaged"),
        (rewritten(indices=lambda data: array(np.load(BytesIO(data)) + 10**6)), "damaged"),
        (rewritten(word_idf=lambda _: array(np.ones(3))), "damaged"),
    ],
)
def test_a_foreign_newer_or_inconsistent_file_is_refused(file, words):
    with pytest.raises(textcls.InputError, match=words):
        read_model(file)


@given(st.integers(0, VERSION_1.stat().st_size - 1))
def test_a_cut_file_is_refused(length):
    with pytest.raises(textcls.InputError):
        read_model(File("cut.model", VERSION_1.read_bytes()[:length]))


def test_a_few_texts_give_a_model_if_any_term_is_shared(corpus_of):
    assert textcls.train(corpus_of(["好吃", "很好", "太差", "差劲"], "aabb")).predict(["真差"]) == ["b"]
    with pytest.raises(textcls.InputError, match="keep-rare-terms"):
        textcls.train(corpus_of(["好", "差"], "ab"))
