"""The one button that brings the encoder. Nothing is fetched before it, and only for the server's owner."""

from functools import partial

import streamlit as st

from textcls.encoder.installed import DEFAULT_DOWNLOAD_MB, DEFAULT_KEPT_MB, find_encoder, installed_encoders
from textcls.encoder.installing import install_encoder
from textcls.errors import InputError
from textcls.i18n import _
from textcls.ui import session
from textcls.ui.actions import button, confirmed_text, refuse
from textcls.ui.controls import choose
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.wording import setting_name

_FEW_PER_CLASS = 100


def offer(work: Workspace | None, wanted: str = "default", place: str = "") -> None:
    """Gets the encoder if need be, and makes it the project's."""
    held, owner = session.kept(), session.store().local or session.store().launcher

    def ask(source: str) -> None:
        held.encoder_asked, held.encoder_failure = source.strip().strip('"'), None

    if source := held.encoder_asked:
        try:
            _use(work, session.run(partial(install_encoder, source)))
        except InputError as error:
            held.encoder_failure = error.message
        held.encoder_asked = None
        st.rerun()
    looks = {"icon": ":material/auto_awesome:"}
    if find_encoder(wanted):
        button(_("Use the encoder"), f"use-encoder-{place}", partial(_use, work, wanted), st.button, **looks)
    elif not owner:
        note(_("Whoever runs this server can add it, with “textcls encoder”."))
    elif wanted == "default":
        label = _("Download the encoder ({size} MB)", size=DEFAULT_DOWNLOAD_MB)
        button(label, f"fetch-encoder-{place}", partial(ask, wanted), st.button, **looks)
        note(
            _(
                "A multilingual MiniLM from Hugging Face, fetched once. It then takes {size} MB, and runs on "
                "this computer: no text leaves it.",
                size=DEFAULT_KEPT_MB,
            )
        )
    if held.encoder_failure and owner:
        refuse(held.encoder_failure)
        confirmed_text(
            _("A folder with the encoder's files"), _("Use it"), f"encoder-folder-{place}", ask, width=420
        )


def suggestion(work: Workspace, reason: str) -> None:
    """For a project without one."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(reason, width="content")
        offer(work)


def suggestion_for_few(work: Workspace) -> None:
    plan = work.experiment.plan
    if work.experiment.settings.encoder is None and len(plan.learned) < _FEW_PER_CLASS * max(
        len(plan.classes), 1
    ):
        suggestion(
            work, _("With few labels, a pretrained encoder adds a few points: it knows what words mean.")
        )


def choice(work: Workspace) -> None:
    names: dict[str | None, str] = {
        one.origin.setting: one.origin.name.rpartition("/")[2] for one in installed_encoders()
    }
    hint = _("It reads the meaning of each text, for the blend and for neighbours by meaning.")
    if names:
        present = work.experiment.settings.encoder
        choose(
            setting_name("encoder"),
            "encoder",
            present,
            {None: _("none"), **names},
            partial(_use, work),
            help=hint,
        )


def missing(work: Workspace) -> None:
    """A project from another computer may name an encoder that this one lacks."""
    wanted = work.experiment.settings.encoder
    if wanted is not None and not find_encoder(wanted):
        with st.container(horizontal=True, vertical_alignment="center"):
            note(_("This project uses an encoder that is not on this computer."))
            offer(work, wanted, "missing")
            button(_("Go on without it"), "drop-encoder", partial(_use, work, None))


def _use(work: Workspace | None, encoder: str | None) -> None:
    if work:
        by_meaning = encoder is None and work.experiment.settings.values["space"] == "meaning"
        work.change(encoder=encoder, **({"space": None} if by_meaning else {}))
