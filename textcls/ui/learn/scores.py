"""Precision, recall and F-beta from a confusion matrix that the user edits."""

import numpy as np
import streamlit as st

from textcls.evaluation.metrics import Scores
from textcls.i18n import _
from textcls.ui.figures import table
from textcls.ui.learn.dials import between, dial
from textcls.ui.text import headline, note
from textcls.views.tables import per_class_table
from textcls.views.wording import share


def lesson() -> None:
    headline(_("A spam filter has sorted some mail. How good is it?"))
    left, right = st.columns([2, 3], gap="large")
    with left:
        cells = (
            (_("Spam, marked as spam (TP)"), 40),
            (_("Spam, let through (FN)"), 10),
            (_("Good mail, marked as spam (FP)"), 5),
            (_("Good mail, let through (TN)"), 145),
        )
        places = (*st.columns(2), *st.columns(2))
        tp, fn, fp, tn = (
            between(place.number_input, label, f"cell-{start}", (0, 10**8), start)
            for place, (label, start) in zip(places, cells, strict=True)
        )
        hint = _("F-beta counts recall beta times as much as precision. F1 counts them alike.")
        beta = dial(_("Beta, for F-beta"), "beta", (0.25, 0.5, 1.0, 2.0, 4.0), 1.0, help=hint)
    scores = Scores((_("Spam"), _("Good mail")), np.array([[tp, fn], [fp, tn]]))
    with right:
        precision, recall, f_beta = (
            share(values[0]) for values in (scores.precision, scores.recall, scores.f_score(beta))
        )
        st.markdown(f"**{_('Precision')}** = TP / (TP + FP) = {tp} / {tp + fp} = **{precision}**")
        note(_("Of the mail marked as spam, this much is spam."))
        st.markdown(f"**{_('Recall')}** = TP / (TP + FN) = {tp} / {tp + fn} = **{recall}**")
        note(_("Of all the spam, this much is caught."))
        st.markdown(f"**F{beta:g}** = (1 + β²) × P × R / (β² × P + R) = **{f_beta}**")
        st.markdown(
            f"**{_('Accuracy')}** = (TP + TN) / N = {tp + tn} / {scores.total} = **{share(scores.accuracy)}**"
        )
        if scores.total:
            if np.isnan([*scores.precision, *scores.recall]).any():
                note(_("As in scikit-learn, an undefined score counts as 0 in F and in the means."))
            table(per_class_table(scores, beta), "lesson-scores")
