"""The comparison's charts, titled and on white, whatever the theme."""

import streamlit as st

from textcls.api.comparing import Standing
from textcls.charts.curves import tuning_chart
from textcls.charts.matrix import confusion_matrix
from textcls.charts.style import MODEL_COLOURS, on_paper
from textcls.experiment import ScoredOn
from textcls.i18n import _
from textcls.models.family import FAMILIES, Name
from textcls.report.tables import tuning_table
from textcls.report.wording import describe_params, describe_variant, scored_on_title
from textcls.ui.literal import note
from textcls.ui.views import chart, table_download


def figures(standings: dict[Name, Standing], on: ScoredOn) -> None:
    note(_("To save a chart for a paper, point at it and press the camera. It is saved as SVG."))
    for column, (name, own) in zip(st.columns(2, gap="medium"), standings.items(), strict=True):
        with column:
            _figures(name, own, on)


def _figures(name: Name, own: Standing, on: ScoredOn) -> None:
    title = str(FAMILIES[name].title)
    matrix = confusion_matrix(own.result.scores, MODEL_COLOURS[name])
    titled = on_paper(matrix, f"{title} · {scored_on_title(on)}", describe_params(own.outcome.params))
    chart(titled, f"{name}-confusion-{on}", _("Confusion matrix"), theme=None)
    if own.curve:
        curve = on_paper(tuning_chart(name, own.curve), title, describe_variant(own.outcome.params))
        chart(curve, f"{name}-tuning", _("Macro-F1 on validation"), theme=None)
        table_download(f"{name}-tuning", lambda: tuning_table(name, own.curve))
