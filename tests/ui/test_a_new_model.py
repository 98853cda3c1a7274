"""A model is one file and one line of the registry."""

import pytest

import textcls
from tests.models.toy import Toy
from tests.ui.test_pages import click, visit
from textcls.experiment.experiment import Experiment
from textcls.export.rendering import rendered
from textcls.export.report import comparison_report
from textcls.models.registry import MODELS


@pytest.fixture
def register(monkeypatch):
    return lambda: monkeypatch.setitem(MODELS, "toy", Toy())


def test_it_is_evaluated_set_reported_saved_and_loaded(register, tickets, tmp_path):
    register()
    scores = textcls.evaluate(tickets).to_dict()["models"]["toy"]
    assert scores["params"]["lean"] in Toy.grid
    assert scores["macro_f1"] > 0.6
    assert (
        "lean = "
        in rendered(comparison_report(Experiment(tickets), "command"), "html").decode().partition("Toy")[2]
    )
    with pytest.raises(textcls.InputError, match=r"0\.01 – 1"):
        textcls.evaluate(tickets, lean=2)
    model = textcls.train(tickets, "toy", lean=0.3)
    model.save(tmp_path / "toy.model")
    loaded = textcls.load_model(tmp_path / "toy.model")
    assert loaded.model.lean == 0.3
    assert loaded.classify(tickets.texts).columns == model.classify(tickets.texts).columns


def test_it_stands_on_compare_and_in_a_history_that_began_without_it(register, app):
    click(app, "Sample: news")
    assert "Toy" not in visit(app, "compare", 1)
    register()
    app.session_state.tab.workspace.change(k=1)
    assert "Toy" in visit(app, "compare", 1)
    history = visit(app, "compare", 5).partition("What changed")[2]
    assert all(words in history for words in ("Toy", "k: 1", "—"))  # the first run has no score of it
