"""The JavaScript modules in `browser/`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st


def mount(module: str, key: str, data: Mapping[str, object], **callbacks: Any) -> None:
    """Users' text goes in `data` only, which is never read as code."""
    st.components.v2.component(module, js=_source(module))(key=key, data=data, **callbacks)


@cache
def _source(module: str) -> str:
    return files("textcls.ui").joinpath("browser", f"{module}.js").read_text("utf-8")
