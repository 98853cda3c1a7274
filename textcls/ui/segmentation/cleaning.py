"""The cleaning steps, each with its switch and its effect."""

import streamlit as st

from textcls.api.cutting import cleaning_examples
from textcls.i18n import _
from textcls.report.steps import setting_name
from textcls.text.cleaning import STEPS
from textcls.ui.controls import setting
from textcls.ui.desk import Workspace
from textcls.ui.literal import document, note
from textcls.ui.segmentation.lists import word_list
from textcls.ui.session import compute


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
    note(_("Before and after, in the text above or else in another document of the corpus."))
    for name in STEPS:
        switch, before, after = st.columns([2, 3, 3], vertical_alignment="center")
        with switch:
            setting(work, st.toggle, setting_name(name), name, help=hints[name])
        if name in examples:
            for place, shown in zip((before, after), examples[name], strict=True):
                with place:
                    document(shown)
        else:
            with before:
                note(_("No example found."))
    word_list(work, "phrases", _("Phrases to cut out of every text, one per line"), height=100)
