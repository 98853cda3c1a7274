"""One text in jieba's three modes."""

from html import escape
from typing import get_args

import streamlit as st

from textcls.analysis.segmentation import Token, cut_sentences
from textcls.export.corpus import segmented_corpus, table_kinds
from textcls.i18n import _
from textcls.text.engines import Engine, Mode
from textcls.ui.controls import remember, setting, setting_choice
from textcls.ui.escaping import html
from textcls.ui.figures import export_buttons
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.wording import option_name, setting_name

_MOST_TYPED = 2_000


def choose_text(work: Workspace) -> str:
    texts = work.experiment.own.texts
    left, right = st.columns([1, 4])
    number = left.number_input(_("Text number"), 1, len(texts), **remember("cut-row"))
    typed = right.text_input(_("Or type a sentence"), placeholder="南京市长江大桥", **remember("cut-text"))
    return typed[:_MOST_TYPED] or texts[int(number) - 1]


def three_modes(work: Workspace, text: str) -> None:
    hints = {
        "precise": _("The likeliest cut: every character is in one word."),
        "full": _("Every dictionary word in the text, overlaps included."),
        "search": _("The precise cut, and the short words within long ones."),
    }
    modes: tuple[Mode, ...] = get_args(Mode)
    for column, mode in zip(st.columns(3, border=True), modes, strict=True):
        used = f" :blue-badge[✓ {_('used by the models')}]" if mode == work.experiment.settings.mode else ""
        column.markdown(f"**{option_name(mode)}**{used}", help=hints[mode])
        sentences = compute(cut_sentences, work.experiment, text, mode)
        column.html(
            html("".join("".join(map(_chip, words)) + html("¶", "end") for words in sentences), "cut", "div")
        )
    note(_("¶ ends a sentence. Faded words and marks are not counted. A long text shows its beginning."))


def options(work: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting_choice(work, setting_name("mode"), "mode", get_args(Mode), width=180)
        hint = _(
            "rjieba is jieba's algorithm in Rust, and many times as fast. They cut nearly every text alike."
        )
        setting_choice(work, setting_name("engine"), "engine", get_args(Engine), help=hint, width=140)
        hint = _("As scikit-learn does by default. It loses words such as 好 and 差.")
        setting(work, st.toggle, setting_name("classic_tokens"), "classic_tokens", help=hint)
        export_buttons(
            _("Segmented corpus"),
            "segmented",
            lambda: segmented_corpus(work.experiment),
            table_kinds(work.experiment),
        )


def _chip(token: Token) -> str:
    return html(escape(token.word), "word" if token.counted else "dropped")
