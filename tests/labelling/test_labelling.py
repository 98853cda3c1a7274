"""The order of offers, answers from the card, searches, the codebook and reviews."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

import textcls
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.experiment.experiment import Experiment
from textcls.export.predictions import label_table, labelled_file
from textcls.labelling.answers import Answer, Decision, save_answers
from textcls.labelling.coaching import coach, rows_that_no_class_fits, rows_to_review
from textcls.labelling.codebook import Entry, codebook, describing
from textcls.labelling.offers import Offer, next_offers, shuffled_rows
from textcls.labelling.rules import Rule, keeping, labelling_edits, record_of, rules
from textcls.labelling.search import Search, search_rows
from textcls.paths import SAMPLES
from textcls.prediction.training import fit_classifier
from textcls.project.experiments import open_experiment, with_stored_sides
from textcls.project.joining import joined_project
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus
from textcls.reading.read import read_table
from textcls.results.census import census_of
from textcls.results.results import results_of


@pytest.fixture
def project():
    return store_corpus(ProjectStore("me"), Upload((File("tickets.csv", SAMPLES / "tickets.csv"),)))


def test_the_scored_rows_are_the_start_of_the_order_whatever_was_picked(news, corpus_of):
    experiment = Experiment(corpus_of(news.texts))
    searched = shuffled_rows(experiment)[:10].tolist()
    experiment = replace(experiment, edits=tuple(labelling_edits(experiment, searched, "体育", "search")))
    for _ in range(4):
        offers = next_offers(experiment, coach(experiment).picks, 45)
        assert all((offer.suggestion is None) == (offer.origin == "draw") for offer in offers)
        experiment = replace(
            experiment,
            edits=(*experiment.edits, *(Edit(o.origin, o.row, news.labels[o.row]) for o in offers)),
        )
    plan = replace(experiment, for_saving=True).plan
    scored = plan.labelled[plan.scorable[plan.labelled]]
    assert set(scored) == set(shuffled_rows(experiment)[: len(scored)])
    assert 60 < len(scored) < 100
    assert [plan.answers.label(row) for row in searched] == [news.labels[row] for row in searched]
    assert coach(experiment).curve


def test_skipped_rows_wait_until_they_are_asked_for(tickets):
    first = next_offers(Experiment(tickets))[0]
    assert first not in next_offers(Experiment(tickets, edits=(Edit("skip", first.row),)))
    assert first in next_offers(Experiment(tickets, edits=(Edit("skip", first.row), Edit("unskip", ""))))


def test_an_answer_that_is_repeated_or_taken_back_leaves_the_right_steps(project):
    seen = open_experiment(project)
    row, (wrong, right) = next_offers(seen)[0].row, (Decision("draw", name) for name in ("退款", "发票"))
    for answer in Answer(None, wrong), Answer(None, None, (wrong,)), Answer(None, right, (wrong,)):
        for _ in range(2):
            save_answers(project, seen, {row: answer})
            assert open_experiment(project).edits == ((answer.now.edit(row),) if answer.now else ())


def test_another_tabs_label_declines_one_answer_and_not_the_rest(project):
    seen = open_experiment(project)
    first, second = (offer.row for offer in next_offers(seen)[:2])
    project.record([Edit("draw", first, "物流")])
    with pytest.raises(textcls.InputError, match="物流"):
        save_answers(project, seen, dict.fromkeys([first, second], Answer(None, Decision("draw", "退款"))))
    assert [edit.value for edit in open_experiment(project).edits] == ["物流", "退款"]


@pytest.mark.parametrize(
    ("search", "rows"),
    [
        (Search("words", "凉了，COLD"), [0, 1, 2]),
        (Search("words", "凉 -凉皮"), [0]),
        (Search("words", "1+1 ("), [3]),
        (Search("pattern", r"等了.{1,3}小时"), [4]),
        (Search("pattern", "(a+)+$"), []),
        (Search("column", "7", "shop"), [0, 2]),
        (Search("likeness", "等了好几个小时"), [4]),
    ],
)
def test_a_search_finds_its_rows(corpus_of, search, rows):
    texts = ["菜凉了", "凉皮也凉了", "Cold soup", "买1+1", "等了两个小时", "a" * 50_000 + "!"]
    found = search_rows(Experiment(corpus_of(texts, shop=[7, 8, "7", None, 1, 1])), search).tolist()
    assert (found[:1] if search.by == "likeness" else found) == rows


def test_a_bad_pattern_is_refused(news):
    for pattern in "(", "(a{1000}){1000}", "a" * 3000:
        with pytest.raises(textcls.InputError):
            search_rows(Experiment(news), Search("pattern", pattern))


def test_the_codebook_and_rules_follow_a_rename_and_a_rule_is_not_its_own_judge(corpus_of):
    experiment = Experiment(corpus_of(["菜凉了", "汤凉了", "饭凉了", "太慢"], ["凉", "慢", None, "慢"]))
    rule = Rule("凉", Search("words", "凉了"))
    edits = (
        describing("凉", Entry("到手不热")),
        describing("咸", Entry()),
        keeping(rule),
        *labelling_edits(experiment, [2], "凉", "rule"),
    )
    experiment = replace(experiment, edits=(*edits, Edit("rename", "凉", "冷")))
    assert codebook(experiment) == {"冷": Entry("到手不热"), "慢": Entry(), "咸": Entry()}
    assert vars(record_of(experiment, *rules(experiment))) == {"matches": 3, "checked": 2, "agreed": 1}


def test_rows_that_no_class_fits_are_mostly_of_the_missing_class(news, corpus_of):
    labels = [label if row % 2 and label != "体育" else None for row, label in enumerate(news.labels)]
    unfit = rows_that_no_class_fits(Experiment(corpus_of(news.texts, labels)))
    assert np.mean([news.labels[row] == "体育" for row in unfit]) > 80 / labels.count(None)


def test_reviews_go_into_the_file_and_can_join_the_corpus(project, tickets, corpus_of):
    answered = {"这是什么情况": "退款"}
    label_table(
        textcls.train(tickets),
        [corpus_of([*answered, "？"])],
        file := BytesIO(),
        "csv",
        0.95,
        (),
        tuple(answered.items()),
    )
    written = read_table(File("out.csv", file.getvalue()))
    assert (written["needs_review"], written["final_label"][0]) == (("false", "true"), "退款")
    project.record([Edit("rename", "发票", "票据")])
    before = with_stored_sides(project, open_experiment(project))
    store = ProjectStore("me")
    after = open_experiment(
        store.import_file(
            File(
                "export",
                joined_project(store, project, [corpus_of(answered, 门店=["新店"])], answered).export(),
            )
        )
    )
    assert after.labelling.labels == (*before.labelling.labels, "退款")
    assert set(after.plan.test) == set(before.plan.test)
    assert after.labelling.picked == {len(tickets)}
    assert after.own.columns["门店"][-1] == "新店"


def test_a_class_of_test_rows_alone_is_never_suggested(few_labels, news, corpus_of):
    held_out = Experiment(few_labels).plan.split.held_out
    rows = zip(few_labels.labels, held_out, strict=True)
    experiment = Experiment(
        replace(few_labels, labels=tuple(label and ("秘密" if held else label) for label, held in rows))
    )
    experiment = replace(
        experiment, own=replace(experiment.own, sides=tuple("test" if h else "train" for h in held_out))
    )
    offers = [*coach(experiment).picks, *rows_to_review(experiment, 0.99)]
    assert len(offers) > 100
    assert "秘密" not in {offer.suggestion for offer in offers}


@pytest.mark.parametrize("edits", [(), (Edit("several", ""),)])
def test_a_new_class_for_labelled_rows_moves_none_and_is_scored(tickets, edits):
    before = Experiment(tickets, edits=edits, for_saving=True)
    rule = Rule("快递", Search("words", "快递"))
    rows = [row for row in search_rows(before, rule.search).tolist() if tickets.labels[row]]
    after = replace(before, edits=(*edits, *labelling_edits(before, rows, "快递", "search")))
    assert not after.labelling.picked
    assert after.plan.answers.rows_of("快递").sum() == len(rows)
    assert record_of(after, rule).checked == 0


def test_a_text_can_be_skipped_again(project, tickets):
    row = tickets.labels.index(None)
    for _ in range(2):
        save_answers(project, open_experiment(project), {row: Answer(None, Decision("skip"))})
        assert open_experiment(project).skipped == {row}
        project.record([Edit("unskip", "")])


def test_random_texts_are_asked_again_once_a_search_brings_a_new_class(project):
    rows = [offer.row for offer in next_offers(open_experiment(project), size=30)]
    answers = {row: Answer(None, Decision("draw", "物流")) for row in rows[:25]}
    save_answers(project, open_experiment(project), answers)
    assert census_of(open_experiment(project)).sample.sum() >= 25
    project.record([Edit("search", row, "新类") for row in rows[25:]])
    later = open_experiment(project)
    found = results_of(census_of(later))
    shares = found.to_dict()["shares"]
    assert shares["新类"]["high"] == pytest.approx(35 / 240)
    assert shares["发票"]["high"] - shares["发票"]["low"] < 0.1
    assert "新类" in str(found.warnings[-1])
    assert next_offers(later, size=25) == tuple(Offer(row, "draw", "物流") for row in rows[:25])
    save_answers(project, later, {row: replace(one, seen="物流") for row, one in answers.items()})
    assert not results_of(census_of(open_experiment(project))).warnings


def test_labels_from_searches_alone_give_no_interval_and_with_several_need_review(news, corpus_of):
    edits = [Edit("search", row, (news.labels[row],)) for row in range(0, 480, 8)]
    experiment = Experiment(corpus_of(news.texts), edits=(Edit("several", ""), *edits))
    found = results_of(census_of(experiment))
    assert (found.whole.high - found.whole.low)[0] == pytest.approx(420 / 480)
    assert Offer(0, "review", (news.labels[0],)) in rows_to_review(experiment, 0.95)
    content = labelled_file(fit_classifier(experiment), experiment, "csv", 0.95)[0]
    assert read_table(File("out.csv", content))["needs_review"][0] == "true"


def test_random_offers_come_first_and_then_never_stop(news, corpus_of):
    experiment = Experiment(corpus_of(news.texts))
    picks = [Offer(row, "pick") for row in shuffled_rows(experiment)[-100:].tolist()]
    order = "".join(offer.origin[0] for offer in next_offers(experiment, picks))
    assert order == "d" * 40 + "ppd" * 20
