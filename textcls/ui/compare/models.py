"""Naive Bayes beside kNN: the verdict, the sliders, the scores and the matrices."""

from functools import partial
from html import escape
from time import sleep

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textcls.analysis.comparison import MatrixCell, ModelPanel, model_panel
from textcls.evaluation.metrics import Scores
from textcls.experiment.experiment import ScoredOn
from textcls.experiment.method import describe_method
from textcls.experiment.results import verdict
from textcls.i18n import _, language
from textcls.models.bayes import ALPHAS
from textcls.models.knn import MAX_K
from textcls.models.registry import MODELS, PAIR
from textcls.ui import session
from textcls.ui.actions import button, key
from textcls.ui.controls import bound, remember
from textcls.ui.escaping import html
from textcls.ui.figures import chart, clicked_point, figures, table_download
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views import tables, wording
from textcls.views.charts.matrix import confusion_matrix
from textcls.views.charts.sparkline import sparkline

# Seconds. Without the pause, a browser lays out the rest of the page before it paints the matrices.
_TIME_TO_PAINT = 0.2


def side_by_side(work: Workspace, on: ScoredOn, top: DeltaGenerator) -> dict[str, ModelPanel]:
    """The matrices are sent first, since they take the browser longest to draw."""
    panels = {name: compute(model_panel, work.experiment, name, on) for name in PAIR}
    boxes = {
        name: column.container(gap="xsmall")
        for name, column in zip(PAIR, st.columns(2, border=True), strict=True)
    }
    above = {name: box.container(gap="xsmall") for name, box in boxes.items()}
    for name, own in panels.items():
        with boxes[name]:
            _matrix(work, name, own.result.scores)
    for name, own in panels.items():
        with above[name]:
            _title(work, name, own)
            _dial(work, name, own)
            _scores(own)
        with boxes[name]:
            _caption(name, own, on)
    with top.container(gap="xsmall"):
        _verdict(work, on, panels)
    sleep(_TIME_TO_PAINT)
    st.toggle(_("Show the matrices as shares of the true class"), **remember("as-shares"))
    return panels


def _verdict(work: Workspace, on: ScoredOn, panels: dict[str, ModelPanel]) -> None:
    found = verdict({name: own.outcome for name, own in panels.items()})
    headline(
        found.headline(on)
        if found
        else _("Too few documents to name a winner. Take these scores as a sketch.")
    )
    baseline = panels["nb"].outcome.baseline
    note(
        found and found.method,
        *describe_method(work.experiment),
        _(
            "Always guessing the largest class scores {accuracy:.1%} accuracy and {f1:.1%} macro-F1.",
            accuracy=baseline.accuracy,
            f1=baseline.macro_f1,
        ),
        on == "validation"
        and work.experiment.tunes
        and _("Settings are tuned on validation, so it runs slightly high."),
        on == "test" and _("Choose settings on validation: tuning by these scores would flatter them."),
    )


def _title(work: Workspace, name: str, own: ModelPanel) -> None:
    style = f"color: {MODELS[name].colour}; margin-right: .6em"
    title = html(escape(str(MODELS[name].title)), "headline", style=style)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(title + html(escape(wording.describe_variant(own.outcome.params)), "note"))
        label = _("Back to the best: {value:g}", value=own.best) if own.curve else _("Back to the default")
        reset = partial(work.change, **{MODELS[name].dial: None})
        button(label, f"best-{name}", reset, disabled=own.value == own.best, type="tertiary")


def _dial(work: Workspace, name: str, own: ModelPanel) -> None:
    dial = MODELS[name].dial

    def save(value: float) -> None:
        work.change(**{dial: value})

    if name == "nb":
        stops = sorted({*ALPHAS, own.value})
        hint = _("Added to every count, so that a word which a class never saw does not rule it out.")
        bound(
            st.select_slider,
            _("Smoothing, alpha"),
            dial,
            own.value,
            save,
            options=stops,
            format_func="{:g}".format,
            help=hint,
        )
    else:
        stops = list(range(1, max(min(MAX_K, len(work.experiment.plan.learned)), int(own.value)) + 1))
        hint = _("How many of the most similar training documents vote.")
        bound(
            st.slider, _("Neighbours, k"), dial, own.value, save, min_value=1, max_value=stops[-1], help=hint
        )
    if own.curve:
        legend = _(
            "Macro-F1 on validation runs from {low:.1%} to {high:.1%}; ☆ is the best.",
            low=min(own.curve.values()),
            high=max(own.curve.values()),
        )
        st.html(
            sparkline(own.curve, stops, own.value, own.best, MODELS[name].colour)
            + html(escape(legend), "note", "p")
        )


def _scores(own: ModelPanel) -> None:
    result = own.result

    def span(metric: str) -> str:
        low, high = result.intervals[metric]
        return _("95%: {low:.1f}–{high:.1f}", low=100 * low, high=100 * high)

    figures(
        (
            _("Macro-F1"),
            f"{result.macro_f1:.1%}",
            span("macro_f1"),
            _("The mean F1 of the classes, so that a small class counts as much as a large one."),
        ),
        (
            _("Accuracy"),
            f"{result.accuracy:.1%}",
            span("accuracy"),
            _("The share of documents that get the right class."),
        ),
        (
            _("Error rate"),
            f"{1 - result.accuracy:.1%}",
            "",
            _("The share of documents that get a wrong class."),
        ),
        (
            _("Kappa"),
            wording.kappa(result.scores),
            "",
            _("Agreement beyond chance: 0 is guessing, and 1 is perfect."),
        ),
    )


def _matrix(work: Workspace, name: str, scores: Scores) -> None:
    def clicked() -> None:
        point = clicked_point(f"{name}-matrix")
        session.kept().cell = point and MatrixCell(
            name, scores.classes[point["y"]], scores.classes[point["x"]]
        )

    as_shares = bool(st.session_state.get(key("as-shares")))
    figure = work.experiment.cache.run(_figure, scores, name, as_shares, language.get(), keep=4)
    chart(figure, f"{name}-matrix", _("Confusion matrix"), on_select=clicked, selection_mode="points")


def _figure(scores: Scores, name: str, as_shares: bool, _language: str) -> object:
    return confusion_matrix(scores, MODELS[name].colour, as_shares)


def _caption(name: str, own: ModelPanel, on: ScoredOn) -> None:
    result = own.result
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        note(
            _("{title}: {count:,} documents.", title=wording.scored_on_title(on), count=result.scores.total),
            result.no_known_word and _("With no known word: {count:,}.", count=result.no_known_word),
            _("Click a cell to list its documents."),
        )
        table_download(f"{name}-confusion", partial(tables.confusion_table, result.scores))
