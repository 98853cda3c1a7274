"""Labels that the models doubt, and what fixing them did."""

from html import escape

import streamlit as st

from textcls.api.improving import Review, Suspect, review
from textcls.corpus.edits import Edit
from textcls.i18n import Message, _
from textcls.report.tables import Table, before_after_table
from textcls.report.wording import excerpt
from textcls.ui import session
from textcls.ui.controls import action
from textcls.ui.desk import Workspace
from textcls.ui.improve.relabel import class_box
from textcls.ui.literal import headline, html, markdown, note
from textcls.ui.reasons import labelled_tag, show_reasons
from textcls.ui.sections import page_of
from textcls.ui.session import compute
from textcls.ui.steps import undo_last
from textcls.ui.views import table, table_download

_PAGE = 5


def suspect_labels(work: Workspace) -> None:
    held, experiment = session.kept(), work.experiment
    if "review" not in held or not held["review"].serves(experiment):
        held["review"] = compute(review, experiment)
    current: Review = held["review"]
    suspects = current.open(experiment)
    headline(
        _("Labels that look wrong: {count:,}", count=len(suspects))
        if suspects
        else _("No label looks wrong.")
    )
    note(
        _("Each training document is judged by models that did not see it. Test documents are never listed."),
        _(
            "Agreeing with the models raises validation scores by itself, so the untouched test set is the "
            "judge."
        ),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        fresh = current.experiment.edits == experiment.edits
        st.button(_("Retrain"), on_click=_retrain, disabled=fresh, type="primary", icon=":material/refresh:")
        undo_last(work)
    with st.container():
        if "scores-before" in held:
            table(before_after_table(held["scores-before"], current.scores), "before-and-after")
    cards = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        part = page_of(len(suspects), _PAGE, "suspects")
        table_download("suspects", lambda: _table(work, suspects))
    for suspect in suspects[part]:
        with cards.container(border=True):
            _card(work, current, suspect)


def _retrain() -> None:
    held = session.kept()
    if "review" in held:
        held["scores-before"] = held.pop("review").scores


def _card(work: Workspace, current: Review, suspect: Suspect) -> None:
    row, classes = suspect.row, current.experiment.plan.classes
    st.html(
        labelled_tag(_("The label is"), classes, suspect.label)
        + labelled_tag(_("The models say"), classes, suspect.suggested)
        + html(
            escape(
                _(
                    "doubt {score:.0%} · {source}",
                    score=suspect.score,
                    source=work.experiment.own.sources[row],
                )
            ),
            "note",
        )
    )
    show_reasons(current.explain(suspect), classes)
    with st.container(horizontal=True, vertical_alignment="center"):
        accept = action(work.record, Edit("label", row, suspect.suggested))
        st.button(
            markdown(Message("Accept: {label}", label=suspect.suggested)), f"accept-{row}", on_click=accept
        )
        st.button(_("Keep the label"), f"keep-{row}", on_click=action(work.record, Edit("keep", row)))
        st.button(
            _("Remove the document"), f"remove-{row}", on_click=action(work.record, Edit("remove", row))
        )
        class_box(classes, row, lambda label: work.record(Edit("label", row, label)))


def _table(work: Workspace, suspects: tuple[Suspect, ...]) -> Table:
    corpus = work.experiment.own
    rows = [
        (corpus.sources[s.row], s.label, s.suggested, s.score, excerpt(corpus.texts[s.row], 1_000))
        for s in suspects
    ]
    return Table((_("Source"), _("Label"), _("Suggested"), _("Doubt"), _("Text")), rows)
