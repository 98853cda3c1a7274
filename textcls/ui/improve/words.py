"""Suggestions for the dictionary and the stop list."""

from functools import partial
from html import escape

import streamlit as st

from textcls.analysis.comparison import validation_f1
from textcls.analysis.new_words import Suggestion, in_context, suggest_stopwords, suggest_words
from textcls.corpus.edits import Edit, WordList
from textcls.i18n import _
from textcls.ui import session
from textcls.ui.actions import button
from textcls.ui.escaping import html
from textcls.ui.figures import table
from textcls.ui.sections import page_of
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.terms.lists import passage
from textcls.ui.text import headline, note
from textcls.ui.undo import undo_last
from textcls.views.tables import before_after_table

_PAGE = 6


def suggestions(work: Workspace) -> None:
    scores = compute(validation_f1, work.experiment)
    with st.container():
        before, edit = session.kept().word_added or (None, None)
        if before and work.experiment.edits[-1:] == (edit,):
            table(before_after_table(before, scores), "before-and-after")
    with st.container(horizontal=True, vertical_alignment="center"):
        undo_last(work)
    left, right = st.columns(2, gap="large")
    with left:
        headline(_("For the dictionary"))
        note(_("The engine cuts these apart, but the corpus uses them as words."))
        _list(work, "dictionary", compute(suggest_words, work.experiment, lasting=True))
    with right:
        headline(_("For the stop list"))
        note(_("These are frequent, and every class uses them alike."))
        _list(work, "stopwords", compute(suggest_stopwords, work.experiment))


def _list(work: Workspace, name: WordList, found: tuple[Suggestion, ...]) -> None:
    scores = compute(validation_f1, work.experiment)

    def add(word: str) -> None:
        work.record(edit := Edit("add", name, word))
        session.kept().word_added = scores, edit

    if not found:
        note(_("No suggestions."))
    cards = st.container()
    for suggestion in found[page_of(len(found), _PAGE, name)]:
        with cards.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            facts = [" / ".join(suggestion.parts), _("in {count:,} texts", count=suggestion.documents)]
            example = "".join(map(passage, in_context(work.experiment, suggestion)))
            about = html(escape(" · ".join(filter(None, facts))), "note")
            st.html(f"<b>{escape(suggestion.word)}</b> {about}<br>{example}")
            button(_("Add"), f"add-{name}-{suggestion.word}", partial(add, suggestion.word))
