"""Scores per class, the SVM as a reference, confused pairs and the learning curve."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from textcls.api.comparing import Standing, learning
from textcls.api.evaluating import run_evaluation
from textcls.charts.curves import learning_chart
from textcls.evaluation.metrics import Scores
from textcls.experiment import ScoredOn
from textcls.i18n import _
from textcls.models.family import FAMILIES, Name
from textcls.report import tables, wording
from textcls.ui.controls import remember
from textcls.ui.desk import Workspace
from textcls.ui.literal import headline, note
from textcls.ui.session import compute
from textcls.ui.views import chart, table

MANY_CLASSES = 20


def per_class(standings: dict[Name, Standing]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        headline(_("Scores per class"))
        hint = _("F-beta counts recall beta times as much as precision. F1 counts them alike.")
        beta = st.number_input(
            _("Beta, for F-beta"), 0.1, 10.0, 1.0, 0.5, "%g", help=hint, width=160, **remember("beta")
        )
    _pair_of_tables(standings, "per-class", partial(tables.per_class_table, beta=beta))
    note(
        _(
            "Precision: how often this answer is right. Recall: how much of this class is found. F1 "
            "balances the two. Support: its documents."
        ),
        tables.few_note(standings["nb"].result.scores),
    )


def summary(work: Workspace, on: ScoredOn) -> None:
    evaluation = compute(run_evaluation, work.experiment, on, ("nb", "knn", "svm"))
    note(
        _(
            "{title}, with 95% intervals. The linear SVM shows what the same features allow.",
            title=wording.scored_on_title(on),
        ),
        evaluation.choice,
    )
    table(tables.summary_table(evaluation), "models")


def confused_pairs(standings: dict[Name, Standing]) -> None:
    headline(_("Most confused classes"))
    _pair_of_tables(standings, "confused", tables.pairs_table)


def learning_curve(work: Workspace) -> None:
    if not work.experiment.tunes:
        note(_("There are too few labels to draw the curve, so more of them would surely help."))
        return
    curve = compute(learning, work.experiment)
    headline(curve.message)
    chart(learning_chart(curve), "learning-curve", _("Learning curve"))


def _pair_of_tables(
    standings: dict[Name, Standing], kind: str, make: Callable[[Scores], tables.Table]
) -> None:
    for column, (name, own) in zip(st.columns(2, gap="medium"), standings.items(), strict=True):
        with column:
            st.markdown(f"**{FAMILIES[name].title}**")
            table(make(own.result.scores), f"{name}-{kind}")
