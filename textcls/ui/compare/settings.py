"""What is scored, and the settings behind the comparison."""

from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textcls.analysis.comparison import score_choices
from textcls.encoder.installed import installed_encoders
from textcls.experiment.experiment import ScoredOn
from textcls.features.vectorizer import Features
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.project.experiments import apply_preset
from textcls.ui import encoder
from textcls.ui.actions import key
from textcls.ui.controls import bound, choose, listed, setting, setting_choice, switch
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.views.studies import value_name
from textcls.views.wording import option_name, setting_name


def top_row(work: Workspace, row: DeltaGenerator) -> ScoredOn:
    """The texts to score. The settings come first, so that they stay within reach of a refusal."""
    first = row.container(width="content")
    with row:
        bound(
            st.segmented_control,
            _("Recipe"),
            "preset",
            work.experiment.settings.exact_preset,
            lambda name: apply_preset(work.project, name or "default"),
            options=["default", "classic"],
            format_func=option_name,
            required=True,
            label_visibility="collapsed",
        )
        more = st.popover(
            _("Settings"), icon=":material/tune:", key=key("compare-settings"), on_change="rerun"
        )
    if more.open:
        with more:
            _settings(work)
    choices = compute(score_choices, work.experiment)
    names: dict[ScoredOn, str] = {"validation": _("Validation"), "test": _("Test set")}
    with first:
        return switch(_("Scored on"), "scored-on", {on: names[on] for on in choices})


def _settings(work: Workspace) -> None:
    hints = {
        "kind": _("Complement learns each class from all the others, which suits lopsided classes."),
        "priors": _("Whether a large class is likelier before a word is read."),
        "space": _("Focus gives more weight to terms that few classes use."),
        "votes": _("Whether a nearer neighbour counts for more."),
    }
    hint = _("Characters help on short texts, and with typos and new words.")
    setting_choice(work, setting_name("features"), "features", ("auto", *get_args(Features)), help=hint)
    left, right = st.columns(2)
    with left:
        limits = sorted(
            {100, 300, 1_000, 3_000, 10_000, 30_000, work.experiment.settings.max_features or 100}
        )
        names = {limit: value_name("max_features", limit) for limit in (None, *limits)}
        choose(
            setting_name("max_features"),
            "max_features",
            work.experiment.settings.max_features,
            names,
            lambda new: work.change(max_features=new),
        )
    with right:
        hint = _("Which terms are kept: the commonest, or those that depend most on the class.")
        setting_choice(work, setting_name("select"), "select", ("frequency", "chi2"), help=hint)
    encoder.choice(work)
    if not installed_encoders():
        encoder.offer(work, place="settings")
    more = {"space": ("meaning",) if work.experiment.settings.encoder else ()}
    for model in MODELS.values():
        for column, (name, values) in zip(
            st.columns(2) if model.variants else (), model.variants.items(), strict=True
        ):
            with column:
                setting_choice(
                    work, setting_name(name), name, (None, *values, *more.get(name, ())), help=hints[name]
                )
    left, right = st.columns(2)
    corpus = work.experiment.own
    with left:
        columns = [
            name for name in corpus.columns if name not in (*corpus.receipt.text, corpus.receipt.label)
        ]
        choose(
            setting_name("group"),
            "group",
            work.experiment.settings.group,
            listed(columns, _("none")),
            lambda name: work.change(group=name),
            help=_("Rows with the same author, thread or product then stay on one side of every split."),
        )
    with right:
        hint = _("Another seed draws another test set and other folds.")
        setting(
            work, st.number_input, setting_name("seed"), "seed", min_value=0, max_value=2**32 - 1, help=hint
        )
