"""Buttons that do exactly what they said, once, even as the first click after a reconnect."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from textcls.errors import InputError, TooFewLabels
from textcls.i18n import Message, language
from textcls.ui import session
from textcls.ui.escaping import markdown
from textcls.ui.links import ways_to_labels


def key(name: str) -> str:
    """Each project has widgets of its own."""
    return f"{name}-{st.session_state.get('project')}"


def choice_key(name: str) -> str:
    """A widget with options remembers its choice by the label shown, so each language has its own too."""
    return key(f"{name}-{language.get()}")


def action(work: Callable[..., object], *arguments: Any, **named: Any) -> Callable[[], None]:
    """A callback. If it is refused, as on a full disk, the next rerun says why."""
    said = session.refusals()

    def run() -> None:
        try:
            work(*arguments, **named)
        except InputError as error:
            said.append(error.message)

    return session.lent(run)


def button(
    label: str, name: str, work: Callable[[], object], widget: Callable[..., bool] = st.button, **looks: Any
) -> None:
    """`name` must name the target, so that a late click cannot reach whatever stands here next."""
    own, done = key(name), session.clicks()

    def clicked() -> None:
        done.add(own)
        work()

    # A server that has lost this tab has no callback to call, but sees the click once it draws the button.
    if widget(label, key=own, on_click=action(clicked), **looks) and own not in done:
        action(work)()
        st.rerun()
    done.discard(own)


def confirmed_text(label: str, confirm: str, name: str, work: Callable[[str], object], **looks: Any) -> None:
    """A box whose text counts on Enter or on its button, and not when the user clicks elsewhere."""
    field = key(f"{name}-text")
    with st.form(key(f"{name}-form"), clear_on_submit=True, border=False, width="content"):
        row = st.container(horizontal=True, vertical_alignment="bottom", wrap=False, width="content")
        row.text_input(label, key=field, **looks)
        button(confirm, name, lambda: work(st.session_state[field]), row.form_submit_button)


@contextmanager
def refusals() -> Iterator[None]:
    """Shows a refusal where its result would have stood."""
    try:
        yield
    except TooFewLabels as lack:
        st.info(markdown(lack.message), icon=":material/info:")
        ways_to_labels()
    except InputError as error:
        refuse(error.message)


def refuse(message: Message) -> None:
    st.error(markdown(message), icon=":material/error:")
