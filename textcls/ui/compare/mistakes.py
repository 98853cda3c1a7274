"""The documents behind the matrices, and each model's reasons for one of them."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from textcls.analysis.comparison import MatrixCell, Missed, scored_documents
from textcls.analysis.scored_reasons import explain_scored, neighbours_in
from textcls.corpus.corpus import Label
from textcls.corpus.labels import classes_in, names_in
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.ui.actions import button
from textcls.ui.address import number, view
from textcls.ui.compare.selection import selected_cell
from textcls.ui.controls import listed, pick, switch
from textcls.ui.documents import document_list
from textcls.ui.reasons import labelled_tag, show_reasons
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline
from textcls.views.wording import label_name


def documents(work: Workspace, on: ScoredOn) -> None:
    experiment, classes = work.experiment, work.experiment.plan.classes
    with st.container():
        scored = compute(
            scored_documents, experiment, on, _wanted(selected_cell(classes), experiment.labelling.several)
        )
        answers = {name: list(map(said.label, range(len(said)))) for name, said in scored.answers.items()}
        columns = {str(MODELS[name].title): list(map(label_name, said)) for name, said in answers.items()}
        row = document_list(experiment, scored.rows, "scored-documents", columns)
        if row is None:
            return
        pin = partial(view().update, pin=str(row + 1))
        button(
            _("Pin beside the sliders"),
            f"pin-{row}",
            pin,
            icon=":material/keep:",
            disabled=number("pin", 0) == row + 1,
        )
        place = int(scored.rows.searchsorted(row))
        label = experiment.plan.targets.label(row)
        about = _about(label, [said[place] for said in answers.values()])
        for column, (name, said) in zip(st.columns(2, border=True), answers.items(), strict=True):
            with column:
                st.html(
                    labelled_tag(_("{model} says", model=MODELS[name].title), classes, said[place])
                    + labelled_tag(_("The label is"), classes, label)
                )
                show_reasons(compute(explain_scored, experiment, name, on, row, about), classes)
        if experiment.settings.encoder:
            _by_meaning(experiment, on, row, about)


def _about(label: Label, answers: Sequence[Label]) -> str | None:
    """With several labels, the one to give reasons for. Those that a model gets wrong come first."""
    names = classes_in([label, *answers])
    if not isinstance(label, tuple) or not names:
        return None
    ordered = sorted(
        names, key=lambda name: all((name in label) == (name in names_in(said)) for said in answers)
    )
    chosen: str = pick(_("Reasons for the label"), "about", listed(ordered), width=320)
    return chosen


def _cell_headline(cell: MatrixCell, several: bool) -> str:
    facts = {"true": cell.true, "model": MODELS[cell.model].title, "predicted": cell.predicted}
    if not cell.predicted:
        return _("Labelled {true}, and {model} misses it", **facts)
    if not cell.true:
        return _("{model} says {predicted}, which does not apply", **facts)
    if several and cell.true != cell.predicted:
        return _("{model} gives {predicted} in place of {true}", **facts)
    return _("Labelled {true}, and {model} says {predicted}", **facts)


def _wanted(cell: MatrixCell | None, several: bool) -> Missed | MatrixCell:
    with st.container(horizontal=True, vertical_alignment="center"):
        if cell:
            headline(_cell_headline(cell, several))
            button(
                _("Show all mistakes"),
                "all-mistakes",
                partial(view().update, cell=""),
                icon=":material/close:",
            )
            return cell
        headline(_("Misclassified texts"))
        names: dict[Missed, str] = {
            "either": _("Either misses"),
            "both": _("Both miss"),
            "nb": _("Only naive Bayes misses"),
            "knn": _("Only kNN misses"),
        }
        return switch(_("Misclassified texts"), "missed", names)


def _by_meaning(experiment: Experiment, on: ScoredOn, row: int, about: str | None) -> None:
    """The blend's reasons, and the other kind of neighbours, below kNN's own."""
    classes, space = (
        experiment.plan.classes,
        "tfidf" if experiment.params("knn").reads_meanings else "meaning",
    )
    left, right = st.columns(2, border=True)
    with left:
        outcome = compute(Experiment.outcome, experiment, "blend", on)
        said = outcome.said[outcome.rows == row].label(0)
        st.html(labelled_tag(_("{model} says", model=MODELS["blend"].title), classes, said))
        show_reasons(compute(explain_scored, experiment, "blend", on, row, about), classes)
    with right:
        st.markdown(f"**{_('Neighbours by meaning') if space == 'meaning' else _('Neighbours by words')}**")
        show_reasons(compute(neighbours_in, experiment, space, on, row), classes)
