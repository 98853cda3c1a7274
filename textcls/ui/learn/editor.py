"""What the user types on Learn. It is kept on disk, per language, so that a reload loses nothing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec
import streamlit as st

from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.i18n import Message, _, language
from textcls.project.attachments import Attachment
from textcls.ui import session
from textcls.ui.actions import action, button
from textcls.ui.controls import bound_text

T = TypeVar("T")


def editable(name: str, start: Mapping[str, Sequence[Any]], **options: Any) -> dict[str, list[Any]]:
    turn = st.session_state.setdefault(f"{name}-turn", 0)
    own, kept = f"{name}-{language.get()}-{turn}", _kept(name)
    stored = _load(kept, start)
    if own not in st.session_state:  # an editor holds its changes against the table that it began with
        st.session_state[f"{own}-start"] = st.session_state[f"{own}-latest"] = stored
    columns = {title: list(cells) for title, cells in st.session_state[f"{own}-start"].items()}
    edited = st.data_editor(columns, key=own, hide_index=True, placeholder="", **options)
    latest = {title: [None if cell != cell else cell for cell in cells] for title, cells in edited.items()}
    before = st.session_state[f"{own}-latest"]
    st.session_state[f"{own}-latest"] = latest
    if stored not in (before, latest):
        if latest != before:
            session.refusals().append(Message("Another tab has changed this table. Here it is as it stands."))
        st.session_state[f"{name}-turn"] = turn + 1
        st.rerun()
    if latest != stored:
        action(_save, kept, latest)()

    def reset() -> None:
        kept.remove()
        st.session_state[f"{name}-turn"] = turn + 1

    if latest != start:
        button(_("Back to the example"), f"reset-{name}", reset, type="tertiary")
    return latest


def typed(label: str, name: str, start: str) -> str:
    kept = _kept(name)
    text = _load(kept, start)
    bound_text(st.text_input, label, name, text, partial(_save, kept))
    return text


def _kept(name: str) -> Attachment:
    return session.store().attachment(None, f"learn-{name}-{language.get()}")


def _load(kept: Attachment, start: T) -> T:
    with suppress(InputError, msgspec.DecodeError):
        content = kept.load()[0][0].content
        stored: T = msgspec.json.decode(content) if isinstance(content, bytes) else start
        return stored
    return start


def _save(kept: Attachment, value: object) -> None:
    kept.save((File("typed.json", msgspec.json.encode(value)),))
