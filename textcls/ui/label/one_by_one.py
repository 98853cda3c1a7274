"""The queue of texts to label, and how far that has brought the model."""

from functools import partial

import streamlit as st

from textcls.analysis.overview import corpus_counts
from textcls.corpus.edits import label_edits
from textcls.i18n import _
from textcls.labelling.coaching import FEWEST_TO_SCORE, Coaching, coach
from textcls.labelling.offers import FEWEST_TO_CHOOSE, next_offers
from textcls.ui import encoder, session
from textcls.ui.controls import switch
from textcls.ui.corpus.classes import allow_several
from textcls.ui.figures import figures
from textcls.ui.label.card import corpus_card, unskip_button
from textcls.ui.predict.model import asked_precision
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views import wording

_LOWER_PROMISE = 0.9
_WIDEST_TO_JUDGE = 0.15  # of the score's interval; beyond it, a flat learning curve may be chance


def section(work: Workspace) -> None:
    experiment = work.experiment
    coaching, busy = session.behind(
        "coaching", (label_edits(experiment.edits), experiment.settings), partial(coach, experiment)
    )
    left, right = st.columns([5, 2], gap="large")
    with right:
        _progress(work, coaching, busy)
        orders = {"mixed": _("Best order"), "random": _("Random only")}
        hint = _(
            "The best order mixes random texts with those that teach the most. Only random ones "
            "narrow the intervals."
        )
        is_mixed = (
            compute(corpus_counts, experiment).unlabelled
            and switch(_("Order"), "order", orders, help=hint, label_visibility="visible") == "mixed"
        )
        unskip_button(work, len(experiment.skipped))
        allow_several(work)
    with left:
        picks = coaching.picks if coaching and is_mixed else ()
        corpus_card(work, "next", compute(next_offers, experiment, picks), busy)
    encoder.suggestion_for_few(work)


def _progress(work: Workspace, coaching: Coaching | None, busy: bool) -> None:
    counts, origins = compute(corpus_counts, work.experiment), work.experiment.labelling.origins
    headline(
        _(
            "{labelled:,} labelled, {unlabelled:,} to go",
            labelled=counts.labelled,
            unlabelled=counts.unlabelled,
        )
    )
    note(wording.describe_origins(origins.values(), counts.labelled))
    with st.container():
        if not coaching or not coaching.classifier or not coaching.curve:
            note(
                _("Training…")
                if busy and not coaching and counts.labelled >= FEWEST_TO_CHOOSE
                else _(
                    "The score appears from about {labels} labels in two classes, {drawn} of "
                    "them drawn at random.",
                    labels=FEWEST_TO_CHOOSE,
                    drawn=FEWEST_TO_SCORE * 3 // 2,
                )
            )
            return
        scores, precision = coaching.classifier.scores["validation"], asked_precision(work) / 100
        precision = precision if coaching.filed(precision) else min(precision, _LOWER_PROMISE)
        figures(
            (
                _("Macro-F1"),
                wording.share(scores["macro_f1"]),
                _(
                    "95%: {low:.1f}–{high:.1f}",
                    low=100 * scores["macro_f1_low"],
                    high=100 * scores["macro_f1_high"],
                ),
                _(
                    "On {count:,} random texts, each judged by a model that did not see it.",
                    count=int(scores["documents"]),
                ),
            ),
            (
                _("Could be filed now"),
                f"{coaching.filed(precision):.0%}",
                _("right {precision:.0%} of the time", precision=precision),
                _("The share of new texts that Predict would file without review."),
            ),
        )
        is_rough = scores["macro_f1_high"] - scores["macro_f1_low"] > _WIDEST_TO_JUDGE
        note(_("The score is still rough, so go on.") if is_rough else coaching.curve.message)
        note(_("From {count:,} labels.", count=coaching.labels), busy and _("Retraining…"))
