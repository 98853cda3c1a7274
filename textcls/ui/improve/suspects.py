"""Labels that the models doubt, and what fixing them did."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from textcls.analysis.suspects import Suspect, SuspectList, list_suspects
from textcls.corpus.edits import Edit
from textcls.i18n import Message, _
from textcls.project.experiments import all_edits
from textcls.ui import first_look, session
from textcls.ui.actions import button
from textcls.ui.address import View, number, token, view
from textcls.ui.escaping import html, markdown
from textcls.ui.figures import table, table_download
from textcls.ui.improve.relabel import class_box
from textcls.ui.reasons import labelled_tag, show_reasons
from textcls.ui.sections import page_of
from textcls.ui.session import compute
from textcls.ui.tab_state import PageState, Workspace
from textcls.ui.text import headline, note
from textcls.ui.undo import undo_last
from textcls.views.tables import Table, before_after_table
from textcls.views.wording import excerpt, label_name

_PAGE = 5


def suspect_labels(work: Workspace) -> None:
    held, experiment = session.kept(), work.experiment
    with first_look.first_look(work, first_look.suspects):
        current = _review(work)
    suspects = current.open(experiment)
    headline(
        _("Labels that look wrong: {count:,}", count=len(suspects))
        if suspects
        else _("No label looks wrong.")
    )
    note(
        _("Each training text is judged by models that did not see it. Test texts are never listed."),
        _(
            "Agreeing with the models raises validation scores by itself, so the untouched test set is the "
            "judge."
        ),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        fresh = current.experiment.edits == experiment.edits
        button(
            _("Retrain"),
            "retrain",
            partial(_retrain, held, view()),
            disabled=fresh,
            type="primary",
            icon=":material/refresh:",
        )
        undo_last(work)
    with st.container():
        if held.scores_before:
            table(before_after_table(held.scores_before, current.scores), "before-and-after")
    cards = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        part = page_of(len(suspects), _PAGE, "suspects")
        table_download("suspects", lambda: _table(work, suspects))
    for suspect in suspects[part]:
        with cards.container(border=True):
            _card(work, current, suspect)


def _review(work: Workspace) -> SuspectList:
    """The view names the step at which the list was made, so that a reload does not shuffle the cards."""
    held, now, steps = session.kept(), work.experiment, work.state.steps
    latest = steps[-1].id if steps else 0
    if held.suspects is None:
        edits = all_edits([step for step in steps if step.id <= number("since", latest)])
        held.suspects = compute(list_suspects, now if edits == now.edits else replace(now, edits=edits))
        view().setdefault("since", str(latest))
    if not held.suspects.serves(now):
        held.suspects, view()["since"] = compute(list_suspects, now), str(latest)
    return held.suspects


def _retrain(held: PageState, viewing: View) -> None:
    viewing.pop("since", None)
    viewing.pop("suspects-page", None)
    if held.suspects:
        held.scores_before, held.suspects = held.suspects.scores, None


def _card(work: Workspace, current: SuspectList, suspect: Suspect) -> None:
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
    if isinstance(suspect.label, tuple):
        note(
            suspect.missing and _("Perhaps missing: {names}.", names=label_name(suspect.missing)),
            suspect.surplus and _("Perhaps too much: {names}.", names=label_name(suspect.surplus)),
        )
    show_reasons(session.run(partial(current.explain, suspect)), classes)
    with st.container(horizontal=True, vertical_alignment="center"):
        target = f"{row}-{token(suspect.label)}-{token(suspect.suggested)}"
        choices = {
            markdown(Message("Accept: {label}", label=label_name(suspect.suggested))): Edit(
                "label", row, suspect.suggested
            ),
            _("Keep the label"): Edit("keep", row),
            _("Remove the text"): Edit("remove", row),
        }
        for title, edit in choices.items():
            button(title, f"{edit.action}-{target}", partial(work.record, edit))
        class_box(classes, target, suspect.label, lambda label: work.record(Edit("label", row, label)))


def _table(work: Workspace, suspects: tuple[Suspect, ...]) -> Table:
    corpus = work.experiment.own
    rows = [
        (
            corpus.sources[s.row],
            label_name(s.label),
            label_name(s.suggested),
            s.score,
            excerpt(corpus.texts[s.row], 1_000),
        )
        for s in suspects
    ]
    return Table((_("Source"), _("Label"), _("Suggested"), _("Doubt"), _("Text")), rows)
