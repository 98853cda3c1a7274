"""The texts that Predict would not file: those of a file, or else the corpus's own."""

from functools import partial
from hashlib import blake2b

import streamlit as st

from textcls.corpus.edits import label_edits
from textcls.corpus.labels import classes_in
from textcls.export.predictions import doubted_texts, texts_to_label
from textcls.i18n import _
from textcls.labelling.answers import Answer
from textcls.labelling.coaching import rows_to_review
from textcls.labelling.codebook import Entry, with_examples
from textcls.labelling.offers import QUEUE
from textcls.labelling.reviews import load_reviews, save_reviews
from textcls.project.joining import joined_project
from textcls.ui import session
from textcls.ui.actions import button
from textcls.ui.controls import switch
from textcls.ui.label.card import card, corpus_card, shown
from textcls.ui.predict.files import given_texts
from textcls.ui.predict.model import asked_precision, choose_model
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note


def section(work: Workspace | None) -> None:
    upload = given_texts()
    sources = {"file": _("The file on Predict")} if upload else {}
    sources |= {"corpus": _("This corpus")} if work else {}
    source = switch(_("Texts"), "source", sources) if len(sources) > 1 else next(iter(sources), None)
    if source == "file":
        _file(work)
    elif work:
        _corpus(work)
    st.page_link("pages/predict.py", label=_("Go to Predict"), icon=":material/arrow_forward:")


def _corpus(work: Workspace) -> None:
    experiment, precision = work.experiment, asked_precision(work) / 100
    state = label_edits(experiment.edits), experiment.settings, precision
    offers, busy = session.behind("review", state, partial(rows_to_review, experiment, precision), wait=True)
    labels, passed = experiment.labelling.labels, experiment.skipped | experiment.labelling.removed
    note(_("These are the rows that Predict marks for review. Your answers become labels of the corpus."))
    partly = work.experiment.labelling.partly_labelled
    still = [
        offer
        for offer in offers or ()
        if (labels[offer.row] is None or offer.row in partly) and offer.row not in passed
    ]
    corpus_card(work, "review", still[:QUEUE], busy)


def _file(work: Workspace | None) -> None:
    upload, kept, classifier = given_texts(), session.attachment("reviews"), choose_model(work)
    if classifier is None or upload is None:
        return
    doubted = compute(doubted_texts, classifier, upload, asked_precision(work) / 100)
    texts, reviews = {_identity(text): text for text in doubted}, load_reviews(kept)

    def save(answers: dict[str, Answer]) -> None:
        known = {texts[one]: answer.now for one, answer in answers.items() if one in texts}
        if known:
            given = {text: now.label for text, now in known.items() if now}
            save_reviews(kept, given, known.keys() - given.keys())

    left = [one for one, text in texts.items() if text not in reviews]
    answered = {text: label for text, label in reviews.items() if label is not None and text in doubted}
    headline(_("{done:,} reviewed, {left:,} to go", done=len(answered), left=len(left)))
    classes = (compute(with_examples, work.experiment) if work else {}).copy()
    classes |= {
        name: Entry() for name in (*classifier.classes, *classes_in(reviews.values())) if name not in classes
    }
    offers = [shown(one, texts[one], "review", doubted[texts[one]]) for one in left[:QUEUE]]
    card("file", offers, classes, classifier.multilabel, save, lambda one: reviews.get(texts.get(one, "")))
    note(_("Your answers go into the labelled file on Predict."))
    with st.container(horizontal=True):
        if skipped := {text for text, label in reviews.items() if label is None}:
            again = partial(save_reviews, kept, {}, skipped)
            button(_("Offer the skipped ones again ({count:,})", count=len(skipped)), "unskip-file", again)
        if work and answered:

            def join() -> None:
                source = texts_to_label(classifier, upload.files, upload.options)
                joined = joined_project(session.store(), work.project, source, answered)
                for kind in "texts", "reviews":  # so that the review can go on
                    session.store().attachment(joined.id, kind).save(*session.attachment(kind).load())
                session.open_project(joined.id)

            hint = _(
                "This makes a new project with the corpus, all your work and these texts. The "
                "present one stays."
            )
            button(_("Add the answers to the corpus"), f"join-{kept.revision}", join, help=hint)


def _identity(text: str) -> str:
    return "t" + blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
