"""Widgets that keep their value: in the project, or while the tab is open."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.i18n import Message, language
from textcls.report.wording import option_name
from textcls.ui import session
from textcls.ui.desk import Workspace
from textcls.ui.literal import markdown

T = TypeVar("T")


def key(name: str) -> str:
    """A widget remembers its choice by the label shown, so each project and language has its own."""
    return f"{name}-{language.get()}-{st.session_state.get('project')}"


def remember(name: str) -> dict[str, Any]:
    """Arguments that let a widget keep its value across pages."""
    return {"key": key(name), "persist_state": "session"}


def action(work: Callable[..., object], *arguments: Any, **named: Any) -> Callable[[], None]:
    """A callback. If it is refused, as on a full disk, the next rerun says why."""

    def run() -> None:
        try:
            work(*arguments, **named)
        except InputError as error:
            st.session_state.refusal = error.message

    return session.lent(run)


@contextmanager
def refusals() -> Iterator[None]:
    """Shows a refusal where its result would have stood."""
    try:
        yield
    except InputError as error:
        refuse(error.message)


def refuse(message: Message) -> None:
    st.error(markdown(message), icon=":material/error:")


def bound(
    widget: Callable[..., object],
    label: str,
    name: str,
    value: T,
    save: Callable[[T], object],
    **options: Any,
) -> None:
    """A widget that shows a stored value, and saves what the user makes of it."""
    own = key(name)
    if own not in st.session_state or st.session_state[own] != value:
        st.session_state[own] = value
    widget(label, key=own, on_change=action(lambda: save(st.session_state[own])), **options)


def setting(work: Workspace, widget: Callable[..., object], label: str, name: str, **options: Any) -> None:
    value = getattr(work.experiment.settings, name)
    bound(widget, label, name, value, lambda new: work.change(**{name: new}), **options)


def choose(
    label: str, name: str, value: T, names: Mapping[T, str], save: Callable[[T], object], **options: Any
) -> None:
    """A select box of named values, which may include None."""
    values, shown = list(names), _distinct(names.values())
    bound(
        st.selectbox,
        label,
        f"{name}-{hash(tuple(shown))}",
        values.index(value) if value in names else 0,
        lambda place: save(values[place]),
        options=range(len(values)),
        format_func=shown.__getitem__,
        **options,
    )


def _distinct(titles: Iterable[str]) -> list[str]:
    """The browser knows a choice by its title alone, and a class may be called “none”."""
    repeats: dict[str, Iterator[int]] = defaultdict(count)
    return [title + " " * next(repeats[title]) for title in titles]


def setting_choice(work: Workspace, label: str, name: str, values: Sequence[Any], **options: Any) -> None:
    names = {value: option_name(value) for value in values}
    choose(
        label,
        name,
        getattr(work.experiment.settings, name),
        names,
        lambda new: work.change(**{name: new}),
        **options,
    )


def listed(names: Iterable[str], none: str | None = None) -> dict[Any, str]:
    """Choices that are their own names, after None under the name `none`."""
    return dict([*([(None, none)] if none else []), *((name, name) for name in names)])


def pick(label: str, name: str, names: Mapping[T, str], default: T | None = None, **options: Any) -> T:
    """A choice of what to look at. If it is no longer on offer, the default or else the first stands."""
    held = session.kept()
    wishes: tuple[Any, ...] = (held.get(name, default), default, *names)
    value: T = next(wish for wish in wishes if wish in names)
    choose(label, name, value, names, partial(held.__setitem__, name), **options)
    return value


def switch(label: str, name: str, names: Mapping[T, str], **options: Any) -> T:
    """Like `pick`, as a row of buttons. Their names render Markdown, so they are never the user's."""
    held = session.kept()
    value: T = held[name] if held.get(name) in names else next(iter(names))
    looks = {"format_func": names.get, "required": True, "label_visibility": "collapsed"} | options
    bound(
        st.segmented_control,
        label,
        name,
        value,
        partial(held.__setitem__, name),
        options=list(names),
        **looks,
    )
    return value


def uploader(label: str, name: str, receive: Callable[[tuple[File, ...]], object], **options: Any) -> None:
    """Hands the files over and empties itself, so that they are received once and not held twice."""
    turn = st.session_state.get(f"{name}-turn", 0)

    def changed() -> None:
        given: UploadedFile | list[UploadedFile] | None = st.session_state[f"{name}-{turn}"]
        if given:
            st.session_state[f"{name}-turn"] = turn + 1
            files = sorted(given if isinstance(given, list) else [given], key=lambda file: file.name)
            _forget(files)
            receive(tuple(File(file.name, file.getvalue()) for file in files))

    st.file_uploader(label, key=f"{name}-{turn}", on_change=action(changed), **options)


def _forget(files: Iterable[UploadedFile]) -> None:
    """Streamlit would hold an upload until the visitor has long left."""
    context = get_script_run_ctx()
    if context and isinstance(held := context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            held.remove_file(context.session_id, file.file_id)
