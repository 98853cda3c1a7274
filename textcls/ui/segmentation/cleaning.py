"""The cleaning steps, each with its switch and its effect."""

from difflib import SequenceMatcher
from html import escape

import streamlit as st

from textcls.analysis.segmentation import cleaning_examples
from textcls.i18n import _
from textcls.text.cleaning import STEPS
from textcls.ui.controls import setting
from textcls.ui.escaping import html
from textcls.ui.segmentation.lists import word_list
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.wording import setting_name


def steps(work: Workspace, text: str) -> None:
    hints = {
        "html": _("Removes tags, scripts and styles, and decodes entities."),
        "unwrap": _("Mends Chinese words that a hard line break cut in two."),
        "fold": _("Full-width letters and digits become plain, and capitals small."),
        "simplify": _("Both scripts then give the same words."),
        "links": _("All links count as one word."),
        "mentions": _("All user names count as one word."),
        "numbers": _("All numbers count as one word."),
    }
    examples = compute(cleaning_examples, work.experiment, text)
    note(_("Before and after, in the text above or else in another text of the corpus."))
    for name in STEPS:
        switch, before, after = st.columns([2, 3, 3], vertical_alignment="center")
        with switch:
            setting(work, st.toggle, setting_name(name), name, help=hints[name])
        if name in examples:
            for place, shown in zip((before, after), _marked(*examples[name]), strict=True):
                place.html(html(shown, "document", "div"))
        else:
            with before:
                note(_("No example found."))
    word_list(work, "phrases", _("Phrases to cut out of every text, one per line"), height=100)


def _marked(before: str, after: str) -> tuple[str, str]:
    """Both passages as HTML, with their differences highlighted."""
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()

    def piece(text: str, change: str) -> str:
        shown = escape(text.replace("\r", "").replace("\n", "↵"))
        return shown if change == "equal" else html(shown, "hit")

    return (
        "".join(piece(before[start:end], change) for change, start, end, *_rest in changes),
        "".join(piece(after[start:end], change) for change, *_rest, start, end in changes),
    )
