"""The numbers that a lesson lets the user turn. The address holds them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from textcls.ui.address import view
from textcls.ui.controls import bound


def dial(label: str, name: str, values: Sequence[float], start: float, **looks: Any) -> float:
    held = _held(name, start)
    value = next((one for one in values if one == held), start)
    looks |= {"options": values, "format_func": "{:g}".format}
    bound(st.select_slider, label, f"{name}-{len(values)}", value, _holding(name), **looks)
    return value


def between(
    widget: Callable[..., object], label: str, name: str, ends: tuple[Any, Any], start: float, **looks: Any
) -> Any:
    """A number of the type of its `ends`."""
    low, high = ends
    value = type(low)(min(high, max(low, _held(name, start))))
    bound(
        widget, label, f"{name}-{low}-{high}", value, _holding(name), min_value=low, max_value=high, **looks
    )
    return value


def toggle(label: str, name: str, **looks: Any) -> bool:
    value = bool(_held(name, 0))
    bound(st.toggle, label, name, value, _holding(name), **looks)
    return value


def _held(name: str, start: float) -> float:
    with suppress(KeyError, ValueError):
        return float(view()[name])
    return start


def _holding(name: str) -> Callable[[float], None]:
    viewing = view()
    return lambda value: viewing.update({name: f"{value:.10g}"})
