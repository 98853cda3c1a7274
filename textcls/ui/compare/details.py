"""Scores per class, the other models as a reference, confused pairs and the learning curve."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from textcls.analysis.comparison import ModelPanel, learning, member_scores
from textcls.evaluation.metrics import Scores
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.results import result_of, run_evaluation
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.ui import encoder
from textcls.ui.address import view
from textcls.ui.compare.selection import cell_id
from textcls.ui.controls import choose, remember
from textcls.ui.figures import chart, table
from textcls.ui.reports import latex_button
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views import tables, wording
from textcls.views.charts.curves import learning_chart
from textcls.views.live_panels import cell_title


def per_class(panels: dict[str, ModelPanel]) -> None:
    hint = _("F-beta counts recall beta times as much as precision. F1 counts them alike.")
    beta = st.number_input(
        _("Beta, for F-beta"), 0.1, 10.0, 1.0, 0.5, "%g", help=hint, width=160, **remember("beta")
    )
    _pair_of_tables(panels, "per-class", partial(tables.per_class_table, beta=beta))
    note(
        _(
            "Precision: how often this answer is right. Recall: how much of this class is found. F1 "
            "balances the two. Support: its texts."
        ),
        tables.few_note(panels["nb"].result.scores),
    )


def summary(work: Workspace, on: ScoredOn) -> None:
    evaluation = compute(run_evaluation, work.experiment, on, work.experiment.at_hand)
    note(
        _(
            "{title}, with 95% intervals. The linear SVM shows what the same features allow.",
            title=wording.scored_on_title(on),
        ),
        evaluation.choice,
    )
    table(rows := tables.summary_table(evaluation), "models")
    latex_button(rows)
    if "blend" in evaluation.models:
        note(_("The blend weighs its members by how they did on validation."))
        table(tables.members_table(compute(member_scores, work.experiment, on)), "members")


def blend(work: Workspace, on: ScoredOn) -> None:
    """What more than the two can do, where labels are few or there is an encoder."""
    experiment = work.experiment
    if "blend" in experiment.at_hand:
        result = result_of(experiment, compute(Experiment.outcome, experiment, "blend", on))
        score = wording.with_interval(result.macro_f1, result.intervals["macro_f1"])
        headline(_("The blend of all models scores {score} macro-F1 on the same texts.", score=score))
    encoder.suggestion_for_few(work)


def confused_pairs(panels: dict[str, ModelPanel]) -> None:
    _pair_of_tables(panels, "confused", tables.pairs_table)
    for column, (name, own) in zip(st.columns(2, gap="medium"), panels.items(), strict=True):
        scores = own.result.scores
        cells: list[tuple[str | None, str | None]] = [
            (scores.classes[a], scores.classes[b]) for a, b, _rows in scores.confused_pairs(10)
        ]
        cells += [
            cell
            for one in scores.classes
            if scores.several
            for cell in ((one, None), (None, one), (one, one))
        ]
        titles = {"": _("Choose…")} | {f"{name}.{cell_id(*cell)}": cell_title(*cell) for cell in cells}
        with column:
            choose(
                _("List these texts above"),
                f"cell-{name}",
                view().get("cell", ""),
                titles,
                partial(view().__setitem__, "cell"),
            )


def learning_curve(work: Workspace) -> None:
    if not work.experiment.tunes:
        note(_("There are too few labels to draw the curve, so more of them would surely help."))
        return
    curve = compute(learning, work.experiment)
    headline(curve.message)
    chart(learning_chart(curve), "learning-curve", _("Learning curve"))


def _pair_of_tables(panels: dict[str, ModelPanel], kind: str, make: Callable[[Scores], tables.Table]) -> None:
    for column, (name, own) in zip(st.columns(2, gap="medium"), panels.items(), strict=True):
        with column:
            st.markdown(f"**{MODELS[name].title}**")
            table(rows := make(own.result.scores), f"{name}-{kind}")
            latex_button(rows)
