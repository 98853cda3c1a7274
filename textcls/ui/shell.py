"""What stands around every page: the language, the title, progress and refusals."""

from html import escape
from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from textcls.errors import InputError
from textcls.i18n import _, language
from textcls.ui import address, downloads, encoder, navigation, samples, session, uploads
from textcls.ui.actions import refusals, refuse
from textcls.ui.components import mount
from textcls.ui.escaping import html

_LANGUAGES = {"zh": "中文", "en": "English"}
_STYLE = files("textcls.ui").joinpath("style.css").read_text("utf-8")


def begin() -> None:
    """The language is the user's choice, or else the address's, or else the browser's."""
    if (asked := st.query_params.get("lang")) in _LANGUAGES:
        st.session_state.setdefault("chosen_language", asked)
    chosen = st.session_state.get("chosen_language")
    language.set(chosen or ("zh" if (st.context.locale or "").lower().startswith("zh") else "en"))


def show(page: StreamlitPage, groups: dict[str, list[StreamlitPage]]) -> None:
    st.set_page_config(f"{page.title} · textcls", layout="wide")
    st.html(f"<style>{_STYLE}{_wording()}</style>")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="navigation"):
        navigation.links(groups)
        st.space("stretch")
        _languages()
    title = st.container(horizontal=True, vertical_alignment="center")
    notices = st.container(key="notices")
    st.session_state.declined = st.container(key="declined")
    st.session_state.lane = page.url_path
    st.session_state.unseen = notices.container(key="unseen")
    progress = notices.container(key="progress", horizontal=True, vertical_alignment="center", wrap=False)
    st.session_state.progress_bar = progress.empty()
    st.session_state.stop_place = stop_place = progress.empty()
    with title:
        st.title(page.title, anchor=False, width="content")
        name = st.empty()
    with notices:
        _catch_up(page.url_path)
    samples.go_on()
    work = session.workspace()
    with st.session_state.unseen:
        mount("input", "input", {"project": work and work.project.id}, on_reconnected_change=lambda: None)
        downloads.resume()
    name.html(html(escape(work.state.name if work else ""), "project", "p"))
    with session.replacing_callbacks(), refusals():
        if work:
            with st.session_state.declined:
                encoder.missing(work)
        page.run()
        navigation.what_follows(page.url_path, work)
    address.publish()
    session.refusals().clear()
    downloads.deliver()
    stop_place.empty()


def _languages() -> None:
    st.session_state.language = language.get()
    st.segmented_control(
        _("Language"),
        list(_LANGUAGES),
        format_func=_LANGUAGES.__getitem__,
        required=True,
        key="language",
        on_change=lambda: st.session_state.update(chosen_language=st.session_state.language),
        label_visibility="collapsed",
    )


def apologise(_error: Exception) -> bool:
    """For a fault of our own. Streamlit has written the details to the terminal."""
    begin()  # a callback fails before the language is set
    st.error(_("Something went wrong in textcls. Your work is saved: reload the page to go on."))
    return True


def _catch_up(page: str) -> None:
    """Brings the workspace up to date with the address, with uploads, and with the disk."""
    try:
        uploads.settle("corpus")
        session.refresh()
        uploads.settle("test")
    except InputError as error:
        session.refusals().append(error.message)
        session.open_project(None)
    address.arrive(page)
    address.publish()
    for refusal in dict.fromkeys(session.refusals()):
        with st.session_state.declined:
            refuse(refusal)


def _wording() -> str:
    """Streamlit's own words are English, so the style sheet puts these in their place."""
    words = {"choose": _("Choose a file"), "drop": _("or drop it here"), "nothing": _("No matches")}
    return ":root {" + "".join(f'--tc-{name}: "{text}";' for name, text in words.items()) + "}"
