"""Each model's answer for a typed text."""

from html import escape
from math import isnan

import streamlit as st

from textcls.corpus.labels import names_in
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.prediction.classifier import Classifier
from textcls.prediction.training import fit_classifier
from textcls.ui.controls import remember
from textcls.ui.escaping import html
from textcls.ui.predict.model import uses_saved_model
from textcls.ui.reasons import labelled_tag, show_reasons
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace

_MOST_TYPED, _MOST_LABELS = 20_000, 3


def answers(work: Workspace | None, chosen: Classifier, precision: float) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(_("Try a text"), **remember("typed"))[:_MOST_TYPED]
        st.button(_("Classify"))  # leaving the box is what sends it
    with st.container():
        if not text.strip():
            return
        models = [chosen]
        if work and not uses_saved_model():
            models = [
                chosen if name == chosen.name else compute(fit_classifier, work.experiment, name)
                for name in dict.fromkeys([*work.experiment.at_hand, chosen.name])
            ]
        for column, classifier in zip(st.columns(len(models), border=True), models, strict=True):
            with column:
                _answer(classifier, text, precision)


def _answer(classifier: Classifier, text: str, precision: float) -> None:
    said = classifier.classify([text], precision)
    confidence = float(said.confidence[0])
    facts = (
        _("no known word") if isnan(confidence) else _("confidence {share:.0%}", share=min(confidence, 0.99))
    )
    facts += " · " + _("needs review") if said.needs_review[0] else ""
    title = _("{model} says", model=MODELS[classifier.name].title)
    st.html(labelled_tag(title, classifier.classes, said.said.label(0)) + html(escape(facts), "note"))
    about = (
        names_in(said.labels[0])[:_MOST_LABELS] if classifier.multilabel and not classifier.documents else ()
    )
    for label in about or [None]:
        show_reasons(classifier.explain(text, label), classifier.classes)
