"""Widgets that keep their value: in the project, in the address, or while the tab is open."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from secrets import token_hex
from typing import Any, TypeVar

import streamlit as st

from textcls.corpus.corpus import File
from textcls.ui.actions import action, choice_key, key
from textcls.ui.address import token, view
from textcls.ui.internals import forget_uploads
from textcls.ui.tab_state import Workspace
from textcls.views.wording import option_name

T = TypeVar("T")


def remember(name: str) -> dict[str, Any]:
    """Arguments that let a widget keep its value across pages."""
    return {"key": key(name), "persist_state": "session"}


def showing(name: str, value: object) -> str:
    """The key of a widget that shows this value. One that is changed from elsewhere becomes a new widget:
    a click that is on its way still carries the old value, which would pass for the user's choice.
    """
    keys: dict[str, str] = st.session_state.setdefault("renewed", {})
    if st.session_state.get(keys.get(name, name), value) != value:
        keys[name] = f"{name}-{token_hex(4)}"
    own = keys.get(name, name)
    if own not in st.session_state:
        st.session_state[own] = value
    return own


def bound(
    widget: Callable[..., object],
    label: str,
    name: str,
    value: T,
    save: Callable[[T], object],
    **options: Any,
) -> None:
    """A widget that shows a stored value, and saves what the user makes of it."""
    own = showing(choice_key(name) if "options" in options else key(name), value)
    widget(label, key=own, on_change=action(lambda: save(st.session_state[own])), **options)


def bound_text(
    widget: Callable[..., object],
    label: str,
    name: str,
    text: str,
    save: Callable[[str], object],
    **options: Any,
) -> None:
    """Like `bound`. Each stored text has a box of its own, so whatever else is in the box was typed."""
    own = key(f"{name}-{token(text)}")
    is_new, saving = own not in st.session_state, action(lambda: save(st.session_state[own]))
    if widget(label, text, key=own, on_change=saving, **options) != text and is_new:
        saving()  # no callback has run, as after a reconnect
        st.rerun()


def setting(work: Workspace, widget: Callable[..., object], label: str, name: str, **options: Any) -> None:
    value = work.experiment.settings.values[name]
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
        work.experiment.settings.values[name],
        names,
        lambda new: work.change(**{name: new}),
        **options,
    )


def listed(names: Iterable[str], none: str | None = None) -> dict[Any, str]:
    """Choices that are their own names, after None under the name `none`."""
    return dict([*([(None, none)] if none else []), *((name, name) for name in names)])


def viewed(name: str, choices: Iterable[T], default: T | None = None) -> T:
    """The choice that the view names. If it is no longer on offer, the default or else the first stands."""
    tokens = {token(choice): choice for choice in choices}
    return next(tokens[wish] for wish in (view().get(name), token(default), *tokens) if wish in tokens)


def _viewing(name: str) -> Callable[[object], None]:
    shown = view()
    return lambda choice: shown.update({name: token(choice)})


def pick(label: str, name: str, names: Mapping[T, str], default: T | None = None, **options: Any) -> T:
    """A choice of what to look at."""
    value = viewed(name, names, default)
    choose(label, name, value, names, _viewing(name), **options)
    return value


def switch(label: str, name: str, names: Mapping[T, str], **options: Any) -> T:
    """Like `pick`, as a row of buttons. Their names render Markdown, so they are never the user's."""
    value = viewed(name, names)
    looks = {"format_func": names.get, "required": True, "label_visibility": "collapsed"} | options
    bound(st.segmented_control, label, name, value, _viewing(name), options=list(names), **looks)
    return value


def uploader(label: str, name: str, receive: Callable[[tuple[File, ...]], object], **options: Any) -> None:
    """Hands the files over and empties itself, so that they are received once and not held twice."""
    turn = st.session_state.get(f"{name}-turn", 0)

    def changed() -> None:
        if given := st.session_state[f"{name}-{turn}"]:
            st.session_state[f"{name}-turn"] = turn + 1
            files = sorted(given if isinstance(given, list) else [given], key=lambda file: file.name)
            forget_uploads(file.file_id for file in files)
            receive(tuple(File(file.name, file.getvalue()) for file in files))

    if st.file_uploader(label, key=f"{name}-{turn}", on_change=action(changed), **options):
        action(changed)()  # no callback has run, as after a reconnect
        st.rerun()
