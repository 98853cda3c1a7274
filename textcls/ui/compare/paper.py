"""The comparison's charts, titled and on white, whatever the theme."""

import streamlit as st

from textcls.analysis.comparison import ModelPanel
from textcls.experiment.experiment import ScoredOn
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.ui.figures import chart, table_download
from textcls.ui.text import note
from textcls.views.charts.curves import tuning_chart
from textcls.views.charts.matrix import confusion_matrix, outcome_bars
from textcls.views.charts.style import on_paper
from textcls.views.tables import confusion_table, tuning_table
from textcls.views.wording import describe_params, describe_variant, scored_on_title


def figures(panels: dict[str, ModelPanel], on: ScoredOn) -> None:
    note(_("To save a chart for a paper, point at it and press the camera. It is saved as SVG."))
    for column, (name, own) in zip(st.columns(2, gap="medium"), panels.items(), strict=True):
        with column:
            _figures(name, own, on)


def _figures(name: str, own: ModelPanel, on: ScoredOn) -> None:
    title = str(MODELS[name].title)
    matrix = (outcome_bars if own.result.scores.several else confusion_matrix)(
        own.result.scores, MODELS[name].colour
    )
    titled = on_paper(matrix, f"{title} · {scored_on_title(on)}", describe_params(own.outcome.params))
    chart(titled, f"{name}-confusion-{on}", _("Confusion matrix"), theme=None)
    table_download(f"{name}-confusion", lambda: confusion_table(own.result.scores))
    if own.curve:
        curve = on_paper(tuning_chart(name, own.curve), title, describe_variant(own.outcome.params))
        chart(curve, f"{name}-tuning", _("Macro-F1 on validation"), theme=None)
        table_download(f"{name}-tuning", lambda: tuning_table(name, own.curve))
