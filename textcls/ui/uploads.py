"""Uploads on their way into a project. One that fails leaves the open project as it was."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from textcls.corpus.corpus import File, ReadOptions
from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import _
from textcls.project.stored_corpus import Role
from textcls.project.uploads import Upload, store_corpus, store_test
from textcls.reading.refusals import NoTextColumn
from textcls.ui import session
from textcls.ui.actions import action, button, refuse
from textcls.ui.escaping import markdown
from textcls.views.wording import labels_per_text, layout_name, separator_name


def receive(role: Role, upload: Upload) -> None:
    st.session_state[f"waiting-{role}"] = upload
    st.session_state.pop(f"failed-{role}", None)


def receiver(role: Role) -> Callable[[tuple[File, ...]], None]:
    return lambda files: receive(role, Upload(files))


def settle(role: Role) -> None:
    """Reads what waits, on whichever page is open. A test corpus waits for its corpus."""
    upload, work = st.session_state.get(f"waiting-{role}"), session.workspace()
    if upload is None or (role == "test" and work is None):
        return
    try:
        if role == "corpus":
            session.open_project(session.compute(store_corpus, session.store(), upload).id)
            if upload.replaces and upload.replaces.path.exists():
                st.info(
                    _(
                        "Your label edits do not fit this reading. They are kept with the earlier one: "
                        "change the option back, or open it under Projects."
                    )
                )
        elif work:
            session.compute(store_test, work.project, upload)
    except InputError as error:
        st.session_state[f"failed-{role}"] = upload, error.with_traceback(None)
        if st.session_state.lane:
            refuse(error.message)
    del st.session_state[f"waiting-{role}"]
    session.refresh()


def is_waiting(role: Role) -> bool:
    return f"waiting-{role}" in st.session_state


def show_failure(role: Role) -> None:
    if failure := st.session_state.get(f"failed-{role}"):
        upload, error = failure
        if isinstance(error, ChoiceNeeded):
            ask(error, upload.options, role, lambda options: receive(role, replace(upload, options=options)))
        else:
            refuse(error.message)
        with st.container(horizontal=True):
            if isinstance(error, NoTextColumn):
                st.page_link("pages/learn.py", label=_("Go to Learn"), icon=":material/arrow_forward:")
            dismiss = partial(st.session_state.pop, f"failed-{role}", None)
            button(
                _("Cancel the upload") if isinstance(error, ChoiceNeeded) else _("Dismiss"),
                f"dismiss-{role}",
                dismiss,
                type="tertiary",
            )


def ask(
    question: ChoiceNeeded, options: ReadOptions, name: str, retry: Callable[[ReadOptions], object]
) -> None:
    """Lets the user settle a file that can be read in several ways."""
    own, option = f"answer-{name}-{hash((options, question.choices))}", question.option

    def answered() -> None:
        choice: Any = (st.session_state[own],) if option == "text" else st.session_state[own]
        choice = choice == "several" if option == "multilabel" else choice
        retry(replace(options, **{option: choice}))

    def title(choice: str) -> str:
        if option == "multilabel":
            return labels_per_text(choice == "several")
        name = layout_name(choice) if option == "layout" else separator_name(choice)
        return f"{name} · {question.previews[choice]}" if choice in question.previews else name

    st.warning(markdown(question.message), icon=":material/help:")
    st.selectbox(
        _("Which of these reads right?")
        if question.previews
        else _("Label column")
        if option == "label"
        else _("Your choice"),
        [*question.choices, *([""] if option == "label" else [])],
        index=None,
        format_func=title,
        placeholder=_("Choose…"),
        key=own,
        on_change=action(answered),
    )
